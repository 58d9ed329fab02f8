/** `output`, ArrayBuffers, `prepare` and `keygenMany`, on every curve of the catalog. */
import { createECDH, createHash } from 'node:crypto'
import { runInNewContext } from 'node:vm'
import { x448 as nobleX448 } from '@noble/curves/ed448.js'
import { x25519 as nobleX25519 } from '@noble/curves/ed25519.js'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { findCurveName } from '../../src/catalog/names.js'
import {
  BATCH_CAPACITY,
  SMALLEST_BATCH,
  SMALLEST_FIXED_BATCH,
} from '../../src/crypto/common/layout.js'
import { p256, x25519 } from '../../src/entries/index.js'
import { createPool } from '../../src/entries/pool.js'
import { x448 } from '../../src/entries/x448.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { fromHex, thrownBy, toHex } from '../support/bytes.js'
import { climbFromOverflow, timeOut } from '../support/interruptions.js'
import { thinned } from '../support/sweeps.js'
import { availableBackends, backends, useBackend } from '../support/wasm.js'

const noise = (label, length) =>
  new Uint8Array(createHash('shake256', { outputLength: length }).update(label).digest())
const secretsOf = (curve, count) =>
  Array.from({ length: count }, (_, i) =>
    curve.utils.randomSecretKey(noise(`secret ${i}`, curve.lengths.seed)),
  )
const nobles = { X25519: nobleX25519, X448: nobleX448 }

function openssl({ name }, secretKey) {
  const ecdh = createECDH(findCurveName(name).aliases.find((alias) => alias !== 'k256') ?? name)
  ecdh.setPrivateKey(secretKey)
  return ecdh
}

const pool = createPool({ workers: 1 })
afterAll(() => pool.close())

