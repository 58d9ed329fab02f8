import { codedError } from '../../errors.js'
import { antao } from './antao.js'
import { baldwin } from './baldwin.js'
import { banerjee } from './banerjee.js'
import { keller } from './keller.js'
import { polyakova } from './polyakova.js'
import type { Paper } from './types.js'

/** A new paper is one file, its id in `PaperId`, and one name here. */
export const papers: readonly Paper[] = Object.freeze([banerjee, polyakova, baldwin, keller, antao])

/** A paper by its first author's name, in any letter case and with or without accents. */
export function getPaper(id: string): Paper {
  const plain = String(id).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  const found = papers.find((paper) => paper.id === plain)
  if (found) return found
  const ids = papers.map((paper) => paper.id).join(', ')
  const message = `There is no paper ${JSON.stringify(String(id))}. There are ${ids}.`
  throw codedError('unknown-paper', message, RangeError)
}

/** A verdict needs a narrow interval. With no meter to wait for, many short rounds give one soonest. */
export const timeOnlySettings = Object.freeze({ rounds: 20, windowSeconds: 0.04 })
