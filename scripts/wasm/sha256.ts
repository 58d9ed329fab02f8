/** The constants that hash/sha256_parameters.h states, as FIPS 180-4 defines them. */
import { arrayOf, type Constants } from './constants.js'

const primes: number[] = []
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate)
}

/** The first 32 bits after the point of the square or cube root of a small prime. */
function fractionOfRoot(prime: number, degree: bigint): bigint {
  let root = 0n
  for (let bit = 1n << 39n; bit > 0n; bit >>= 1n) {
    if ((root + bit) ** degree <= BigInt(prime) << (32n * degree)) root += bit
  }
  return BigInt.asUintN(32, root)
}

const wordsOf = (count: number, degree: bigint) =>
  arrayOf(
    'uint32_t',
    primes.slice(0, count).map((prime) => fractionOfRoot(prime, degree)),
  )

export const sha256Constants: Constants = {
  SHA256_INITIAL_STATE: wordsOf(8, 2n),
  SHA256_ROUND_CONSTANTS: wordsOf(64, 3n),
}
