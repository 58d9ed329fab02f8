/** The constants that field/prime/parameters.h states, derived from a catalog record. */
import type { LimbLayout, PrimeField } from '../../src/catalog/prime-fields.js'
import { toDigits } from '../../src/study/lab/fields/integer.js'
import { bitLength } from '../../src/study/lab/fields/numbers.js'
import { type PrimeSize, primeConstants, sizeConstants } from '../../src/study/lab/fields/prime.js'
import { arrayOf, type Constant, type Constants, prefixed } from './constants.js'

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
function productBudget({ limbs, bits, reduction }: LimbLayout, backEnd: BackEnd): number {
  const range = backEnd === 'fused' ? 2 ** (51 + bits) : 2 ** 63
  const limbFits = backEnd === 'fused' || 2 * 4 * 2 ** (bits - 1) < 2 ** 31
  // A golden column has half as many products of sums, each worth four, and as many plain ones.
  const products = reduction === 'golden' ? 2.5 * limbs : limbs
  return limbFits && products * 16 * 4 ** (bits - 1) <= (range * 7) / 8 ? 16 : 12
}

/** The constants that every prime of a size shares. `words` names the back end's file. */
function layoutConstants(size: PrimeSize, backEnd: BackEnd, words: string = backEnd): Constants {
  const { limbs, bits, reduction } = size.layout
  const { isGeneral, isMontgomery, bytes, digits, topBits, ...shifts } = sizeConstants(size)
  const hasIntegerColumns = words === 'fused_integer'
  return {
    FE_BITS: size.bits,
    FIELD_BYTES: bytes,
    INTEGER_DIGITS: digits,
    FE_BACK_END: `field/prime/words/${words}.h`,
    FE_REDUCTION: `field/prime/reduce/${backEnd === 'fused' ? `${words}_` : ''}${reduction}.h`,
    FE_MONTGOMERY: isMontgomery,
    FE_LIMBS: limbs,
    FE_LIMB_BITS: bits,
    FE_CARRIES_FACTORS: hasIntegerColumns,
    FE_EXPAND_HOT: words === 'fused' && limbs <= 6 && !isGeneral,
    FE_PRODUCT_BUDGET: hasIntegerColumns ? 16 : productBudget(size.layout, backEnd),
    FE_ROWS: limbs,
    PRIME_IS_GENERAL: isGeneral,
    TOP_LIMB_BITS: topBits,
    OVERFLOW_DROPPED_BITS: shifts.overflowDroppedBits,
    OVERFLOW_SHIFT: shifts.overflowShift,
    FE_ZERO: arrayOf('int64_t', Array(limbs).fill(0)),
  }
}

/** Unrolled whole, a longer product on two lanes takes 25 to 55 kB, and gains little or loses. */
const MOST_UNROLLED_LIMBS = 9

/** The constants of a module whose prime is chosen at run time. */
export const anyPrimeConstants = (size: PrimeSize, backEnd: 'scalar' | 'simd'): Constants => ({
  ...layoutConstants(size, backEnd),
  FIELD_IS_CHOSEN: true,
  ...(backEnd === 'simd' &&
    size.layout.limbs > MOST_UNROLLED_LIMBS && {
      FE_REDUCTION: 'field/prime/reduce/montgomery_rows.h',
      FE_ROWS: 7,
    }),
})

export function primeFieldBuild(field: PrimeField, backEnd: BackEnd): FieldBuild {
  const { p } = field
  const layout = backEnd === 'fused' ? field.fused : field.integer
  if (!layout) throw new Error(`The field of ${p} has no layout for the ${backEnd} back end`)
  const { limbs, bits, reduction } = layout
  const size = { bits: bitLength(p), layout }
  const derived = primeConstants(p, size)
  const hasIntegerColumns = backEnd === 'fused' && field.fused?.hasIntegerColumns === true
  if (reduction === 'montgomery' && derived.reducer[0] !== 0n) {
    throw new Error(`${p} is not -1 modulo 2^${bits}`)
  }
  if (hasIntegerColumns && (reduction !== 'fold' || 2n ** BigInt(limbs * bits) - p >= 2n ** 31n)) {
    throw new Error(`Integer columns need a fold, and ${p} just below 2^${limbs * bits}`)
  }

  const { digits } = sizeConstants(size)
  const constants = {
    ...layoutConstants(size, backEnd, hasIntegerColumns ? 'fused_integer' : backEnd),
    FIELD_IS_CHOSEN: false,
    FIELD_BITS: size.bits,
    ...prefixed('MODULUS', derived.modulus),
    REDUCER: arrayOf('int64_t', derived.reducer),
    REDUCER_ZEROS: derived.reducer.findIndex((limb) => limb !== 0n),
    MONTGOMERY_FACTOR: derived.montgomeryFactor,
    TOP_UNIT: derived.topUnit,
    FE_OVERFLOW: arrayOf('int64_t', derived.overflow),
    OVERFLOW_FACTOR: derived.overflowFactor,
    FE_ONE: arrayOf('int64_t', derived.one),
    FE_R_SQUARED: arrayOf('int64_t', derived.rSquared),
  }
  const elementBytes = { scalar: 4 * limbs, simd: 16 * Math.ceil(limbs / 2), fused: 16 * limbs }
  return {
    constants,
    element: (value) => arrayOf('int64_t', derived.element(value)),
    integer: (value) => toDigits(value, digits),
    integerDigits: digits,
    elementBytes: elementBytes[backEnd],
  }
}

/** The two-lane back ends that a field has, by the ending of their modules' names. */
export const pairedBuilds = (field: PrimeField): [suffix: string, build: FieldBuild][] =>
  (field.fused ? (['simd', 'fused'] as const) : (['simd'] as const)).map((backEnd) => [
    backEnd === 'fused' ? '-relaxed' : '',
    primeFieldBuild(field, backEnd),
  ])
