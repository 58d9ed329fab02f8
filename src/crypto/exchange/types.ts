import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'

export interface KeyPair {
  secretKey: Bytes
  publicKey: Bytes
}

/** The forms that are x alone. They are as long as a secret key, and so are never guessed. */
export type BareForm = 'compact' | 'collapsed'

export interface FormOptions<Bare extends BareForm = BareForm> {
  /** The form of the public key. Without it the key is SEC 1, compressed or not. */
  form?: Bare | undefined
}

export interface DeriveOptions<Bare extends BareForm = BareForm> extends FormOptions<Bare> {
  /** Multiply by the cofactor too, as NIST's ECC CDH does. Prime curves have cofactor 1. */
  cofactor?: boolean | undefined
}

/** What every curve offers. Every member works when destructured. */
export interface Curve {
  /** 'P-256', 'B-163', 'secp256k1', 'X25519' and so on. */
  readonly name: string
  readonly lengths: {
    readonly secretKey: number
    readonly publicKey: number
    readonly publicKeyUncompressed?: number
    readonly seed: number
  }
  readonly utils: {
    /** A secret key: random, or derived from a seed of `lengths.seed` bytes. */
    randomSecretKey(seed?: Uint8Array): Bytes
  }
  /** A key pair: random, or derived from a seed of `lengths.seed` bytes. */
  keygen(seed?: Uint8Array): KeyPair
  getPublicKey(secretKey: Uint8Array): Bytes
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes
  /**
   * The shared x coordinate with its leading zeros, as WebCrypto and OpenSSL give it. Pass it
   * through a key derivation function such as HKDF before using it as a key.
   */
  deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes
  /** `deriveSecret` against many public keys, faster, with null for each that is invalid. */
  deriveSecrets(secretKey: Uint8Array, publicKeys: readonly Uint8Array[]): (Bytes | null)[]
  /** The build that runs this curve here. Asking loads it. */
  backend(): Backend
}

/** A curve whose public keys are SEC 1 points, or x alone in the form `Bare`. */
export interface Sec1Curve<Bare extends BareForm = BareForm> extends Curve {
  readonly lengths: Curve['lengths'] & {
    readonly publicKeyUncompressed: number
    readonly publicKeyHasPrefix: true
    /** As in @noble/curves. This package does not sign. */
    readonly signature: number
  }
  readonly utils: Curve['utils'] & {
    isValidSecretKey(secretKey: Uint8Array): boolean
    /** Without `isCompressed`, either SEC 1 form passes. */
    isValidPublicKey(publicKey: Uint8Array, isCompressed?: boolean): boolean
  }
  /** The public key as a SEC 1 point, compressed by default. */
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Bytes
  /** The whole shared point with its SEC 1 prefix, as in @noble/curves. See `deriveSecret`. */
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, isCompressed?: boolean): Bytes
  /**
   * The shared x coordinate with its leading zeros, as WebCrypto and OpenSSL give it. Pass it
   * through a key derivation function such as HKDF before using it as a key.
   */
  deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array, options?: DeriveOptions<Bare>): Bytes
  /** `deriveSecret` against many public keys, faster, with null for each that is invalid. */
  deriveSecrets(
    secretKey: Uint8Array,
    publicKeys: readonly Uint8Array[],
    options?: DeriveOptions<Bare>,
  ): (Bytes | null)[]
  /** Validates a public key and encodes it again. A compact key expands to the even y. */
  convertPublicKey(
    publicKey: Uint8Array,
    to: 'uncompressed' | 'compressed' | Bare,
    options?: FormOptions<Bare>,
  ): Bytes
}

export type PrimeCurve = Sec1Curve<'compact'>

export interface BinaryCurve extends Sec1Curve<'collapsed'> {
  /** secretKey·point, from collapsed form to collapsed form, without ever forming y. */
  multiplyCollapsed(secretKey: Uint8Array, point: Uint8Array): Bytes
}

export interface X25519Curve extends Curve {
  /** `getSharedSecret` under RFC 7748's name. */
  scalarMult(scalar: Uint8Array, u: Uint8Array): Bytes
  /** `getPublicKey` under RFC 7748's name. */
  scalarMultBase(scalar: Uint8Array): Bytes
  /** The base point, u = 9. */
  readonly GuBytes: Bytes
}
