/** `curvewatt/schnorr` against BIP-340's vectors and noble. */
import { schnorr as noble } from '@noble/curves/secp256k1.js'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { CHUNK_BYTES, SUM_CAPACITY } from '../../src/crypto/sign/layout.js'
import { verifier } from '../../src/crypto/sign/verifier.js'
import {
  LONGEST_SEARCHED_SUM,
  SMALLEST_SUM,
  schnorrVerdicts,
} from '../../src/crypto/sign/verify-abi.js'
import { schnorr } from '../../src/entries/schnorr.js'
import { fromHex, thrownBy, toBigInt, toHex } from '../support/bytes.js'
import { referenceJson } from '../support/optional.js'
import { backends, useBackend } from '../support/wasm.js'
import { bytes32, concat, n, p, range, seeded, withBitFlipped } from './support.js'

const vectors = referenceJson('vectors/bips.json')?.bip340

afterEach(() => vi.unstubAllGlobals())

function signed(label, secretKey = seeded(`key ${label}`), message = seeded(label)) {
  const signature = schnorr.sign(message, secretKey, seeded(`aux ${label}`))
  return { signature, message, publicKey: schnorr.getPublicKey(secretKey) }
}

const verify = ({ signature, message, publicKey }) => schnorr.verify(signature, message, publicKey)

/** Adds to the s of a signature. */
function shifted(entry, amount) {
  const s = (toBigInt(entry.signature.subarray(32)) + amount + n) % n
  return { ...entry, signature: concat(entry.signature.subarray(0, 32), bytes32(s)) }
}

const honest = range(SUM_CAPACITY + 1).map((i) => signed(i))

/** What findInvalid says of each entry. verifyMany must agree with it. */
function verdictsOf(entries) {
  const invalid = schnorr.findInvalid(entries)
  expect(invalid).toEqual(invalid.toSorted((a, b) => a - b))
  expect(schnorr.verifyMany(entries)).toBe(invalid.length === 0)
  return entries.map((_, index) => !invalid.includes(index))
}

describe('signing', () => {
  test.skipIf(!vectors)('gives the signatures of BIP-340', () => {
    const signable = vectors.filter(({ secretKey }) => secretKey)
    expect(signable).toHaveLength(8)
    for (const { secretKey, publicKey, aux, message, signature } of signable) {
      expect(toHex(schnorr.getPublicKey(fromHex(secretKey)))).toBe(publicKey)
      expect(toHex(schnorr.sign(fromHex(message), fromHex(secretKey), fromHex(aux)))).toBe(
        signature,
      )
    }
  })

  test('agrees with noble on keys at both ends of the range, and on seeded ones', () => {
    const keys = [
      ...[1n, 2n, n >> 1n, n - 2n, n - 1n].map(bytes32),
      ...range(20).map((i) => seeded(i)),
    ]
    for (const [i, key] of keys.entries()) {
      const inputs = [seeded(`message ${i}`), key, seeded(`aux ${i}`)]
      expect(schnorr.sign(...inputs)).toEqual(noble.sign(...inputs))
      expect(schnorr.getPublicKey(key)).toEqual(noble.getPublicKey(key))
    }
  })

  test('agrees with noble on lengths around the ends of blocks and chunks', () => {
    const around = [56, 64, 128, CHUNK_BYTES, 2 * CHUNK_BYTES].flatMap((at) => [at - 1, at, at + 1])
    for (const length of [0, 1, ...around, 300_000]) {
      const entry = signed('long', seeded('key'), seeded('long', length))
      expect(entry.signature).toEqual(noble.sign(entry.message, seeded('key'), seeded('aux long')))
      expect(verify(entry)).toBe(true)
    }
  })

  test("makes noble's keys from a seed, and has its lengths", () => {
    for (const seed of [seeded('seed', 48), new Uint8Array(48), new Uint8Array(48).fill(255)]) {
      expect(schnorr.keygen(seed)).toEqual(noble.keygen(seed))
      expect(schnorr.utils.randomSecretKey(seed)).toEqual(noble.utils.randomSecretKey(seed))
    }
    expect(schnorr.lengths).toEqual(noble.lengths)
  })

  test('draws fresh keys and auxiliary randomness by default', () => {
    const [{ secretKey, publicKey }, message] = [schnorr.keygen(), seeded('message')]
    const signatures = range(2).map(() => schnorr.sign(message, secretKey))
    expect(signatures[0]).not.toEqual(signatures[1])
    expect(signatures.every((each) => noble.verify(each, message, publicKey))).toBe(true)
    expect(schnorr.keygen().secretKey).not.toEqual(secretKey)
  })
})

