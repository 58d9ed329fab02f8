/** No call leaves a secret in linear memory, and a call that is cut short does not spoil the next. */
import { describe, expect, test } from 'vitest'
import { thrownBy } from '../support/bytes.js'
import { climbFromOverflow, timeOut } from '../support/interruptions.js'
import { watchModules } from '../support/memories.js'
import { flipped, kems, noise } from './support.js'

const watched = watchModules(() => {
  for (const kem of kems) kem.encapsulate(kem.keygen().publicKey)
})

describe.each(kems)('$name', (kem) => {
  const exchanges = ['first', 'second'].map((label) => {
    const seed = noise(label, kem.lengths.seed)
    const keys = kem.keygen(seed)
    return { seed, ...keys, ...kem.encapsulate(keys.publicKey) }
  })
  const calls = {
    keygen: ({ seed }) => kem.keygen(seed),
    encapsulate: ({ publicKey }) => kem.encapsulate(publicKey),
    decapsulate: ({ cipherText, secretKey }) => kem.decapsulate(cipherText, secretKey),
    'a rejection': ({ cipherText, secretKey }) =>
      kem.decapsulate(flipped(cipherText, 0), secretKey),
    'an invalid public key': ({ publicKey }) =>
      thrownBy(() => kem.encapsulate(publicKey.slice().fill(255, 0, 3))),
    ...(kem.prepare && {
      'a prepared key': ({ publicKey, cipherText, secretKey }) =>
        kem.prepare(publicKey).decapsulate(cipherText, secretKey),
      'a damaged secret key': ({ cipherText, secretKey }) =>
        thrownBy(() => kem.decapsulate(cipherText, secretKey.slice().fill(0, -64, -32))),
    }),
  }

  test.each(Object.entries(calls))('%s leaves the same memory for any secret', (_, call) => {
    const [first, second] = exchanges.map((exchange) => {
      call(exchange)
      return watched.snapshot()
    })
    expect(first.equals(second)).toBe(true)
  })

  test('the secret is in the memory that is watched, until the wipe', () => {
    const [exchange] = exchanges
    const seen = []
    const look = () => seen.push(watched.holds(exchange.sharedSecret))
    watched.beforeEachWipe(look, () => calls.decapsulate(exchange))
    expect([seen.at(-1), watched.holds(exchange.sharedSecret)]).toEqual([true, false])
  })

  test('works after timeouts and stack overflows, and wipes what they left', () => {
    const [exchange, other] = exchanges
    calls.decapsulate(other)
    const clean = watched.snapshot()
    for (let i = 0; i < 5; i++) timeOut(() => calls.decapsulate(exchange))
    const { result, others } = climbFromOverflow(() => calls.decapsulate(exchange))
    expect([result, others]).toEqual([exchange.sharedSecret, []])
    expect(calls.decapsulate(other)).toEqual(other.sharedSecret)
    expect(watched.snapshot().equals(clean)).toBe(true)
  })
})
