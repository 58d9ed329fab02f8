/** The lab's costs and numbers, as the commands print them. */

import type { Cost } from '../study/lab/formula/types.js'

export const costKey =
  'M product, S square, m product by a constant, I inversion, a sum or small multiple.'

/** Such as `7M + 4S + 1m + 9a`. */
export function costText({ mul, sqr, mulConstant, inv, add }: Cost): string {
  const terms = Object.entries({ M: mul, S: sqr, m: mulConstant, I: inv, a: add })
  return terms.flatMap(([unit, count]) => (count > 0 ? count + unit : [])).join(' + ') || 'nothing'
}

/** The same data with each bigint as a string of decimal digits, which JSON can hold. */
export const withStrings = (data: unknown): unknown =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? `${value}` : value)))
