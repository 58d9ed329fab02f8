/** Numbers as the `integer` and the `odd_modulus` of wasm/integer hold them. */
import { bitLength, digitsOf, invert } from './numbers.js'

export const DIGIT_BITS = 30

/** The size of an `integer` with room for `bits` bits and a sign. */
export const integerDigits = (bits: number): number => Math.ceil((bits + 1) / DIGIT_BITS)

/** The digits of an `integer` of that size. */
export const toDigits = (value: bigint, size: number): bigint[] => digitsOf(value, DIGIT_BITS, size)

/** The divsteps that suffice from delta = 1/2 (Bernstein and Yang's bound as Wuille refined it). */
const divsteps = (bits: number): number => Math.floor((45907 * bits + 30179) / 19929)

/** The members of an `odd_modulus` (integer/safegcd.h). */
export const oddModulus = (modulus: bigint, size: number) => ({
  digits: toDigits(modulus, size),
  inverse: invert(modulus, 1n << BigInt(DIGIT_BITS)),
  rounds: Math.ceil(divsteps(bitLength(modulus)) / DIGIT_BITS),
})
