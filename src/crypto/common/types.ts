import type { Bytes } from '../../runtime/bytes.js'

export interface KeyPair {
  secretKey: Bytes
  publicKey: Bytes
}

/** A public key may also be an ArrayBuffer, as WebCrypto exports it. */
export type PublicKey = Uint8Array | ArrayBuffer

/** How a point is given back: its x alone, or whole, with its SEC 1 prefix. */
export type Output = 'x' | 'compressed' | 'uncompressed'

/** The forms that are x alone. They are as long as a secret key, and so are never guessed. */
export type BareForm = 'compact' | 'collapsed'

export interface FormOptions<Bare extends BareForm = BareForm> {
  /** The form of the public key. Without it the key is SEC 1, compressed or not. */
  form?: Bare | undefined
}
