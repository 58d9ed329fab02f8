/** The fields in which a module of the lab is checked: its own, or the worst that it can be given. */
import { labCurves } from '../../../src/study/lab/curves/built-in.js'
import type { Equation, LabCurve } from '../../../src/study/lab/curves/types.js'
import { binaryRecord } from '../../../src/study/lab/fields/binary.js'
import { primeRecord, primeSizeFor } from '../../../src/study/lab/fields/prime.js'
import { type Lanes, moduleFor } from '../../../src/study/lab/machine/modules.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { worstPrimes } from '../../wasm/test-primes.js'

export interface CheckedField {
  readonly name: string
  /** Of this, only the field matters. */
  readonly equation: Equation
  /** For a module that serves every field of a size. */
  readonly record?: Uint8Array
}

export const lanesOf = ({ name }: WasmModule): Lanes => (name.endsWith('-2-lanes') ? 2 : 1)

export const curvesIn = (module: WasmModule): LabCurve[] =>
  labCurves.filter((curve) => module.name === `lab/${moduleFor(curve, lanesOf(module)).name}`)

/** An irreducible polynomial of the greatest degree of each size, from Seroussi's table. */
const FULL_POLYNOMIALS = [
  [256, 10, 5, 2, 0],
  [576, 13, 4, 3, 0],
]

/** The reverse of an irreducible polynomial is irreducible, and has its terms at the other end. */
function worstPolynomials(size: number): number[][] {
  const full = FULL_POLYNOMIALS.find(([m]) => m === size)
  if (!full) throw new Error(`No polynomial of degree ${size} is known`)
  return [full, full.map((exponent) => size - exponent).reverse(), [2, 1, 0]]
}

export function fieldsIn(module: WasmModule): CheckedField[] {
  const bits = numberOf(module, 'FE_BITS')
  if (!module.constants.FIELD_IS_CHOSEN) {
    return curvesIn(module)
      .slice(0, 1)
      .map((equation) => ({ name: equation.name, equation }))
  }
  if (module.constants.FIELD_IS_BINARY) {
    return worstPolynomials(bits).map(([m = 0, ...terms]) => ({
      name: `the polynomial ${m}, ${terms.join(', ')}`,
      equation: { form: 'binary', polynomial: [m, ...terms], a: 1n, b: 1n },
      record: binaryRecord({ m, terms }, bits),
    }))
  }
  const size = primeSizeFor(1n << BigInt(bits - 1))
  return Object.entries(worstPrimes(size)).map(([name, p]) => ({
    name: `the prime: ${name}`,
    equation: { form: 'weierstrass', p, a: 1n, b: 1n },
    record: primeRecord(p, size),
  }))
}
