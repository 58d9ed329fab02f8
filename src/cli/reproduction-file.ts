import * as file from '../study/papers/reproduction.js'

export const { reproductionFormat } = file
export type SavedReproduction = ReturnType<typeof checkReproduction>

export function checkReproduction(saved: unknown) {
  const { complete, papers } = file.checkReproduction(saved)
  return { complete, reproductions: papers.map((paper) => ({ ...paper, paper })) }
}
