/** A Nostr client's inbox, in plain nostr-tools: NIP-17 gift wraps, with both signatures checked. */
import { wrapEvent } from 'nostr-tools/nip17'
import { decrypt, getConversationKey } from 'nostr-tools/nip44'
import { type Event, generateSecretKey, getPublicKey, verifyEvent } from 'nostr-tools/pure'

/** As JSON, since nostr-tools remembers on an event that it has verified it. */
export function makeWraps(secretKey: Uint8Array, count: number): string {
  const recipient = { publicKey: getPublicKey(secretKey) }
  return JSON.stringify(
    Array.from({ length: count }, (_, i) =>
      wrapEvent(generateSecretKey(), recipient, `message ${i}`),
    ),
  )
}

export function readWraps(secretKey: Uint8Array, wraps: string): string[] {
  function open(event: Event): Event {
    if (!verifyEvent(event)) throw new Error('A signature is wrong')
    return JSON.parse(decrypt(event.content, getConversationKey(secretKey, event.pubkey)))
  }
  return (JSON.parse(wraps) as Event[]).map((wrap) => open(open(wrap)).content)
}
