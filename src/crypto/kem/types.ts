import type { Bytes } from '../../runtime/bytes.js'
import type { KeyPair } from '../common/types.js'

/** A public key or a ciphertext. WebCrypto gives both as an ArrayBuffer. */
export type PublicBytes = Uint8Array | ArrayBuffer

export interface KemLengths {
  readonly secretKey: number
  readonly publicKey: number
  readonly cipherText: number
  /** Of the argument of `keygen`. */
  readonly seed: number
  /** Of the shared secret. */
  readonly msg: number
  /** Of the randomness of `encapsulate`. */
  readonly msgRand: number
}

export interface Encapsulation {
  /** Send this to the owner of the public key. */
  cipherText: Bytes
  /** 32 uniform bytes, fit to be a key. */
  sharedSecret: Bytes
}

/** A key encapsulation mechanism, as in @noble/post-quantum. Every member works when destructured. */
export interface Kem {
  /** As in WebCrypto: 'ML-KEM-768', 'MLKEM768-X25519' and so on. */
  readonly name: string
  readonly lengths: KemLengths
  /** A key pair: random, or derived from a seed of `lengths.seed` bytes. */
  keygen(seed?: Uint8Array): KeyPair
  getPublicKey(secretKey: Uint8Array): Bytes
  /**
   * A new secret, and the ciphertext that carries it to the key's owner. `randomness` is for tests:
   * whoever knows it knows the secret.
   */
  encapsulate(publicKey: PublicBytes, randomness?: Uint8Array): Encapsulation
  /** The secret that a ciphertext carries. A wrong ciphertext gives an unrelated one, not an error. */
  decapsulate(cipherText: PublicBytes, secretKey: Uint8Array): Bytes
}

/** A public key with its matrix and hash worked out. It holds nothing secret. */
export interface PreparedKemKey {
  /** A copy of the key. */
  readonly publicKey: Bytes
  encapsulate(randomness?: Uint8Array): Encapsulation
  /** The secret key must be that of this public key. */
  decapsulate(cipherText: PublicBytes, secretKey: Uint8Array): Bytes
  /** Lets go of what was worked out. Later calls throw. */
  clean(): void
}

export interface MlKemKeyPair extends KeyPair {
  /** What `keygen` makes this pair from, and as secret as its key. WebCrypto and JWK take only this. */
  seed: Bytes
}

/** One level of ML-KEM (FIPS 203). */
export interface MlKem extends Kem {
  readonly info: { readonly type: 'ml-kem' }
  keygen(seed?: Uint8Array): MlKemKeyPair
  /** For a key that is used again and again. Any number may be alive at once. */
  prepare(publicKey: PublicBytes): PreparedKemKey
}
