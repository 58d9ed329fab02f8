import { finalizeEvent, verifyEvent } from 'nostr-tools/pure'
import { secretKey } from '../inputs.js'

export function prepare() {
  const event = finalizeEvent({ kind: 1, created_at: 1, tags: [], content: 'hello' }, secretKey)
  // nostr-tools remembers its verdict on the event's own object.
  const json = JSON.stringify(event)
  return () => verifyEvent(JSON.parse(json))
}
