/**
 * The constants of wasm/field/binary that follow from a field polynomial. The build compiles them
 * into a module, and the lab writes them into the memory of one whose field is chosen at run time.
 */
import {
  carrylessDivision,
  exponentsOf,
  type FieldPolynomial,
  lowTerms,
  polynomialOf,
  traceBits,
} from './binary-numbers.js'
import { digitsOf } from './numbers.js'
import { structOf } from './struct.js'

/** The greatest degree of each module whose field is chosen at run time, smallest first. */
export const binarySizes: readonly number[] = [256, 576]

export function binarySizeFor(m: number): number {
  const size = binarySizes.find((bits) => m <= bits)
  if (!size) throw new RangeError(`No module has room for a field of degree ${m}`)
  return size
}

/** The vectors in an element of up to `size` bits. */
export const wordsOf = (size: number): number => Math.ceil((size + 3) / 128)

/** The limbs of such an element, for `fe_load`. */
export const limbsOf = (value: bigint, size: number): bigint[] =>
  digitsOf(value, 64, 2 * wordsOf(size))

/** The `field_record` of field/binary/chosen.h, for an irreducible polynomial that fits the size. */
export function binaryRecord(field: FieldPolynomial, size: number): Uint8Array {
  const termList = (polynomial: bigint) => {
    const exponents = exponentsOf(polynomial)
    const list = new Uint16Array(size + 2)
    list.set([exponents.length, ...exponents])
    return list
  }
  const elements = [lowTerms(field), traceBits(field), (1n << BigInt(field.m)) - 1n]
  const [reciprocal] = carrylessDivision(1n << BigInt(2 * field.m), polynomialOf(field))
  return structOf(
    BigUint64Array.from(elements.flatMap((value) => limbsOf(value, size))),
    Int32Array.of(field.m),
    termList(lowTerms(field)),
    termList(reciprocal),
  )
}
