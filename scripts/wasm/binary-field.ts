/** The constants that field/binary.h and the curves over it need, derived from catalog records. */
import type { BinaryCurveParameters, BinaryField } from '../../src/catalog/binary-curves.js'
import { carrylessProduct, lowTerms, squareRepeatedly, traceBits } from './binary-numbers.js'
import { constantArray, defines, integerDigits, integerInitializer } from './header.js'
import { bitLength, digitsOf } from './numbers.js'

export interface BinaryFieldHeader {
  readonly lines: string[]
  /** The line that declares a field element, for `fe_load`. */
  element(name: string, value: bigint): string
  /** The line that declares the tables of a field element, for `fe_mul_constant`. */
  factor(name: string, value: bigint): string
  /** The initializer of the digits of an `integer`. */
  integer(value: bigint): string
}

export const fieldBytesOf = ({ m }: BinaryField): number => Math.ceil(m / 8)

export function binaryFieldHeader(field: BinaryField): BinaryFieldHeader {
  const { m, terms } = field
  if (m % 2 === 0 || terms.some((exponent) => exponent > m / 2)) {
    throw new Error(`GF(2^${m}) needs an odd degree and no middle term above half of it`)
  }
  const words = Math.ceil((m + 3) / 128)
  const tables = Math.ceil((m + 3) / 8)
  const digits = integerDigits(8 * fieldBytesOf(field) + 8)

  const element = (name: string, value: bigint) =>
    constantArray(
      'uint64_t',
      name,
      digitsOf(value, 64, 2 * words).map((limb) => `${limb}u`),
    )
  const factor = (name: string, value: bigint) => {
    const entry = (j: number, n: number) =>
      (carrylessProduct(value, BigInt(n)) >> BigInt(8 * j)) & 255n
    const bytes = Array.from({ length: 16 * tables }, (_, i) => entry(i >> 4, i & 15))
    return constantArray('uint8_t', name, bytes)
  }
  const lines = [
    ...defines({
      FIELD_BITS: m,
      FIELD_BYTES: fieldBytesOf(field),
      FIELD_TERM_COUNT: terms.length,
      INTEGER_DIGITS: digits,
      FE_WORDS: words,
      FE_TABLES: tables,
    }),
    constantArray('int', 'FIELD_TERMS', terms),
    element('FE_ZERO', 0n),
    element('FE_ONE', 1n),
    element('FE_LOW_TERMS', lowTerms(field)),
    element('FE_TRACE_BITS', traceBits(field)),
  ]
  return { lines, element, factor, integer: (value) => integerInitializer(value, digits) }
}

/** The header of the curve's field, with the lines that point/lopez_dahab_x.h and above need. */
export function binaryCurveHeader(curve: BinaryCurveParameters): BinaryFieldHeader {
  const { field, a, b, gx, gy, n, h } = curve
  const header = binaryFieldHeader(field)
  const { element, factor, integer } = header
  const lines = [
    ...header.lines,
    ...defines({
      CURVE_A: a,
      CURVE_B_IS_ONE: b === 1n,
      COFACTOR: h,
      ORDER_BITS: bitLength(n),
      ORDER_DIGITS: integer(n),
    }),
    element('CURVE_B', b),
    element('GENERATOR_X', gx),
    element('GENERATOR_Y', gy),
    factor('TIMES_B', b),
    factor('TIMES_FOURTH_ROOT_OF_B', squareRepeatedly(field, b, field.m - 2)),
  ]
  return { ...header, lines }
}
