/** The constants that the parameters.h of field/binary and curve/binary state. */
import type { BinaryCurveParameters, BinaryField } from '../../src/catalog/binary-curves.js'
import { limbsOf, wordsOf } from '../../src/study/lab/fields/binary.js'
import {
  carrylessProduct,
  lowTerms,
  squareRepeatedly,
  traceBits,
} from '../../src/study/lab/fields/binary-numbers.js'
import { integerDigits } from '../../src/study/lab/fields/integer.js'
import { arrayOf, type Constant, type Constants } from './constants.js'
import { orderConstants } from './integer.js'

export const fieldBytesOf = ({ m }: BinaryField): number => Math.ceil(m / 8)

const tablesOf = (size: number): number => Math.ceil((size + 3) / 8)
export const digitsIn = (field: BinaryField): number => integerDigits(8 * fieldBytesOf(field) + 8)

/** A field element, for `fe_load`. */
const element = ({ m }: { m: number }, value: bigint): Constant =>
  arrayOf('uint64_t', limbsOf(value, m))

/** The tables of a field element, for `fe_mul_constant`. */
function factor(field: BinaryField, value: bigint): Constant {
  const entry = (j: number, n: number) =>
    (carrylessProduct(value, BigInt(n)) >> BigInt(8 * j)) & 255n
  const bytes = Array.from({ length: 16 * tablesOf(field.m) }, (_, i) => entry(i >> 4, i & 15))
  return arrayOf('uint8_t', bytes)
}

/** The constants that every field of up to this degree shares. */
const sizeConstants = (m: number): Constants => ({
  FE_BITS: m,
  FIELD_BYTES: Math.ceil(m / 8),
  FE_WORDS: wordsOf(m),
  FE_TABLES: tablesOf(m),
  FE_ZERO: element({ m }, 0n),
  FE_ONE: element({ m }, 1n),
})

/** The constants of a module whose field is chosen at run time. */
export const anyBinaryConstants = (size: number): Constants => ({
  ...sizeConstants(size),
  FIELD_IS_CHOSEN: true,
})

export function binaryFieldConstants(field: BinaryField): Constants {
  const { m, terms } = field
  if (m % 2 === 0 || terms.some((exponent) => exponent > m / 2)) {
    throw new Error(`GF(2^${m}) needs an odd degree and no middle term above half of it`)
  }
  return {
    ...sizeConstants(m),
    FIELD_IS_CHOSEN: false,
    FIELD_BITS: m,
    FIELD_TERMS: arrayOf('int', terms),
    FIELD_TERM_COUNT: terms.length,
    INTEGER_DIGITS: digitsIn(field),
    FE_LOW_TERMS: element(field, lowTerms(field)),
    FE_TRACE_BITS: element(field, traceBits(field)),
  }
}

/** Those of the curve, its field and its order. */
export const binaryCurveConstants = ({
  field,
  a,
  b,
  gx,
  gy,
  n,
  h,
}: BinaryCurveParameters): Constants => ({
  ...binaryFieldConstants(field),
  ...orderConstants(n, digitsIn(field)),
  CURVE_A: a,
  CURVE_B_IS_ONE: b === 1n,
  COFACTOR: h,
  CURVE_B: element(field, b),
  GENERATOR_X: element(field, gx),
  GENERATOR_Y: element(field, gy),
  TIMES_B: factor(field, b),
  TIMES_FOURTH_ROOT_OF_B: factor(field, squareRepeatedly(field, b, field.m - 2)),
})