describe.each(backends)('verifying on %s', (backend) => {
  beforeEach(() => useBackend(backend))

  test('runs that build', () => {
    expect('relaxed_is_sound' in verifier().exports).toBe(backend === 'relaxed-simd')
  })

  test.skipIf(!vectors)('gives the verdicts of BIP-340, alone and together', () => {
    const entries = vectors.map(({ signature, message, publicKey }) => ({
      signature: fromHex(signature),
      message: fromHex(message),
      publicKey: fromHex(publicKey),
    }))
    const expected = vectors.map(({ valid }) => valid)
    expect(entries.map(verify)).toEqual(expected)
    expect(verdictsOf(entries)).toEqual(expected)
    for (const [i, entry] of entries.entries()) {
      const verdicts = verdictsOf([...honest.slice(0, SMALLEST_SUM), entry])
      expect(verdicts).toEqual([...Array(SMALLEST_SUM).fill(true), expected[i]])
    }
  })

  test('refuses a change to any bit', () => {
    const [entry] = honest
    const changed = Object.entries(entry).flatMap(([name, bytes]) =>
      range(8 * bytes.length).map((bit) => ({ ...entry, [name]: withBitFlipped(bytes, bit) })),
    )
    expect(changed.filter(verify)).toEqual([])
    expect(verdictsOf([...changed, entry])).toEqual([...changed.map(() => false), true])
  })

  test('accepts keys that are small multiples of G, whose additions may meet equal points', () => {
    const entries = range(40).map((i) => signed(i, bytes32(BigInt(1 + (i % 4)))))
    expect(entries.every(verify)).toBe(true)
    expect(verdictsOf(entries)).not.toContain(false)
  })

  const sizes = [
    0,
    1,
    SMALLEST_SUM - 1,
    SMALLEST_SUM,
    LONGEST_SEARCHED_SUM + 1,
    SUM_CAPACITY,
    honest.length,
  ]
  test.each(sizes)('findInvalid names the bad ones among %i', (size) => {
    for (const isBad of [() => false, () => true, (i) => i === 0, (i) => i === size - 1]) {
      const entries = range(size).map((i) => (isBad(i) ? shifted(honest[i], 1n) : honest[i]))
      expect(verdictsOf(entries)).toEqual(range(size).map((i) => !isBad(i)))
    }
  })

  test('findInvalid wastes few sums on forgeries, and takes them up again afterwards', () => {
    const real = verifier()
    const calls = { sums: 0, singles: 0 }
    const counting = (kind, call) => (argument) => {
      calls[kind]++
      return call(argument)
    }
    const exports = {
      ...real.exports,
      schnorr_verify: counting('singles', real.exports.schnorr_verify),
      schnorr_verify_sum: counting('sums', real.exports.schnorr_verify_sum),
    }
    const count = (isBad) => {
      Object.assign(calls, { sums: 0, singles: 0 })
      const entries = range(500).map((i) => (isBad(i) ? shifted(honest[i], 1n) : honest[i]))
      const verdicts = schnorrVerdicts({ ...real, exports }, entries, seeded('weights'))
      expect(verdicts).toEqual(range(500).map((i) => !isBad(i)))
      return calls
    }
    expect(count(() => false).singles).toBe(0)
    expect(count(() => true).sums).toBe(1)
    expect(count((i) => i === 250).singles).toBeLessThanOrEqual(LONGEST_SEARCHED_SUM)
    expect(count((i) => i < 100).singles).toBeLessThan(110)
  })

  test('verifyMany takes one key, and one entry, many times', () => {
    expect(verdictsOf(range(30).map((i) => signed(i, seeded('one'))))).not.toContain(false)
    expect(verdictsOf(Array(30).fill(honest[0]))).not.toContain(false)
  })

  test('errors that cancel in a plain sum do not pass, even with known randomness', () => {
    vi.stubGlobal('crypto', { getRandomValues: (bytes) => bytes.fill(7) })
    for (const first of [0, 1, 2]) {
      const errors = { [first]: 5n, [first + 1]: -5n }
      const entries = range(8).map((i) => shifted(honest[i], errors[i] ?? 0n))
      expect(verdictsOf(entries)).toEqual(range(8).map((i) => !errors[i]))
    }
  })

  test('a malformed entry is false, and spoils no other', () => {
    const [good] = honest
    const [r, s] = [good.signature.subarray(0, 32), good.signature.subarray(32)]
    const gone = new Uint8Array(32)
    structuredClone(gone, { transfer: [gone.buffer] })
    const malformed = [
      ...[null, undefined, 5, {}],
      ...[
        { signature: good.signature.subarray(1) },
        { signature: toHex(good.signature) },
        { signature: concat(bytes32(p), s) },
        { signature: concat(r, bytes32(n)) },
        { signature: new Uint8Array(64) },
        { message: [...good.message] },
        { message: gone },
        { publicKey: concat(Uint8Array.of(2), good.publicKey) },
        { publicKey: bytes32(5n) },
        { publicKey: bytes32(p + 1n) },
      ].map((change) => ({ ...good, ...change })),
    ]
    expect(verdictsOf(malformed.flatMap((entry, i) => [entry, honest[i]]))).toEqual(
      malformed.flatMap(() => [false, true]),
    )
    expect(verdictsOf(malformed)).toEqual(malformed.map(() => false))
  })
})