describe.each(backends)('on %s', (backend) => {
  beforeAll(() => useBackend(backend))
  afterAll(() => useBackend('auto'))

  describe.each(thinned(allCurves, 3))('$name', (curve) => {
    const noble = nobles[curve.name]
    const secrets = secretsOf(curve, SMALLEST_FIXED_BATCH + 1)
    const [secretKey, peerSecret] = secrets
    const peer = curve.getPublicKey(peerSecret)
    const invalid = noble ? new Uint8Array(peer.length) : peer.slice().fill(255, 1)
    const expectedSecret = (key) =>
      toHex(noble ? noble.getSharedSecret(key, peer) : openssl(curve, key).computeSecret(peer))

    test('a prepared key gives what another library gives', () => {
      const bytes = peer.slice()
      const { deriveSecret, deriveSecrets } = curve.prepare(bytes)
      bytes.fill(0)
      const expected = secrets.map(expectedSecret)
      expect(toHex(deriveSecret(secretKey))).toBe(expected[0])
      for (const count of [0, 3, secrets.length]) {
        expect(deriveSecrets(secrets.slice(0, count)).map(toHex)).toEqual(expected.slice(0, count))
      }
    })

    test('prepare refuses what deriveSecret refuses', () => {
      for (const key of [invalid, peer.subarray(2), toHex(peer)]) {
        const { code, message } = thrownBy(() => curve.deriveSecret(secretKey, key))
        expect(thrownBy(() => curve.prepare(key))).toMatchObject({ code, message })
      }
    })

    test('keygenMany gives distinct pairs that belong together', () => {
      const pairs = [0, 2, SMALLEST_FIXED_BATCH + 1].flatMap((count) => curve.keygenMany(count))
      expect(new Set(pairs.map((pair) => toHex(pair.secretKey))).size).toBe(
        SMALLEST_FIXED_BATCH + 3,
      )
      for (const pair of pairs) {
        const expected = noble
          ? toHex(noble.getPublicKey(pair.secretKey))
          : openssl(curve, pair.secretKey).getPublicKey('hex', 'compressed')
        expect(toHex(pair.publicKey)).toBe(expected)
        expect(pair.secretKey.buffer.byteLength).toBe(curve.lengths.secretKey)
      }
    })

    test('a public key may be an ArrayBuffer', async () => {
      const { buffer } = peer
      const expected = curve.deriveSecret(secretKey, peer)
      expect(curve.deriveSecret(secretKey, buffer)).toEqual(expected)
      expect(curve.deriveSecrets(secretKey, [buffer, new ArrayBuffer(3)])).toEqual([expected, null])
      expect(curve.prepare(buffer).deriveSecret(secretKey)).toEqual(expected)
      expect(curve.getSharedSecret(secretKey, buffer)).toEqual(
        curve.getSharedSecret(secretKey, peer),
      )
      if (noble) return
      expect(curve.utils.isValidPublicKey(buffer)).toBe(true)
      expect(curve.convertPublicKey(buffer, 'compressed')).toEqual(peer)
    })

    test.skipIf(noble).each(['x', 'compressed', 'uncompressed'])('output %s', async (output) => {
      const whole = curve.getSharedSecret(secretKey, peer, output !== 'uncompressed')
      const expected = output === 'x' ? whole.slice(1) : whole
      expect(toHex(whole.subarray(1, 1 + secretKey.length))).toBe(expectedSecret(secretKey))
      const options = { output }
      expect(curve.deriveSecret(secretKey, peer, options)).toEqual(expected)
      expect(curve.prepare(peer, options).deriveSecret(secretKey)).toEqual(expected)
      expect(curve.prepare(peer).deriveSecrets(secrets, options)).toEqual(
        secrets.map((key) => curve.deriveSecret(key, peer, options)),
      )

      const peers = [
        invalid,
        peer,
        peer.subarray(1),
        curve.getPublicKey(secrets[2], false),
        invalid,
      ]
      const row = [null, expected, null, curve.deriveSecret(secretKey, peers[3], options), null]
      const repeat = (list) =>
        Array(Math.ceil(SMALLEST_BATCH / 4) + 1)
          .fill(list)
          .flat()
      expect(curve.deriveSecrets(secretKey, peers, options)).toEqual(row)
      expect(curve.deriveSecrets(secretKey, repeat(peers), options)).toEqual(repeat(row))
      expect(await pool.deriveSecrets(curve, secretKey, peers, options)).toEqual(row)
    })

    test.runIf('multiplyCollapsed' in curve)(
      'the cofactor and the collapsed form carry over',
      () => {
        const options = { form: 'collapsed', cofactor: true, output: 'compressed' }
        const collapsed = curve.convertPublicKey(peer, 'collapsed')
        const expected = curve.deriveSecret(secretKey, peer, { ...options, form: undefined })
        expect(expected).not.toEqual(curve.getSharedSecret(secretKey, peer))
        expect(curve.prepare(collapsed, options).deriveSecret(secretKey)).toEqual(expected)
        expect(curve.deriveSecrets(secretKey, [collapsed], options)).toEqual([expected])
      },
    )
  })

  test.each([x25519, x448])('$name: any u, on the twist or not in the subgroup', (curve) => {
    const size = curve.lengths.publicKey
    const secrets = [new Uint8Array(size), new Uint8Array(size).fill(255), noise('k', size)]
    const small = (u) => Uint8Array.from({ length: size }, (_, i) => (i ? 0 : u))
    const peers = [2, 3, 4, 5, 9].map(small).concat(new Uint8Array(size).fill(255))
    for (let i = 0; i < 10; i++) peers.push(noise(`u ${i}`, size))
    for (const peer of peers) {
      const expected = secrets.map((key) => nobles[curve.name].getSharedSecret(key, peer))
      expect(curve.prepare(peer).deriveSecrets(secrets)).toEqual(expected)
    }
    expect(thrownBy(() => curve.prepare(small(1))).code).toBe('low-order')
  })

  test('a thousand prepared keys, used in turn', () => {
    const pairs = p256.keygenMany(1000)
    const prepared = pairs.map(({ publicKey }) => p256.prepare(publicKey))
    const [secretKey] = secretsOf(p256, 1)
    const expected = p256.deriveSecrets(
      secretKey,
      pairs.map(({ publicKey }) => publicKey),
    )
    expect(prepared.map((key) => key.deriveSecret(secretKey))).toEqual(expected)
  })
})

