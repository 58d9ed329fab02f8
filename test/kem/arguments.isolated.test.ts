/** What the KEMs refuse, and what they do with the caller's arrays. */
import { afterEach, describe, expect, test, vi } from 'vitest'
import { kemNames } from '../../src/catalog/kems.js'
import { allKems } from '../../src/crypto/kem/all.js'
import { kemLoaders } from '../../src/crypto/kem/loaders.js'
import { thrownBy } from '../support/bytes.js'
import { flipped, hybrids, kems, levels, noise, withCoefficient } from './support.js'

afterEach(() => vi.restoreAllMocks())

function expectError(call, kind, code, message) {
  const error = thrownBy(call)
  expect(error).toBeInstanceOf(kind)
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
}

test('the catalog, the list and the loaders name the same KEMs', async () => {
  const names = kemNames.map(({ name }) => name)
  expect(allKems.map(({ name }) => name)).toEqual(names)
  expect(await Promise.all(names.map((name) => kemLoaders[name]()))).toEqual(allKems)
  expect(new Set(kems)).toEqual(new Set(allKems))
})

describe.each(kems)('$name', (kem) => {
  const { keygen, getPublicKey, encapsulate, decapsulate, lengths } = kem
  const seed = noise('seed', lengths.seed)
  const randomness = noise('randomness', lengths.msgRand)
  const { secretKey, publicKey } = keygen(seed)
  const { cipherText, sharedSecret } = encapsulate(publicKey, randomness)
  const uses = [
    ['seed', seed, keygen],
    ['secret key', secretKey, getPublicKey],
    ['public key', publicKey, (key) => encapsulate(key, randomness)],
    ['randomness', randomness, (bytes) => encapsulate(publicKey, bytes)],
    ['ciphertext', cipherText, (bytes) => decapsulate(bytes, secretKey)],
    ['secret key', secretKey, (key) => decapsulate(cipherText, key)],
  ]

  test.each(uses)('names a %s of the wrong type or length', (what, good, use) => {
    for (const bad of [null, 'ab', [...good], new Uint16Array(good), new Proxy(good, {})]) {
      expectError(
        () => use(bad),
        TypeError,
        'wrong-type',
        `${kem.name} ${what} must be a Uint8Array`,
      )
    }
    for (const length of [0, good.length - 1, good.length + 1]) {
      const message = `${kem.name} ${what} must be ${good.length} bytes long, not ${length}`
      expectError(() => use(new Uint8Array(length)), RangeError, 'wrong-length', message)
    }
  })

  test.each(uses)('takes a %s as a view, leaves it alone and gives copies', (_, good, use) => {
    const view = Buffer.concat([Buffer.alloc(3), good, Buffer.alloc(2)]).subarray(3, -2)
    const result = use(view)
    expect(result).toEqual(use(good))
    expect(view.equals(good)).toBe(true)
    for (const bytes of result instanceof Uint8Array ? [result] : Object.values(result)) {
      expect([bytes.constructor, bytes.buffer.byteLength]).toEqual([Uint8Array, bytes.length])
    }
  })

  test('takes a public key and a ciphertext as WebCrypto gives them', () => {
    expect(encapsulate(publicKey.buffer, randomness).cipherText).toEqual(cipherText)
    expect(decapsulate(cipherText.buffer, secretKey)).toEqual(sharedSecret)
  })

  test('draws fresh randomness, and erases it', () => {
    const draws = vi.spyOn(crypto, 'getRandomValues')
    const [first, second] = [keygen(), keygen()]
    const [one, other] = [encapsulate(first.publicKey), encapsulate(first.publicKey)]
    expect(first.publicKey).not.toEqual(second.publicKey)
    expect(one.sharedSecret).not.toEqual(other.sharedSecret)
    expect(decapsulate(one.cipherText, first.secretKey)).toEqual(one.sharedSecret)
    expect(draws.mock.calls.map(([bytes]) => bytes.some(Boolean))).toEqual(Array(4).fill(false))
  })

  test('refuses a source of randomness that does nothing', () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes)
    expect(thrownBy(keygen).code).toBe('no-randomness')
    expect(thrownBy(() => encapsulate(publicKey)).code).toBe('no-randomness')
  })

  test('names the modulus check', () => {
    const key = withCoefficient(publicKey, 5, 3329)
    expectError(() => encapsulate(key), Error, 'out-of-range', `${kem.name} public key .* modulus`)
  })

  test('is frozen', () => {
    expect([kem, lengths].map(Object.isFrozen)).toEqual([true, true])
  })
})

