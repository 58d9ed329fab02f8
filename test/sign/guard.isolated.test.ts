/** Signing leaves nothing of a secret, and no caller can bring the modules to a wrong answer. */
import { schnorr as noble } from '@noble/curves/secp256k1.js'
import { afterEach, expect, test, vi } from 'vitest'
import { CHUNK_BYTES } from '../../src/crypto/sign/layout.js'
import { SMALLEST_SUM } from '../../src/crypto/sign/verify-abi.js'
import { schnorr } from '../../src/entries/schnorr.js'
import * as ecc from '../../src/entries/tiny-secp256k1.js'
import { thrownBy } from '../support/bytes.js'
import { climbFromOverflow, timeOut } from '../support/interruptions.js'
import { watchModules } from '../support/memories.js'
import { range, seeded } from './support.js'

afterEach(() => vi.unstubAllGlobals().restoreAllMocks())

const { sign, verifyMany, findInvalid } = schnorr
const [key, hash, aux] = ['key', 'hash', 'aux'].map((label) => seeded(label))
const signature = noble.sign(hash, key, aux)
const entry = { signature, message: hash, publicKey: noble.getPublicKey(key) }
const verifying = watchModules(() => schnorr.verifyMany([entry]))
const signing = watchModules(() => [schnorr.keygen(), ecc.pointFromScalar(key)])

test.each(
  Object.entries({
    keygen: () => schnorr.keygen(),
    getPublicKey: (secret) => schnorr.getPublicKey(secret),
    'Schnorr signing': (secret) => schnorr.sign(hash, secret),
    'a secret message': (secret) => schnorr.sign(seeded(secret, CHUNK_BYTES + 9), key),
    'a key out of range': (secret) => thrownBy(() => schnorr.sign(hash, secret.fill(255, 0, 20))),
    'ECDSA signing': (secret) => ecc.signRecoverable(hash, secret, secret),
    privateSub: (secret) => ecc.privateSub(key, secret),
  }),
)('%s leaves the same memory whatever the secret', (_, call) => {
  const [first, second] = ['first', 'second'].map((label) => {
    call(seeded(label))
    return Buffer.concat([signing.snapshot(), verifying.snapshot()])
  })
  expect(first.equals(second)).toBe(true)
})

test('the next call wipes what an interrupted signature left', () => {
  schnorr.sign(hash, key)
  const clean = signing.snapshot()
  const wasCaught = () => {
    timeOut(() => schnorr.sign(hash, key, aux))
    return signing.holds(key)
  }
  expect(range(50).some(wasCaught)).toBe(true)
  schnorr.getPublicKey(aux)
  expect(signing.snapshot().equals(clean)).toBe(true)
})

test.each(
  Object.entries({
    'Schnorr signing': () => sign(hash, key, aux),
    'ECDSA signing': () => ecc.sign(hash, key),
    verifyMany: () => verifyMany([...Array(5).fill(entry), { ...entry, message: aux }]),
    'a good verifyMany': () => verifyMany(Array(20).fill(entry)),
    findInvalid: () => findInvalid([...Array(5).fill(entry), { ...entry, message: aux }]),
    recovery: () => ecc.recover(hash, signature, 0),
  }),
)('%s works after timeouts and stack overflows', (_, call) => {
  const expected = call()
  for (let i = 0; i < 12; i++) timeOut(call)
  expect(call()).toEqual(expected)
  const { result, overflows, others } = climbFromOverflow(call)
  expect(overflows).toBeGreaterThan(3)
  expect([result, others, call()]).toEqual([expected, [], expected])
})

test('a message that changes between its two hashes is signed as it first was', () => {
  const message = seeded('long', 3 * CHUNK_BYTES)
  const expected = noble.sign(message, key, aux)
  const { set } = Uint8Array.prototype
  vi.spyOn(Uint8Array.prototype, 'set').mockImplementation(function (source, at) {
    set.call(this, source, at)
    message[0]++
  })
  expect(schnorr.sign(message, key, aux)).toEqual(expected)
})

test("no getter or method of the caller's runs inside a call", () => {
  class Meddling extends Uint8Array {
    subarray() {
      throw new Error('subarray was called')
    }
  }
  const message = Meddling.from(seeded('long', 2 * CHUNK_BYTES))
  const long = { ...entry, message, signature: schnorr.sign(message, key, aux) }
  const nested = {
    ...entry,
    get message() {
      expect(schnorr.verify(signature, aux, entry.publicKey)).toBe(false)
      return hash
    },
  }
  expect(schnorr.verifyMany([entry, long, nested, entry])).toBe(true)
  expect(thrownBy(() => schnorr.sign(hash, new Proxy(key, {}))).code).toBe('wrong-type')
})

test('each verifyMany gives the module fresh randomness for its weights', () => {
  const draws = vi.spyOn(crypto, 'getRandomValues')
  for (const round of range(2)) {
    schnorr.verifyMany(Array(SMALLEST_SUM).fill(entry))
    expect(verifying.holds(draws.mock.calls[round][0])).toBe(true)
  }
})

test('what needs randomness refuses a getRandomValues that does nothing', () => {
  vi.stubGlobal('crypto', { getRandomValues() {} })
  const calls = [schnorr.keygen, () => schnorr.sign(hash, key), () => schnorr.verifyMany([entry])]
  for (const call of calls) expect(thrownBy(call).code).toBe('no-randomness')
})
