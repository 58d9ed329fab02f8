import { finalizeEvent, getPublicKey, nip04, nip44, verifyEvent } from 'nostr-tools'

// Every start of a WebAssembly module from here on is the overlay's.
let starts = 0
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    starts++
    return new target(...args)
  },
})

const [alice, bob] = [1, 2].map((byte) => new Uint8Array(32).fill(byte))
const key = nip44.getConversationKey(alice, getPublicKey(bob))
const event = finalizeEvent({ kind: 1, created_at: 0, tags: [], content: '' }, alice)
const results = {
  nip44: nip44.encrypt('hello', key, new Uint8Array(32)),
  nip04: nip04.decrypt(bob, getPublicKey(alice), nip04.encrypt(alice, getPublicKey(bob), 'hello')),
  signs: verifyEvent(JSON.parse(JSON.stringify(event))),
}
console.log(JSON.stringify({ results, usedWasm: starts > 0 }))
