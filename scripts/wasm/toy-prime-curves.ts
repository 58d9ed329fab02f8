/** Curves of prime order, small enough for tests to try every scalar. */
import type { WeierstrassCurve } from '../../src/catalog/prime-curves.js'
import type { PrimeField } from '../../src/catalog/prime-fields.js'

function toyField(p: bigint, limbs = 3, bits = 7): PrimeField {
  const layout = { limbs, bits, reduction: 'montgomery' } as const
  return { p, integer: layout, fused: layout }
}

export const toyCurves: readonly WeierstrassCurve[] = [
  // With n above 32 modulo 64, some scalars end on an addition of equal points. x = 0 is a point.
  { name: 'toy', field: toyField(1151n), a: -3n, b: 33n, gx: 0n, gy: 1011n, n: 1187n },
  // Like secp256k1, this one has two scalars whose very last addition meets equal points.
  { name: 'toy-glv', field: toyField(1279n), a: 0n, b: 3n, gx: 1n, gy: 1277n, n: 1237n },
  // Its lattice holds (5, 96), and 96 is 32 times an odd number. So the last addition but one can
  // meet equal points, or opposite ones, which leaves the identity for the last.
  {
    name: 'toy-identity',
    field: toyField(8863n, 4, 5),
    a: 0n,
    b: 29n,
    gx: 1n,
    gy: 4962n,
    n: 8761n,
  },
]

/**
 * Those above have three windows. A fixed-base product takes one more kind of addition with four,
 * and another with five. Each order is just above 32^(windows - 1), where the argument is tightest.
 */
export const longToyCurves: readonly WeierstrassCurve[] = [
  { name: 'toy-four', field: toyField(33791n), a: -3n, b: 5n, gx: 1n, gy: 20557n, n: 33769n },
  {
    name: 'toy-five',
    field: toyField(1049599n, 4),
    a: -3n,
    b: 57n,
    gx: 4n,
    gy: 1039101n,
    n: 1050367n,
  },
]

/** Like secp256k1, and so small that a verifier can be given every key with every signature. */
export const tinyToyCurve: WeierstrassCurve = {
  name: 'toy-tiny',
  field: toyField(79n, 4, 4),
  a: 0n,
  b: 7n,
  gx: 1n,
  gy: 18n,
  n: 67n,
}
