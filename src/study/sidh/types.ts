import type { SidhName } from '../../catalog/sidh.js'
import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'

/** One side of SIDH, which was broken in 2022: a public key gives its secret key away. */
export interface SidhParty {
  /** In bytes. */
  readonly lengths: {
    readonly secretKey: number
    readonly publicKey: number
    readonly sharedSecret: number
  }
  /** A random key pair. */
  keygen(): { secretKey: Bytes; publicKey: Bytes }
  /** The public key of a little-endian secret key. */
  getPublicKey(secretKey: Uint8Array): Bytes
  /** The shared j-invariant, unhashed. Alice takes a key of Bob's, and Bob a key of Alice's. */
  deriveSecret(secretKey: Uint8Array, otherPublicKey: Uint8Array): Bytes
}

/** SIDH over one prime, for measurement only. It protects nothing: use ML-KEM for real keys. */
export interface Sidh {
  readonly name: SidhName
  readonly alice: SidhParty
  readonly bob: SidhParty
  /** The build that runs. Asking starts it. */
  backend(): Backend
}
