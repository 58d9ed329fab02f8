import type { Bytes } from '../../runtime/bytes.js'
import type { BareForm, Curve } from '../exchange/types.js'

/** A validated key, as the bytes that its curve's methods take. */
export interface Key<Kind extends Curve = Curve> {
  curve: Kind
  /** An uncompressed SEC 1 point; on X25519, 32 bytes. */
  publicKey: Bytes
  secretKey?: Bytes
}

/** A curve with a secret key, a public key (compressed or not), or both. */
export type KeyToExport = { readonly curve: Curve } & (
  | { readonly secretKey: Uint8Array; readonly publicKey?: Uint8Array | undefined }
  | { readonly secretKey?: Uint8Array | undefined; readonly publicKey: Uint8Array }
)

/** A JSON Web Key (RFC 7518 and RFC 8037). `d` is the secret. */
export type Jwk = {
  kty: 'EC' | 'OKP'
  crv: string
  x: string
  y?: string
  d?: string
}

/** The members of a JSON Web Key that are read. Any others are ignored. */
export type JwkInput = { readonly [Member in keyof Jwk]?: string | undefined }

export type KeyInput = string | Uint8Array | ArrayBuffer | JwkInput

export interface ImportOptions {
  /**
   * 'secret' demands a secret key; 'public' gives the public key alone. A raw key is read as this
   * type, which X25519 needs because both of its keys have 32 bytes.
   */
  type?: 'secret' | 'public' | undefined
  /** Restore the leading zeros that a raw secret key has lost. */
  pad?: boolean | undefined
  /** A raw key is a public key in this form, which is x alone. */
  form?: BareForm | undefined
}

/** What `exportKey` gives for each format. */
export interface KeyFormats {
  spki: Bytes
  pkcs8: Bytes
  sec1: Bytes
  'spki-pem': string
  'pkcs8-pem': string
  'sec1-pem': string
  jwk: Jwk
}
