/**
 * Polynomials over GF(2) in BigInt, where bit i is the coefficient of tⁱ, and the arithmetic of
 * GF(2^m) on them. For constants and checks: it takes variable time.
 */
import { bitLength } from './numbers.js'

/** t^m plus the powers of t in `terms`, highest first. */
export interface FieldPolynomial {
  readonly m: number
  readonly terms: readonly number[]
}

/** The product of two polynomials. It is quickest where b is the shorter. */
export function carrylessProduct(a: bigint, b: bigint): bigint {
  let product = 0n
  for (const bit of b.toString(2)) product = (product << 1n) ^ (bit === '1' ? a : 0n)
  return product
}

/** The quotient and the remainder of two polynomials, for b other than zero. */
export function carrylessDivision(a: bigint, b: bigint): [quotient: bigint, remainder: bigint] {
  const degree = BigInt(bitLength(b) - 1)
  let [quotient, remainder] = [0n, a]
  for (let shift = BigInt(bitLength(a) - 1) - degree; shift >= 0n; shift--) {
    if (remainder >> (shift + degree) === 0n) continue
    quotient |= 1n << shift
    remainder ^= b << shift
  }
  return [quotient, remainder]
}

/** The exponents of a polynomial's terms, highest first. */
export const exponentsOf = (a: bigint): number[] =>
  [...a.toString(2)].flatMap((bit, i, bits) => (bit === '1' ? [bits.length - 1 - i] : []))

export const lowTerms = ({ terms }: FieldPolynomial): bigint =>
  terms.reduce((sum, exponent) => sum | (1n << BigInt(exponent)), 0n)

export const polynomialOf = (field: FieldPolynomial): bigint =>
  (1n << BigInt(field.m)) | lowTerms(field)

export const multiply = (field: FieldPolynomial, a: bigint, b: bigint): bigint =>
  carrylessDivision(carrylessProduct(a, b), polynomialOf(field))[1]

/** a^(2^times) */
export function squareRepeatedly(field: FieldPolynomial, a: bigint, times: number): bigint {
  let power = a
  for (let i = 0; i < times; i++) power = multiply(field, power, power)
  return power
}

/**
 * The element whose bit i is the trace of tⁱ. These traces are the power sums of the field
 * polynomial's roots, which Newton's identities give from its coefficients.
 */
export function traceBits({ m, terms }: FieldPolynomial): bigint {
  let bits = BigInt(m % 2)
  for (let i = 1; i < m; i++) {
    let trace = 0n
    for (const j of terms.map((exponent) => m - exponent)) {
      if (j < i) trace ^= bits >> BigInt(i - j)
      if (j === i) trace ^= BigInt(i)
    }
    bits |= (trace & 1n) << BigInt(i)
  }
  return bits
}
