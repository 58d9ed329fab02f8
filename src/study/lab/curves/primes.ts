/** Tests that a field is a field, and the factors of an order. */
import {
  carrylessDivision,
  type FieldPolynomial,
  multiply,
  polynomialOf,
} from '../fields/binary-numbers.js'
import { power } from '../fields/numbers.js'
import { seededNumbers } from './field.js'

/** A composite number passes each round of Miller and Rabin's test with a chance below 1/4. */
const rounds = 32

export function isPrime(n: bigint): boolean {
  if (n < 4n || n % 2n === 0n) return n === 2n || n === 3n
  let odd = n - 1n
  while (odd % 2n === 0n) odd /= 2n
  const passes = (base: bigint) => {
    let value = power(base, odd, n)
    if (value === 1n) return true
    for (let exponent = odd; exponent < n - 1n; exponent *= 2n) {
      if (value === n - 1n) return true
      value = (value * value) % n
    }
    return false
  }
  const random = seededNumbers(n)
  return Array.from({ length: rounds }, () => 2n + random(n - 3n)).every(passes)
}

/** The distinct prime factors, ascending, or undefined if two of them pass 2^20. */
export function primeFactors(n: bigint): bigint[] | undefined {
  if (isPrime(n)) return [n]
  const factors: bigint[] = []
  let rest = n
  for (let factor = 2n; factor < 1n << 20n && factor * factor <= rest; factor++) {
    if (rest % factor === 0n) factors.push(factor)
    while (rest % factor === 0n) rest /= factor
  }
  if (rest === 1n) return factors
  return isPrime(rest) ? [...factors, rest] : undefined
}

const commonFactor = (a: bigint, b: bigint): bigint =>
  b === 0n ? a : commonFactor(b, carrylessDivision(a, b)[1])

/** Rabin's test: t^(2^m) = t, and t^(2^(m/r)) − t shares no factor with it for any prime r of m. */
export function isIrreducible(polynomial: FieldPolynomial): boolean {
  const { m } = polynomial
  const t = 2n
  let raised = t
  for (let i = 1; i <= m; i++) {
    raised = multiply(polynomial, raised, raised)
    const isTested = m % i === 0 && isPrime(BigInt(m / i))
    if (isTested && commonFactor(polynomialOf(polynomial), raised ^ t) !== 1n) return false
  }
  return raised === t
}
