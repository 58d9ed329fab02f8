/** With its defaults, no call gives a key away, loses one or passes a forgery. */
import { createECDH as nodeEcdh } from 'node:crypto'
import { ml_kem768 as nobleKem } from '@noble/post-quantum/ml-kem.js'
import { afterEach, expect, test, vi } from 'vitest'
import { allKems } from '../../src/crypto/kem/all.js'
import { createECDH } from '../../src/entries/create-ecdh.js'
import { p256, secp256k1, x25519 } from '../../src/entries/index.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { ml_kem768 } from '../../src/entries/ml-kem.js'
import { secp256k1 as points } from '../../src/entries/points.js'
import { createPool } from '../../src/entries/pool.js'
import { schnorr } from '../../src/entries/schnorr.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { expectRefusal, hex } from '../keys/support.js'

afterEach(() => vi.unstubAllGlobals())

const { secretKey, publicKey } = secp256k1.keygen()

test.each([...allCurves, ...allKems])(
  'raw bytes are never guessed to be a secret of $name',
  (scheme) => {
    const pair = scheme.keygen()
    const raw = pair.seed ?? pair.secretKey
    for (const input of [raw, hex(raw)]) {
      expectRefusal(() => importKey(scheme, input), 'type-needed', /type: 'secret'/)
      expectRefusal(() => importKey(scheme, input, { pad: true }), 'type-needed')
      expect(importKey(scheme, input, { type: 'secret' }).secretKey).toEqual(pair.secretKey)
    }
  },
)

test("a key's hex is not taken for the bytes of a longer key", () => {
  const file = Buffer.from(hex(secretKey))
  expectRefusal(() => importKey(ml_kem768, file, { type: 'secret' }), 'ambiguous-key', /string/)
})

test('a secret is not written unencrypted for a caller who gave a passphrase', () => {
  const write = () => exportKey({ curve: secp256k1, secretKey }, 'pkcs8-pem', { passphrase: 'x' })
  expectRefusal(write, 'invalid-option', /"passphrase"/)
})

test('a JWK holds a secret only when its format says so', () => {
  const key = { curve: secp256k1, secretKey, publicKey }
  expectRefusal(() => exportKey(key, 'jwk'), 'invalid-option', /'jwk-public' or 'jwk-secret'/)
  expect(Object.keys(exportKey(key, 'jwk-public'))).toEqual(['kty', 'crv', 'x', 'y'])
  expect(exportKey(key, 'jwk-secret').d).toBe(Buffer.from(secretKey).toString('base64url'))
  const misnamed = { curve: secp256k1, publicKey, privateKey: secretKey }
  expectRefusal(() => exportKey(misnamed, 'jwk-secret'), 'no-secret-key', /jwk-public/)
  const seedless = { curve: ml_kem768, secretKey: ml_kem768.keygen().secretKey }
  expect(Object.keys(exportKey(seedless, 'jwk-public'))).toEqual(['kty', 'alg', 'pub'])
})

test("ML-KEM's keygen gives its seed, as a copy", () => {
  const { seed, ...keys } = ml_kem768.keygen()
  expect(keys).toEqual(nobleKem.keygen(seed))
  const given = Buffer.from(seed)
  const again = ml_kem768.keygen(given)
  given.fill(0)
  expect(again.seed).toEqual(seed)
})

test("ML-KEM's getPublicKey refuses a key that fails the hash check", () => {
  for (const place of [1152, 2335, 2336, 2367]) {
    const damaged = ml_kem768.keygen().secretKey
    damaged[place] ^= 1
    expectRefusal(() => ml_kem768.getPublicKey(damaged), 'invalid-secret-key', /hash check/)
  }
})

test('verifyMany is false for a forgery', () => {
  const message = Uint8Array.of(1)
  const signature = schnorr.sign(message, secretKey)
  const good = { signature, message, publicKey: publicKey.subarray(1) }
  const forged = { ...good, message: Uint8Array.of(2) }
  expect(schnorr.verifyMany([good, good])).toBe(true)
  expect(schnorr.verifyMany([good, forged])).toBe(false)
  expect(schnorr.findInvalid([forged, good, forged])).toEqual([0, 2])
})