describe('a prepared key', () => {
  const secrets = secretsOf(p256, 3)
  const [secretKey] = secrets
  const peers = secrets.map((key) => p256.getPublicKey(key))
  const expected = peers.map((peer) => p256.deriveSecret(secretKey, peer))

  test('outlives a change of back end, a refused peer and calls that are cut short', () => {
    const keys = peers.map((peer) => p256.prepare(peer))
    const derived = () => keys.map((key) => key.deriveSecret(secretKey))
    for (const backend of availableBackends) {
      useBackend(backend)
      expect(derived()).toEqual(expected)
    }
    thrownBy(() => p256.prepare(peers[0].slice().fill(255, 1)))
    expect(derived()).toEqual(expected)
    for (let i = 0; i < 10; i++) {
      timeOut(() => p256.prepare(peers[0]))
      expect(keys[2].deriveSecret(secretKey)).toEqual(expected[2])
      timeOut(derived)
      expect(derived()).toEqual(expected)
    }
    expect(climbFromOverflow(derived)).toMatchObject({ result: expected, others: [] })
  })

  test('names the secret key that is invalid', () => {
    const key = p256.prepare(peers[0])
    const many = Array(BATCH_CAPACITY + 9).fill(secretKey)
    expect(thrownBy(() => key.deriveSecret(new Uint8Array(32))).code).toBe('invalid-secret-key')
    expect(thrownBy(() => key.deriveSecrets([...many, new Uint8Array(32)]))).toMatchObject({
      code: 'invalid-secret-key',
      message: expect.stringContaining(`index ${many.length}`),
    })
    expect(thrownBy(() => key.deriveSecrets([secretKey, peers[0]])).message).toMatch(/index 1/)
    expect(thrownBy(() => key.deriveSecrets(secretKey)).code).toBe('wrong-type')
  })

  test("refuses X25519's points of order 8", () => {
    const point = fromHex('e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800')
    expect(thrownBy(() => x25519.prepare(point)).code).toBe('low-order')
  })
})

test('options and counts that cannot be meant are refused', () => {
  const { secretKey, publicKey } = p256.keygen()
  const u = x25519.keygen().publicKey
  const codes = [
    () => p256.deriveSecret(secretKey, publicKey, { output: 'compact' }),
    () => p256.deriveSecrets(secretKey, [], { outputFormat: 'compressed' }),
    () => p256.prepare(publicKey).deriveSecret(secretKey, { ouput: 'compressed' }),
    () => x25519.deriveSecret(secretKey, u, { output: 'compressed' }),
    () => x25519.prepare(u).deriveSecrets([], { output: 'uncompressed' }),
    ...[-1, 1.5, Number.NaN, 1_000_001].map((count) => () => p256.keygenMany(count)),
  ].map((call) => thrownBy(call).code)
  expect(new Set(codes)).toEqual(new Set(['invalid-option']))
  expect(thrownBy(() => p256.keygenMany('3')).code).toBe('wrong-type')
})

test('only real ArrayBuffers are keys, from any realm, and never secret ones', () => {
  const { secretKey, publicKey } = p256.keygen()
  const foreign = runInNewContext('new ArrayBuffer(33)')
  new Uint8Array(foreign).set(publicKey)
  expect(p256.convertPublicKey(foreign, 'compressed')).toEqual(publicKey)
  const detached = publicKey.slice().buffer
  structuredClone(detached, { transfer: [detached] })
  expect(thrownBy(() => p256.deriveSecret(secretKey, detached)).code).toBe('wrong-length')
  for (const imitation of [new Proxy(foreign, {}), new DataView(foreign), { byteLength: 33 }]) {
    expect(thrownBy(() => p256.deriveSecret(secretKey, imitation)).code).toBe('wrong-type')
  }
  expect(thrownBy(() => p256.deriveSecret(secretKey.buffer, publicKey)).code).toBe('wrong-type')
})

test('keygenMany takes no key from bytes that the source left unfilled', () => {
  const fill = crypto.getRandomValues.bind(crypto)
  const source = vi
    .spyOn(crypto, 'getRandomValues')
    .mockImplementation((bytes) => fill(bytes.subarray(0, 64)))
  const keys = x25519.keygenMany(5).map(({ secretKey }) => toHex(secretKey))
  source.mockRestore()
  expect(new Set(keys).size).toBe(5)
})
