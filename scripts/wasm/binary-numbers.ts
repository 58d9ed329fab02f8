/** The arithmetic in GF(2^m) that deriving constants needs. Build time only. */
import type { BinaryField } from '../../src/catalog/binary-curves.js'

/** The product of two polynomials over GF(2). */
export function carrylessProduct(a: bigint, b: bigint): bigint {
  let product = 0n
  for (const bit of b.toString(2)) product = (product << 1n) ^ (bit === '1' ? a : 0n)
  return product
}

export const lowTerms = ({ terms }: BinaryField): bigint =>
  terms.reduce((sum, exponent) => sum | (1n << BigInt(exponent)), 0n)

export function multiply(field: BinaryField, a: bigint, b: bigint): bigint {
  let product = carrylessProduct(a, b)
  for (let high = product >> BigInt(field.m); high > 0n; high = product >> BigInt(field.m)) {
    product = BigInt.asUintN(field.m, product) ^ carrylessProduct(high, lowTerms(field))
  }
  return product
}

/** a^(2^times) */
export function squareRepeatedly(field: BinaryField, a: bigint, times: number): bigint {
  let power = a
  for (let i = 0; i < times; i++) power = multiply(field, power, power)
  return power
}

/**
 * The element whose bit i is the trace of tⁱ. These traces are the power sums of the field
 * polynomial's roots, which Newton's identities give from its coefficients.
 */
export function traceBits({ m, terms }: BinaryField): bigint {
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
