/** Curves small enough for tests to try every point and every scalar. */
import type { BinaryCurveParameters, BinaryField } from '../../src/catalog/binary-curves.js'

const field: BinaryField = { m: 11, terms: [2, 0] }

/** For each cofactor, the least b > 1 that makes n prime, and the least generator. */
export const toyBinaryCurves: readonly BinaryCurveParameters[] = [
  { name: 'toy-binary-h2', field, a: 1n, b: 22n, gx: 1n, gy: 76n, n: 1009n, h: 2 },
  { name: 'toy-binary-h4', field, a: 0n, b: 15n, gx: 8n, gy: 695n, n: 521n, h: 4 },
]

/** For each a, the first Koblitz curve with a prime n above 500, and its least generator. */
export const toyKoblitzCurves: readonly BinaryCurveParameters[] = [
  { name: 'toy-koblitz-a1', field, a: 1n, b: 1n, gx: 9n, gy: 1590n, n: 991n, h: 2 },
  {
    name: 'toy-koblitz-a0',
    field: { m: 13, terms: [4, 3, 1, 0] },
    a: 0n,
    b: 1n,
    gx: 22n,
    gy: 7793n,
    n: 2003n,
    h: 4,
  },
]
