import { runInNewContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import { weierstrassCurves } from '../../src/catalog/prime-curves.js'
import { p256, setBackend, x25519 } from '../../src/entries/index.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy, toBytes, toHex } from '../support/bytes.js'
import { primeCurves } from './curves.js'

describe.each(primeCurves)('$name refuses', ({ name, curve, noble }) => {
  const { n, field } = weierstrassCurves.find((record) => record.name === name)
  const size = curve.lengths.secretKey
  const secretKey = toBytes(n / 3n, size)
  const good = curve.getPublicKey(toBytes(n / 5n, size), false)
  const expected = curve.deriveSecret(secretKey, good)
  const [x, y] = [good.subarray(1, 1 + size), good.subarray(1 + size)]
  const p = toBytes(field.p, size)
  const rootless = Array.from({ length: 20 }, (_, i) =>
    Uint8Array.of(2, ...toBytes(BigInt(i), size)),
  ).find((key) => !(noble ?? curve).utils.isValidPublicKey(key))

  function expectRefusal(secret, key, code, message) {
    for (const call of [curve.deriveSecret, curve.getSharedSecret]) {
      const error = thrownBy(() => call(secret, key))
      expect(error).toBeInstanceOf(code === 'wrong-type' ? TypeError : RangeError)
      expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
      expect(error.message).not.toContain(toHex(secretKey).slice(8, 24))
    }
    if (noble) expect(() => noble.getSharedSecret(secret, key)).toThrow()
    expect(curve.deriveSecret(secretKey, good)).toEqual(expected)
  }

  test.each([
    ['a point off the curve', Uint8Array.of(4, ...x, ...x), 'not-on-curve', /not on the curve/],
    ['(0, 0)', Uint8Array.of(4, ...new Uint8Array(2 * size)), 'not-on-curve', /not on the curve/],
    ['an x with no y', rootless, 'not-on-curve', /not on the curve/],
    ['x = p', Uint8Array.of(4, ...p, ...y), 'out-of-range', /out of range/],
    ['y = p', Uint8Array.of(4, ...x, ...p), 'out-of-range', /out of range/],
    ['a compressed x = p', Uint8Array.of(3, ...p), 'out-of-range', /out of range/],
    ['infinity', Uint8Array.of(0), 'point-at-infinity', /infinity/],
    ['a hybrid prefix', Uint8Array.of(6, ...x, ...y), 'wrong-prefix', /begin with 04/],
    ['04 on a short key', Uint8Array.of(4, ...x), 'wrong-prefix', /02 or 03/],
    ['x alone', x, 'wrong-length', /form: 'compact'/],
    ['x and y with no prefix', good.subarray(1), 'wrong-length', /byte 04/],
    ['no bytes', new Uint8Array(), 'wrong-length', /not 0/],
    ['hex', toHex(good), 'wrong-type', /not string.*Decode/],
    ['an array', [...good], 'wrong-type', /not Array/],
    ['a DataView', new DataView(good.buffer), 'wrong-type', /not DataView/],
    ['clamped bytes', Uint8ClampedArray.from(good), 'wrong-type', /Uint8ClampedArray/],
    ['undefined', undefined, 'wrong-type', /not undefined/],
  ])('%s as a public key', (_, key, code, message) => {
    expectRefusal(secretKey, key, code, message)
    expect(curve.utils.isValidPublicKey(key)).toBe(false)
    expect(thrownBy(() => curve.convertPublicKey(key, 'compact')).code).toBe(code)
  })

  test.each([
    ['0', toBytes(0n, size), 'invalid-secret-key', /out of range/],
    ['n', toBytes(n, size), 'invalid-secret-key', /out of range/],
    ['all ones', new Uint8Array(size).fill(255), 'invalid-secret-key', /out of range/],
    ['a short key', secretKey.subarray(1), 'wrong-length', /must be \d+ bytes/],
    ['a public key', good, 'wrong-length', /first argument/],
    ['hex', toHex(secretKey), 'wrong-type', /not string/],
    ['a bigint', 5n, 'wrong-type', /not bigint/],
  ])('%s as a secret key', (_, key, code, message) => {
    expectRefusal(key, good, code, message)
    expect(curve.utils.isValidSecretKey(key)).toBe(false)
    expect(thrownBy(() => curve.getPublicKey(key)).code).toBe(code)
    expect(thrownBy(() => curve.deriveSecrets(key, [])).code).toBe(code)
  })
})

test('options, flags and lists of the wrong kind are refused', () => {
  const { secretKey, publicKey } = p256.keygen()
  const calls = [
    [() => [secretKey].map(p256.getPublicKey), 'wrong-type'],
    [() => p256.getSharedSecret(secretKey, publicKey, 'yes'), 'wrong-type'],
    [() => p256.deriveSecret(secretKey, publicKey, 'compact'), 'wrong-type'],
    [() => p256.deriveSecret(secretKey, publicKey, { cofactor: 1 }), 'wrong-type'],
    [() => p256.deriveSecret(secretKey, publicKey, { form: 'collapsed' }), 'invalid-option'],
    [() => p256.deriveSecret(secretKey, publicKey, { form: 'compact' }), 'wrong-length'],
    [() => p256.convertPublicKey(publicKey, 'collapsed'), 'invalid-option'],
    [() => p256.deriveSecrets(secretKey, publicKey), 'wrong-type'],
    [() => p256.deriveSecrets(secretKey, [publicKey, 'ab']), 'wrong-type'],
    [() => p256.keygen(secretKey), 'wrong-length'],
    [() => x25519.deriveSecret(secretKey, publicKey), 'wrong-length'],
    [() => x25519.deriveSecret(secretKey, secretKey, { form: 'compact' }), 'invalid-option'],
    [() => x25519.getPublicKey('00'), 'wrong-type'],
    [() => setBackend('scalar'), 'invalid-option'],
  ]
  expect(calls.map(([call]) => thrownBy(call).code)).toEqual(calls.map(([, code]) => code))
})

test('isValidPublicKey holds a key to the form that is asked for', () => {
  const { secretKey } = p256.keygen()
  for (const form of [true, false]) {
    const key = p256.getPublicKey(secretKey, form)
    const verdicts = [undefined, form, !form].map((flag) => p256.utils.isValidPublicKey(key, flag))
    expect(verdicts).toEqual([true, true, false])
  }
})

test('a shared x of zero is a valid secret', () => {
  const zero = Uint8Array.of(2, ...new Uint8Array(32))
  expect(p256.deriveSecret(toBytes(1n, 32), zero)).toEqual(new Uint8Array(32))
})

describe.each(allCurves)('$name', (curve) => {
  const { keygen, deriveSecret, deriveSecrets } = curve
  const [alice, bob] = [keygen(), keygen()]
  const expected = deriveSecret(bob.secretKey, alice.publicKey)

  test.each([
    ['Buffers', (bytes) => Buffer.from(bytes)],
    ['views into larger buffers', (bytes) => Uint8Array.of(9, 9, ...bytes, 9).subarray(2, -1)],
    ["another realm's bytes", (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes })],
    [
      'shared memory',
      (bytes) => Object.assign(new Uint8Array(new SharedArrayBuffer(bytes.length)), bytes),
    ],
  ])('accepts %s, and leaves them as they were', (_, wrap) => {
    const [secretKey, publicKey] = [wrap(alice.secretKey), wrap(bob.publicKey)]
    expect(deriveSecret(secretKey, publicKey)).toEqual(expected)
    expect(deriveSecrets(secretKey, [publicKey])).toEqual([expected])
    expect([secretKey, publicKey].map(toHex)).toEqual([alice.secretKey, bob.publicKey].map(toHex))
  })

  test('is frozen, and returns copies with buffers of their own', () => {
    expect([curve, curve.utils, curve.lengths].every(Object.isFrozen)).toBe(true)
    const [batched] = deriveSecrets(alice.secretKey, [bob.publicKey])
    for (const result of [alice.secretKey, alice.publicKey, expected, batched]) {
      expect(result.buffer.byteLength).toBe(result.length)
    }
    expect(alice.secretKey).not.toEqual(bob.secretKey)
  })
})
