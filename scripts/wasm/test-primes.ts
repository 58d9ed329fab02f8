/** Primes with which to test the modules whose prime is chosen at run time. OpenSSL judges what is prime. */
import { checkPrimeSync, createHash } from 'node:crypto'
import type { PrimeSize } from '../../src/study/lab/fields/prime.js'

/** The first prime of the form start + k·step. */
function primeFrom(start: bigint, step: bigint): bigint {
  let candidate = start
  while (!checkPrimeSync(candidate, { checks: 1 })) candidate += step
  return candidate
}

/** A prime of this length, the same on every run. */
export function seededPrime(bits: number): bigint {
  const noise = createHash('shake256', { outputLength: 80 }).update(`prime ${bits}`).digest('hex')
  const top = 1n << BigInt(bits - 1)
  return primeFrom(top | BigInt.asUintN(bits - 2, BigInt(`0x${noise}`)) | 1n, 2n)
}

/** The primes that strain a size most, by what is special about each. */
export function worstPrimes({ bits, layout }: PrimeSize): Record<string, bigint> {
  const radix = 1n << BigInt(layout.bits)
  const topWeight = radix ** BigInt(layout.limbs - 1)
  const full = 1n << BigInt(bits)
  // Each limb beneath the top one is -radix/2, the greatest in size.
  const fullLimbs = -((topWeight - 1n) / (radix - 1n)) * (radix / 2n)
  return {
    'the greatest': primeFrom(full - 1n, -2n),
    'the least of full length': primeFrom(full / 2n + 1n, 2n),
    'negative full limbs': primeFrom(full + fullLimbs + 1n, 2n),
    'positive full limbs': primeFrom(full / 2n - fullLimbs - 1n, -2n),
    'one that just misses the top limb': primeFrom(topWeight - 1n, -2n),
    'one that just needs a second limb': primeFrom(radix + 1n, 2n),
    '97': 97n,
    '3': 3n,
  }
}
