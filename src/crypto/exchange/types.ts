import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import type { BareForm, FormOptions, KeyPair, Output, PublicKey } from '../common/types.js'

export interface SecretOptions {
  /** Multiply by the cofactor too, as NIST's ECC CDH does. Prime curves have cofactor 1. */
  cofactor?: boolean | undefined
  /** The default is 'x', which is all that X25519, X448 and a compact public key give. */
  output?: Output | undefined
}

export interface DeriveOptions<Bare extends BareForm = BareForm>
  extends FormOptions<Bare>,
    SecretOptions {}

/** A valid public key, made ready for many exchanges. It holds no secret. */
export interface PreparedKey {
  /** What the curve's `deriveSecret` gives with this public key. */
  deriveSecret(secretKey: Uint8Array, options?: SecretOptions): Bytes
  /** The same for each of many secret keys, faster. Throws if one of them is invalid. */
  deriveSecrets(secretKeys: readonly Uint8Array[], options?: SecretOptions): Bytes[]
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
  /** Up to 100,000 random key pairs, faster than one by one. */
  keygenMany(count: number): KeyPair[]
  getPublicKey(secretKey: Uint8Array): Bytes
  getSharedSecret(secretKey: Uint8Array, publicKey: PublicKey): Bytes
  /**
   * The shared x coordinate with its leading zeros, as WebCrypto and OpenSSL give it. Pass it
   * through a key derivation function such as HKDF before using it as a key.
   */
  deriveSecret(secretKey: Uint8Array, publicKey: PublicKey): Bytes
  /** `deriveSecret` against many public keys, faster, with null for each that is invalid. */
  deriveSecrets(secretKey: Uint8Array, publicKeys: readonly PublicKey[]): (Bytes | null)[]
  /** Validates a peer that will be used again and again, and computes what its exchanges share. */
  prepare(publicKey: PublicKey): PreparedKey
  /** The build that runs this curve here. Asking loads it. */
  backend(): Backend
}

/** A curve whose public keys are SEC 1 points, or x alone in the form `Bare`. */
export interface Sec1Curve<Bare extends BareForm = BareForm> extends Curve {
  readonly lengths: Curve['lengths'] & {
    readonly publicKeyUncompressed: number
    readonly publicKeyHasPrefix: true
    /** As in @noble/curves: the length of an ECDSA signature on this curve. */
    readonly signature: number
  }
  readonly utils: Curve['utils'] & {
    isValidSecretKey(secretKey: Uint8Array): boolean
    /** Without `isCompressed`, either SEC 1 form passes. */
    isValidPublicKey(publicKey: PublicKey, isCompressed?: boolean): boolean
  }
  /** The public key as a SEC 1 point, compressed by default. */
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Bytes
  /** The whole shared point with its SEC 1 prefix, as in @noble/curves. See `deriveSecret`. */
  getSharedSecret(secretKey: Uint8Array, publicKey: PublicKey, isCompressed?: boolean): Bytes
  /**
   * The shared x coordinate with its leading zeros, as WebCrypto and OpenSSL give it. Pass it
   * through a key derivation function such as HKDF before using it as a key.
   */
  deriveSecret(secretKey: Uint8Array, publicKey: PublicKey, options?: DeriveOptions<Bare>): Bytes
  /** `deriveSecret` against many public keys, faster, with null for each that is invalid. */
  deriveSecrets(
    secretKey: Uint8Array,
    publicKeys: readonly PublicKey[],
    options?: DeriveOptions<Bare>,
  ): (Bytes | null)[]
  /**
   * Validates a peer that will be used again and again, and computes what its exchanges share. A
   * `cofactor` or `output` given here is the default of those exchanges.
   */
  prepare(publicKey: PublicKey, options?: DeriveOptions<Bare>): PreparedKey
  /** Validates a public key and encodes it again. A compact key expands to the even y. */
  convertPublicKey(
    publicKey: PublicKey,
    to: 'uncompressed' | 'compressed' | Bare,
    options?: FormOptions<Bare>,
  ): Bytes
}

export type PrimeCurve = Sec1Curve<'compact'>

export interface BinaryCurve extends Sec1Curve<'collapsed'> {
  /** secretKey·point, from collapsed form to collapsed form, without ever forming y. */
  multiplyCollapsed(secretKey: Uint8Array, point: PublicKey): Bytes
}

/** The type of `x25519` and of `x448`. */
export interface XdhCurve extends Curve {
  /** `getSharedSecret` under RFC 7748's name. */
  scalarMult(scalar: Uint8Array, u: PublicKey): Bytes
  /** `getPublicKey` under RFC 7748's name. */
  scalarMultBase(scalar: Uint8Array): Bytes
  /** The base point, u = 9 on X25519 and 5 on X448. */
  readonly GuBytes: Bytes
}
