import { NDKEvent } from '@nostr-dev-kit/ndk'
import { finalizeEvent } from 'nostr-tools/pure'
import { secretKey } from '../inputs.js'

export function prepare() {
  const event = finalizeEvent({ kind: 1, created_at: 1, tags: [], content: 'hello' }, secretKey)
  let serial = 0
  // NDK remembers its verdict on each id, which it does not compare with the event's hash.
  return () => new NDKEvent(undefined, { ...event, id: `${serial++}` }).verifySignature(false)
}