test("a batch's mark for an invalid key is no point", () => {
  const [invalid] = secp256k1.deriveSecrets(secretKey, [new Uint8Array(33)])
  const calls = [
    () => points.add(publicKey, invalid),
    () => points.sum([publicKey, invalid]),
    () => points.negate(invalid),
    () => points.multiply(invalid, secretKey),
    () => points.addTweak(invalid, secretKey),
    () => points.addTweaks(invalid, [secretKey]),
  ]
  for (const call of calls) expectRefusal(call, 'wrong-type', /is null/)
})

test('a compact peer gives no whole point', async () => {
  const x = publicKey.subarray(1)
  const options = { form: 'compact', output: 'compressed' }
  const prepared = secp256k1.prepare(x, { form: 'compact' })
  const calls = [
    () => secp256k1.deriveSecret(secretKey, x, options),
    () => secp256k1.deriveSecrets(secretKey, [x], options),
    () => secp256k1.prepare(x, options),
    () => prepared.deriveSecret(secretKey, { output: 'uncompressed' }),
    () => prepared.deriveSecrets([secretKey], { output: 'compressed' }),
  ]
  for (const call of calls) expectRefusal(call, 'invalid-option', /convertPublicKey/)
  const pooled = createPool().deriveSecrets(secp256k1, secretKey, [x], options)
  await expect(pooled).rejects.toThrow('convertPublicKey')
  expect(prepared.deriveSecret(secretKey)).toEqual(secp256k1.deriveSecret(secretKey, publicKey))
})

test('an unknown option is refused, with the names that the call takes', async () => {
  const stray = { compressed: true }
  const calls = [
    [() => secp256k1.deriveSecret(secretKey, publicKey, stray), 'form, cofactor, output'],
    [() => secp256k1.deriveSecrets(secretKey, [], stray), 'form, cofactor, output'],
    [() => x25519.deriveSecret(secretKey, secretKey, stray), 'form, cofactor, output'],
    [() => secp256k1.prepare(publicKey).deriveSecret(secretKey, stray), 'cofactor, output'],
    [() => secp256k1.convertPublicKey(publicKey, 'compressed', stray), 'form'],
    [() => points.negate(publicKey, stray), 'form, output'],
    [() => importKey(secp256k1, publicKey, stray), 'type, pad, form'],
    [() => createPool(stray), 'workers, workerUrl'],
  ]
  for (const [call, names] of calls) {
    expectRefusal(call, 'invalid-option', `no option "compressed". This call takes ${names}.`)
  }
  const pooled = createPool().deriveSecrets(secp256k1, secretKey, [], stray)
  await expect(pooled).rejects.toThrow('output, signal, onProgress.')
})

test('a list or a count past its limit is refused before any work', () => {
  const tooLong = new Array(1_000_001)
  const calls = [
    () => schnorr.verifyMany(tooLong),
    () => schnorr.findInvalid(tooLong),
    () => p256.deriveSecrets(secretKey, tooLong),
    () => points.sum(tooLong),
  ]
  for (const call of calls) expectRefusal(call, 'too-many', /at most 1000000/)
  expectRefusal(() => x25519.keygenMany(100_001), 'invalid-option', /100000/)
})

test('where no worker can be started, the pool says so', async () => {
  // As in a service worker: Trusted Types exist, and the Worker class and Node's modules do not.
  vi.stubGlobal('trustedTypes', {})
  const builtIns = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined)
  const pooled = createPool().deriveSecrets(secp256k1, secretKey, [publicKey])
  await expect(pooled.finally(() => builtIns.mockRestore())).rejects.toThrow('service worker')
})

test.each([
  ['p192', 'prime192v1'],
  ['secp192r1', 'prime192v1'],
  ['p256', 'prime256v1'],
  ['secp256r1', 'prime256v1'],
  ['p384', 'secp384r1'],
  ['p521', 'secp521r1'],
])("createECDH takes create-ecdh's name %s", (name, nodeName) => {
  const [ours, theirs] = [createECDH(name), nodeEcdh(nodeName)]
  const [ourKey, theirKey] = [ours.generateKeys(), theirs.generateKeys()]
  expect(ours.computeSecret(theirKey)).toEqual(theirs.computeSecret(ourKey))
})
