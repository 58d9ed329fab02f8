/** Affine arithmetic on y² = x³ + ax + b, for deriving constants and known answers at build time. */
import type { WeierstrassCurve } from '../../src/catalog/prime-curves.js'
import { invert, mod } from '../../src/study/lab/fields/numbers.js'

export type AffinePair = readonly [x: bigint, y: bigint]

type Shape = Pick<WeierstrassCurve, 'field' | 'a'>

function add({ field: { p }, a }: Shape, [x1, y1]: AffinePair, [x2, y2]: AffinePair): AffinePair {
  const slope = x1 === x2 ? (3n * x1 * x1 + a) * invert(2n * y1, p) : (y2 - y1) * invert(x2 - x1, p)
  const x3 = mod(slope * slope - x1 - x2, p)
  return [x3, mod(slope * (x1 - x3) - y1, p)]
}

/** k·point, for k from 1 up to the point's order less one. */
export function multiply(curve: Shape, k: bigint, point: AffinePair): AffinePair {
  let sum = point
  for (const bit of k.toString(2).slice(1)) {
    sum = add(curve, sum, sum)
    if (bit === '1') sum = add(curve, sum, point)
  }
  return sum
}
