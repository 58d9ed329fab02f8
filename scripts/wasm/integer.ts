/** The constants of wasm/integer and wasm/scalar. */

import { bitLength, digitsOf, power } from '../../src/study/lab/fields/numbers.js'
import { type Constants, prefixed } from './constants.js'

const DIGIT_BITS = 30

/** The size of an `integer` with room for `bits` bits and a sign. */
export const integerDigits = (bits: number): number => Math.ceil((bits + 1) / DIGIT_BITS)

/** The digits of an `integer` of that size. */
export const toDigits = (value: bigint, size: number): bigint[] => digitsOf(value, DIGIT_BITS, size)

export const fromDigits = (digits: readonly bigint[]): bigint =>
  digits.reduceRight((sum, digit) => (sum << BigInt(DIGIT_BITS)) + digit, 0n)

/** The divsteps that suffice from delta = 1/2 (Bernstein and Yang's bound as Wuille refined it). */
const divsteps = (bits: number): number => Math.floor((45907 * bits + 30179) / 19929)

/** The members of an `odd_modulus` (integer/safegcd.h), under a prefix. */
export const modulusConstants = (prefix: string, modulus: bigint, size: number): Constants =>
  prefixed(prefix, {
    digits: toDigits(modulus, size),
    inverse: power(modulus, 2n ** BigInt(DIGIT_BITS - 1) - 1n, 2n ** BigInt(DIGIT_BITS)),
    rounds: Math.ceil(divsteps(bitLength(modulus)) / DIGIT_BITS),
  })

/** What scalar/parameters.h needs. */
export const orderConstants = (n: bigint, size: number): Constants => ({
  ORDER_BITS: bitLength(n),
  ...modulusConstants('ORDER', n, size),
  ORDER_RADIX_SQUARED_DIGITS: toDigits(2n ** BigInt(2 * DIGIT_BITS * size) % n, size),
})