describe.each(levels)('$name', (kem) => {
  const { secretKey, publicKey } = kem.keygen(noise('seed', 64))
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey)
  const [hashEnd, keyStart] = [8 * (secretKey.length - 32) - 1, 8 * (publicKey.length - 32)]

  test('names the hash check, for damage to the public key or to its hash', () => {
    for (const bit of [keyStart, hashEnd - 256, hashEnd - 255, hashEnd]) {
      const damaged = flipped(secretKey, bit)
      expectError(
        () => kem.decapsulate(cipherText, damaged),
        Error,
        'invalid-secret-key',
        'hash check',
      )
    }
  })

  test('says what to do with a seed in the place of a secret key', () => {
    const call = () => kem.decapsulate(cipherText, noise('seed', 64))
    expectError(call, RangeError, 'wrong-length', /keygen\(seed\)/)
  })

  test('a prepared key takes no other secret key, and no damaged one', () => {
    const { decapsulate } = kem.prepare(publicKey)
    expectError(
      () => decapsulate(cipherText, kem.keygen().secretKey),
      Error,
      'key-mismatch',
      'belong',
    )
    expect(thrownBy(() => decapsulate(cipherText, flipped(secretKey, hashEnd))).code).toBe(
      'invalid-secret-key',
    )
  })

  test('prepared keys are independent of each other and of later changes, until cleaned', () => {
    const source = publicKey.slice()
    const [prepared, other] = [kem.prepare(source), kem.prepare(kem.keygen().publicKey)]
    source.fill(0)
    expect(prepared.publicKey).toEqual(publicKey)
    prepared.publicKey.fill(0)
    other.encapsulate()
    other.clean()
    other.clean()
    expect(prepared.decapsulate(cipherText, secretKey)).toEqual(sharedSecret)
    expectError(other.encapsulate, Error, 'key-cleaned', /after clean\(\)/)
    expectError(() => other.decapsulate(cipherText, secretKey), Error, 'key-cleaned', /clean/)
  })
})

describe.each(hybrids)('$name', (kem) => {
  const { secretKey, publicKey } = kem.keygen(noise('seed', 32))
  const { cipherText } = kem.encapsulate(publicKey)
  const isXWing = kem.name === 'MLKEM768-X25519'

  test('says whether an invalid point came in the public key or the ciphertext', () => {
    const spoil = (bytes) => bytes.slice().fill(0, -32)
    const code = isXWing ? 'low-order' : 'not-on-curve'
    expectError(
      () => kem.encapsulate(spoil(publicKey)),
      Error,
      code,
      'public key ends in an invalid',
    )
    expectError(
      () => kem.decapsulate(spoil(cipherText), secretKey),
      Error,
      code,
      'ciphertext ends in',
    )
  })

  test.skipIf(isXWing)('takes uncompressed points only', () => {
    const start = kem.name.endsWith('P256') ? -65 : -97
    for (const prefix of [0, 2, 3, 6, 7]) {
      const key = publicKey.slice().fill(prefix, start, start + 1)
      expect(thrownBy(() => kem.encapsulate(key)).message).toMatch('ends in an invalid point')
    }
  })

  test.skipIf(isXWing)('refuses randomness that holds no secret key', () => {
    const call = () => kem.encapsulate(publicKey, new Uint8Array(kem.lengths.msgRand))
    expectError(call, RangeError, 'invalid-secret-key', 'randomness gives no')
  })
})
