/** The constants that field/prime.h needs, derived from a catalog record. */
import type { Layout, PrimeField } from '../../src/catalog/prime-fields.js'
import { constantArray, defines, integerDigits, integerInitializer } from './header.js'
import { bitLength, byteLength, digitsOf, mod, power } from './numbers.js'

/** The files in field/prime/words. */
export type BackEnd = 'scalar' | 'simd' | 'fused'

export interface FieldHeader {
  readonly lines: string[]
  /** The line that declares a field element, for `fe_load`. */
  element(name: string, value: bigint): string
  /** The initializer of the digits of an `integer`. */
  integer(value: bigint): string
  /** How many digits an `integer` has. */
  readonly integerDigits: number
}

/**
 * The largest m(a)·m(b) that formulas may use: 16 where the longest column then fills at most
 * seven eighths of its range, which leaves the rest to the reduction, and otherwise 12.
 */
function productBudget({ limbs, bits }: Layout, backEnd: BackEnd): number {
  const range = backEnd === 'fused' ? 2 ** (51 + bits) : 2 ** 63
  const limbFits = backEnd === 'fused' || 2 * 4 * 2 ** (bits - 1) < 2 ** 31
  return limbFits && limbs * 16 * 4 ** (bits - 1) <= (range * 7) / 8 ? 16 : 12
}

/** The divsteps that suffice from delta = 1/2 (Bernstein and Yang's bound as Wuille refined it). */
const divsteps = (bits: number): number => Math.floor((45907 * bits + 30179) / 19929)

export function primeFieldHeader(field: PrimeField, backEnd: BackEnd): FieldHeader {
  const { p } = field
  const layout = backEnd === 'fused' ? field.fused : field.integer
  if (!layout) throw new Error(`The field of ${p} has no layout for the ${backEnd} back end`)
  const { limbs, bits, reduction } = layout
  const montgomery = reduction === 'montgomery'
  const fullRadix = 1n << BigInt(limbs * bits)
  const scale = montgomery ? fullRadix : 1n
  const balanced = (value: bigint) => digitsOf(value, bits, limbs, true)
  const reducer = balanced(montgomery ? p + 1n : fullRadix % p)
  if (montgomery && reducer[0] !== 0n) throw new Error(`${p} is not -1 modulo 2^${bits}`)

  const topLimbBits = Math.max(1, bitLength(p) - (limbs - 1) * bits)
  const overflow = (1n << BigInt((limbs - 1) * bits + topLimbBits)) % p

  const digits = integerDigits(Math.max(limbs * bits, 8 * byteLength(p) + 8, 30))
  const integer = (value: bigint) => integerInitializer(value, digits)
  const element = (name: string, value: bigint) => {
    const residue = mod(value * scale, p)
    return constantArray('int64_t', name, balanced(2n * residue > p ? residue - p : residue))
  }
  const lines = [
    ...defines({
      FIELD_BITS: bitLength(p),
      FIELD_BYTES: byteLength(p),
      INTEGER_DIGITS: digits,
      MODULUS_DIGITS: integer(p),
      MODULUS_INVERSE: `${power(p, 2n ** 29n - 1n, 2n ** 30n)}u`,
      DIVSTEP_ROUNDS: Math.ceil(divsteps(bitLength(p)) / 30),
      FE_BACK_END: `"field/prime/words/${backEnd}.h"`,
      FE_REDUCTION: `"field/prime/reduce/${backEnd === 'fused' ? 'fused_' : ''}${reduction}.h"`,
      FE_MONTGOMERY: montgomery,
      FE_LIMBS: limbs,
      FE_LIMB_BITS: bits,
      TOP_LIMB_BITS: topLimbBits,
      FE_EXPAND_HOT: backEnd === 'fused' && limbs <= 6,
      FE_PRODUCT_BUDGET: productBudget(layout, backEnd),
      REDUCER_IS_DENSE: reducer.filter((limb) => limb !== 0n).length > 4,
    }),
    constantArray('int64_t', 'REDUCER', reducer),
    constantArray('int64_t', 'FE_OVERFLOW', balanced(overflow)),
    element('FE_ZERO', 0n),
    element('FE_ONE', 1n),
    element('FE_R_SQUARED', scale),
  ]
  return { lines, element, integer, integerDigits: digits }
}
