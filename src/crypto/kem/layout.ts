/** What TypeScript and the ML-KEM modules must agree on. The build gives C the same numbers. */
import type { MlKemLevel } from '../../catalog/kems.js'
import type { Failures } from '../../runtime/status.js'
import type { KemLengths } from './types.js'

/** The length of a message, a shared secret and a hybrid's seed. ML-KEM's seed is two of them. */
export const SECRET_BYTES = 32
export const KEY_SEED_BYTES = 64

/** The most that a hybrid hashes or squeezes: on P-384, two secrets, two points and a label. */
export const HYBRID_BYTES = 288

// How much of what derives from the public key is in the module already.
export const EXPANDED_NOTHING = 0
export const EXPANDED_MATRIX = 1
export const EXPANDED_ALL = 2

/** FIPS 203, Table 3. */
export const lengthsOf = ({ rank, uBits, vBits }: MlKemLevel): KemLengths => ({
  secretKey: 768 * rank + 96,
  publicKey: 384 * rank + 32,
  cipherText: 32 * (rank * uBits + vBits),
  seed: KEY_SEED_BYTES,
  msg: SECRET_BYTES,
  msgRand: SECRET_BYTES,
})

/** The messages take the KEM's name. */
export const failures: Failures<string> = {
  'out-of-range': (kem) =>
    `The ${kem} public key fails the modulus check: a coefficient is 3329 or more. It is damaged, or is no such key.`,
  'invalid-secret-key': (kem) =>
    `The ${kem} secret key fails the hash check: its public key does not match the hash beside it. It is damaged.`,
  'key-mismatch': (kem) => `The ${kem} secret key does not belong to the prepared public key.`,
}