test('a public key may be an ArrayBuffer', () => {
  const { signature, message, publicKey } = honest[0]
  const { buffer } = Uint8Array.from(publicKey)
  expect(schnorr.verify(signature, message, buffer)).toBe(true)
  expect(verdictsOf([{ signature, message, publicKey: buffer }])).toEqual([true])
})

test('bad arguments get errors that name them', () => {
  const [{ signature, message, publicKey }, key] = [honest[0], seeded('key')]
  const gone = new Uint8Array(32)
  structuredClone(gone, { transfer: [gone.buffer] })
  for (const [call, code, words] of [
    [() => schnorr.sign('hello', key), 'wrong-type', 'The message'],
    [() => schnorr.sign(gone, key), 'wrong-length', 'transferred'],
    [() => schnorr.sign(message, key.subarray(1)), 'wrong-length', 'The secret key'],
    [() => schnorr.sign(message, key, null), 'wrong-type', 'auxRand'],
    [() => schnorr.sign(message, key, new Uint8Array(16)), 'wrong-length', 'auxRand'],
    [() => schnorr.sign(message, bytes32(0n)), 'invalid-secret-key', 'out of range'],
    [() => schnorr.sign(message, bytes32(n)), 'invalid-secret-key', 'out of range'],
    [() => schnorr.getPublicKey(bytes32(n)), 'invalid-secret-key', 'out of range'],
    [() => schnorr.keygen(key), 'wrong-length', 'The seed'],
    [() => schnorr.verify(message, signature, publicKey), 'wrong-length', 'The signature'],
    [() => schnorr.verify(signature, message, seeded('', 33)), 'wrong-length', 'x-only'],
    [() => schnorr.verifyMany(honest[0]), 'wrong-type', 'an array'],
  ]) {
    expect(thrownBy(call)).toMatchObject({ code, message: expect.stringContaining(words) })
  }
})

test('text for a message, and a compressed key, get their remedies', () => {
  const { secretKey, publicKey } = schnorr.keygen()
  expect(() => schnorr.sign('hi', secretKey)).toThrow('TextEncoder')
  const compressed = Uint8Array.of(2, ...publicKey)
  expect(() => schnorr.verify(new Uint8Array(64), publicKey, compressed)).toThrow(
    'without its first byte',
  )
})
