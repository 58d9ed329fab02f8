/** Curves small enough for the lab's tests to try every point and every scalar. */
import type { CurveParameters } from '../../../src/catalog/lab-curves.js'
import type { PrimeField } from '../../../src/catalog/prime-fields.js'
import { toyBinaryCurves } from '../../wasm/toy-binary-curves.js'

const montgomery: PrimeField = { p: 1279n, integer: { limbs: 3, bits: 8, reduction: 'montgomery' } }
const fold: PrimeField = { p: 4093n, integer: { limbs: 5, bits: 3, reduction: 'fold' } }

/** One for each value of a that has formulas of its own. */
export const toyLabCurves: readonly CurveParameters[] = [
  { name: 'toy-a3', field: montgomery, a: -3n, b: 30n, gx: 1n, gy: 124n, n: 1217n },
  { name: 'toy-a0', field: montgomery, a: 0n, b: 3n, gx: 1n, gy: 2n, n: 1237n },
  { name: 'toy-edwards', field: montgomery, a: 1n, d: 3n, gx: 212n, gy: 14n, n: 307n, h: 4 },
  { name: 'toy-twisted', field: fold, a: -1n, d: 6n, gx: 1833n, gy: 4n, n: 1039n, h: 4 },
  ...toyBinaryCurves,
]
