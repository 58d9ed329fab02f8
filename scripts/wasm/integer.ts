/** The constants of wasm/scalar. */
import { DIGIT_BITS, oddModulus, toDigits } from '../../src/study/lab/fields/integer.js'
import { bitLength } from '../../src/study/lab/fields/numbers.js'
import { type Constants, prefixed } from './constants.js'

export const fromDigits = (digits: readonly bigint[]): bigint =>
  digits.reduceRight((sum, digit) => (sum << BigInt(DIGIT_BITS)) + digit, 0n)

/** What scalar/parameters.h needs. */
export const orderConstants = (n: bigint, size: number): Constants => ({
  ORDER_BITS: bitLength(n),
  ...prefixed('ORDER', oddModulus(n, size)),
  ORDER_RADIX_SQUARED_DIGITS: toDigits(2n ** BigInt(2 * DIGIT_BITS * size) % n, size),
})
