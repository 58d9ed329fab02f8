import type { LabCurve } from './curves/types.js'

const SAMPLES = 8

/**
 * Scalars that look random and never change, so that counts can be compared between runs. They
 * come from the upper half of [1, n), by Knuth's MMIX congruential generator.
 */
export function scalarsFor({ order, fieldBits }: LabCurve): bigint[] {
  let state = BigInt(fieldBits)
  return Array.from({ length: SAMPLES }, () => {
    let bits = 0n
    while (bits >> 32n < order) {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)
      bits = (bits << 32n) | (state >> 32n)
    }
    return order - 1n - (bits % (order / 2n))
  })
}
