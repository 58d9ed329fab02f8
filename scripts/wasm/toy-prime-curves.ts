/** Curves of prime order, small enough for tests to try every scalar on every point. */
import type { WeierstrassCurve } from '../../src/catalog/prime-curves.js'
import type { PrimeField } from '../../src/catalog/prime-fields.js'

const layout = { limbs: 3, bits: 7, reduction: 'montgomery' } as const
const toyField = (p: bigint): PrimeField => ({ p, integer: layout, fused: layout })

export const toyCurves: readonly WeierstrassCurve[] = [
  // With n above 32 modulo 64, some scalars end on an addition of equal points. x = 0 is a point.
  { name: 'toy', field: toyField(1151n), a: -3n, b: 33n, gx: 0n, gy: 1011n, n: 1187n },
  { name: 'toy-glv', field: toyField(1279n), a: 0n, b: 3n, gx: 1n, gy: 1277n, n: 1237n },
]
