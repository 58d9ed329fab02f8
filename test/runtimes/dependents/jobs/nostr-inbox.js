import { wrapEvent } from 'nostr-tools/nip17'
import { generateSecretKey, getPublicKey } from 'nostr-tools/pure'
import { readInbox } from '../inbox.js'
import { secretKey } from '../inputs.js'

/** One job is one message, from the next of twenty senders. */
export function prepare() {
  const recipient = { publicKey: getPublicKey(secretKey) }
  const wraps = Array.from({ length: 20 }, () =>
    JSON.stringify(wrapEvent(generateSecretKey(), recipient, 'hello')),
  )
  let serial = 0
  return () => readInbox([JSON.parse(wraps[serial++ % wraps.length])], secretKey)[0].content
}
