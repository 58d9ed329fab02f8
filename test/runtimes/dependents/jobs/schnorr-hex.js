import { finalizeEvent } from 'nostr-tools/pure'
import { secretKey } from '../inputs.js'
import { schnorr } from '../noble-1/index.js'

/** The one call that NDK makes: the signature and the key are hex, and the hash is bytes. */
export function prepare() {
  const event = { kind: 1, created_at: 1, tags: [], content: 'hello' }
  const { id, sig, pubkey } = finalizeEvent(event, secretKey)
  const hash = Uint8Array.from(id.match(/../g), (pair) => Number.parseInt(pair, 16))
  return () => schnorr.verify(sig, hash, pubkey)
}
