import type { Bytes } from '../../runtime/bytes.js'
import type { BareForm } from '../common/types.js'
import type { Curve } from '../exchange/types.js'
import type { Kem } from '../kem/types.js'

/** A validated key, as the bytes that the methods of its curve or KEM take. */
export interface Key<Kind extends Curve | Kem = Curve> {
  curve: Kind
  /** On a curve with SEC 1 points, uncompressed. */
  publicKey: Bytes
  secretKey?: Bytes
  /** What a KEM's `keygen` makes this key from, where the input holds it. It is as secret as the key. */
  seed?: Bytes
}

interface KeyMembers {
  readonly secretKey?: Uint8Array | undefined
  readonly publicKey?: Uint8Array | undefined
  readonly seed?: Uint8Array | undefined
}

/** A curve or KEM with a secret key, a public key (compressed or not), or both. A KEM's seed will do. */
export type KeyToExport<Kind extends Curve | Kem = Curve> = KeyMembers & {
  readonly curve: Kind
} & (
    | { readonly secretKey: Uint8Array }
    | { readonly publicKey: Uint8Array }
    | { readonly curve: Kem; readonly seed: Uint8Array }
  )

/** A JSON Web Key (RFC 7518 and RFC 8037). `d` is the secret. */
export type Jwk = {
  kty: 'EC' | 'OKP'
  crv: string
  x: string
  y?: string
  d?: string
}

/** A KEM's JSON Web Key, as in WebCrypto. `priv` is the seed. */
export type KemJwk = {
  kty: 'AKP'
  alg: string
  pub: string
  priv?: string
}

/** The members of a JSON Web Key that are read. Any others are ignored. */
export type JwkInput = { readonly [Member in keyof Jwk | keyof KemJwk]?: string | undefined }

export type KeyInput = string | Uint8Array | ArrayBuffer | JwkInput

export interface ImportOptions {
  /**
   * 'secret' demands a secret key; 'public' gives the public key alone. A raw key that could be a
   * secret or a seed needs it, since any bytes of that length would pass for one.
   */
  type?: 'secret' | 'public' | undefined
  /** Restore the leading zeros that a raw secret key has lost. */
  pad?: boolean | undefined
  /** A raw key is a public key in this form, which is x alone. */
  form?: BareForm | undefined
}

/** What `exportKey` gives for each format. */
export interface KeyFormats<Kind extends Curve | Kem = Curve> {
  spki: Bytes
  pkcs8: Bytes
  sec1: Bytes
  'spki-pem': string
  'pkcs8-pem': string
  'sec1-pem': string
  'jwk-public': Kind extends Kem ? KemJwk : Jwk
  'jwk-secret': Kind extends Kem ? KemJwk : Jwk
}
