/** The constants that field/prime/parameters.h states, derived from a catalog record. */
import type { Layout, PrimeField } from '../../src/catalog/prime-fields.js'
import { bitLength, byteLength, digitsOf, invert, mod } from '../../src/study/lab/fields/numbers.js'
import { arrayOf, type Constant, type Constants } from './constants.js'
import { integerDigits, modulusConstants, toDigits } from './integer.js'

/** Files in field/prime/words. A fused layout with integer columns takes fused_integer.h. */
export type BackEnd = 'scalar' | 'simd' | 'fused'

/** A field on one back end: its constants, and how to write more of them. */
export interface FieldBuild {
  readonly constants: Constants
  /** A field element, for `fe_load`. */
  element(value: bigint): Constant
  /** The digits of an `integer`. */
  integer(value: bigint): bigint[]
  /** How many digits an `integer` has. */
  readonly integerDigits: number
  /** The bytes of one `fe`. */
  readonly elementBytes: number
}

/**
 * The largest m(a)·m(b) that formulas may use: 16 where the longest column then fills at most
 * seven eighths of its range, which leaves the rest to the reduction, and otherwise 12.
 */
function productBudget({ limbs, bits, reduction }: Layout, backEnd: BackEnd): number {
  const range = backEnd === 'fused' ? 2 ** (51 + bits) : 2 ** 63
  const limbFits = backEnd === 'fused' || 2 * 4 * 2 ** (bits - 1) < 2 ** 31
  // A golden column has half as many products of sums, each worth four, and as many plain ones.
  const products = reduction === 'golden' ? 2.5 * limbs : limbs
  return limbFits && products * 16 * 4 ** (bits - 1) <= (range * 7) / 8 ? 16 : 12
}

/** What `fe_shrink` needs in order to take away the nearest multiple of p. */
function shrinkConstants(p: bigint, { limbs, bits, reduction }: Layout): Constants {
  const general = reduction === 'general_montgomery'
  const topBits = Math.max(1, bitLength(p) - (limbs - 1) * bits)
  const topWeight = 1n << BigInt((limbs - 1) * bits)
  const unit = general ? (p + topWeight / 2n) / topWeight : 1n << BigInt(topBits)
  const overflow = general ? unit * topWeight - p : (unit * topWeight) % p
  // Eight bits of the unit, and as many of its reciprocal, are plenty for a quotient below 8.
  const dropped = general ? Math.max(0, topBits - 8) : 0
  const shift = general ? 16 : topBits
  return {
    TOP_LIMB_BITS: topBits,
    TOP_UNIT: unit,
    FE_OVERFLOW: arrayOf('int64_t', digitsOf(overflow, bits, limbs, true)),
    OVERFLOW_DROPPED_BITS: dropped,
    OVERFLOW_FACTOR: Math.round(2 ** (dropped + shift) / Number(unit)),
    OVERFLOW_SHIFT: shift,
  }
}

export function primeFieldBuild(field: PrimeField, backEnd: BackEnd): FieldBuild {
  const { p } = field
  const layout = backEnd === 'fused' ? field.fused : field.integer
  if (!layout) throw new Error(`The field of ${p} has no layout for the ${backEnd} back end`)
  const { limbs, bits, reduction } = layout
  const hasIntegerColumns = backEnd === 'fused' && field.fused?.hasIntegerColumns === true
  const words = hasIntegerColumns ? 'fused_integer' : backEnd
  const general = reduction === 'general_montgomery'
  const montgomery = general || reduction === 'montgomery'
  const fullRadix = 1n << BigInt(limbs * bits)
  const scale = montgomery ? fullRadix : 1n
  const balanced = (value: bigint) => digitsOf(value, bits, limbs, true)
  const reducer = balanced(general ? p : montgomery ? p + 1n : fullRadix % p)
  if (reduction === 'montgomery' && reducer[0] !== 0n) {
    throw new Error(`${p} is not -1 modulo 2^${bits}`)
  }
  if (hasIntegerColumns && (reduction !== 'fold' || fullRadix - p >= 2n ** 31n)) {
    throw new Error(`Integer columns need a fold, and ${p} just below 2^${limbs * bits}`)
  }

  const digits = integerDigits(Math.max(limbs * bits, 8 * byteLength(p) + 8, 30))
  const integer = (value: bigint) => toDigits(value, digits)
  const element = (value: bigint) => {
    const residue = mod(value * scale, p)
    return arrayOf('int64_t', balanced(2n * residue > p ? residue - p : residue))
  }
  const constants = {
    FIELD_BITS: bitLength(p),
    FIELD_BYTES: byteLength(p),
    INTEGER_DIGITS: digits,
    ...modulusConstants('MODULUS', p, digits),
    FE_BACK_END: `field/prime/words/${words}.h`,
    FE_REDUCTION: `field/prime/reduce/${backEnd === 'fused' ? `${words}_` : ''}${reduction}.h`,
    FE_MONTGOMERY: montgomery,
    FE_LIMBS: limbs,
    FE_LIMB_BITS: bits,
    FE_CARRIES_FACTORS: hasIntegerColumns,
    FE_EXPAND_HOT: words === 'fused' && limbs <= 6 && !general,
    FE_PRODUCT_BUDGET: hasIntegerColumns ? 16 : productBudget(layout, backEnd),
    FE_ROWS: limbs,
    REDUCER: arrayOf('int64_t', reducer),
    REDUCER_ZEROS: reducer.findIndex((limb) => limb !== 0n),
    MONTGOMERY_FACTOR: BigInt.asIntN(bits, -invert(p, 1n << BigInt(bits))),
    PRIME_IS_GENERAL: general,
    ...shrinkConstants(p, layout),
    FE_ZERO: element(0n),
    FE_ONE: element(1n),
    FE_R_SQUARED: element(scale),
  }
  const elementBytes = { scalar: 4 * limbs, simd: 16 * Math.ceil(limbs / 2), fused: 16 * limbs }
  return { constants, element, integer, integerDigits: digits, elementBytes: elementBytes[backEnd] }
}

/** The two-lane back ends that a field has, by the ending of their modules' names. */
export const pairedBuilds = (field: PrimeField): [suffix: string, build: FieldBuild][] =>
  (field.fused ? (['simd', 'fused'] as const) : (['simd'] as const)).map((backEnd) => [
    backEnd === 'fused' ? '-relaxed' : '',
    primeFieldBuild(field, backEnd),
  ])
