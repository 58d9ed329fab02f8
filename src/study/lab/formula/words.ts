/** Costs, operations and failures, in the words that the terminal and the page share. */
import type { Cost, FailureKind, FormulaOperation } from './types.js'

export const costKey =
  'M = product, S = square, m = product by a constant, I = inversion, a = sum or small multiple.'

/** Such as `7M + 4S + 1m + 9a`. */
export function costText({ mul, sqr, mulConstant, inv, add }: Cost): string {
  const terms = Object.entries({ M: mul, S: sqr, m: mulConstant, I: inv, a: add })
  return terms.flatMap(([unit, count]) => (count > 0 ? count + unit : [])).join(' + ') || 'nothing'
}

export const operationWords: Readonly<Record<FormulaOperation, string>> = {
  add: 'an addition',
  double: 'a doubling',
  triple: 'a tripling',
  'differential-add': 'a differential addition',
  'ladder-step': 'a ladder step',
}

/** What a formula fails on. */
export const failureWords: Readonly<Record<FailureKind, string>> = {
  equal: 'equal points',
  opposite: 'opposite points',
  identity: 'the identity',
  'opposite-y': 'points with opposite y',
  'x-zero': 'a difference with x = 0',
  'order-two': 'a point, sum or difference of order 2',
  other: 'other points',
}
