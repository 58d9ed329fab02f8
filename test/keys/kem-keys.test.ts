import { fileURLToPath } from 'node:url'
import { buildSync } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { allKems } from '../../src/crypto/kem/all.js'
import { p256 } from '../../src/entries/index.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { hybridCases, kemCases, mlKemCases } from './kem-support.js'
import { der, errorOf, expectRefusal, hex, nodePair } from './support.js'

const everything = [...allCurves, ...allKems]
const flipped = (data, index) => data.with(index, data.at(index) ^ 4)

describe.each(kemCases)('$name', ({ kem, name, key, publicPart, jwk, publicJwk }) => {
  test('JWKs are read and written', () => {
    expect(importKey(everything, JSON.stringify(jwk))).toStrictEqual(key)
    expect(importKey(kem, { ...jwk, pub: undefined })).toStrictEqual(key)
    expect(importKey(kem, jwk, { type: 'public' })).toStrictEqual(publicPart)
    expect(importKey(kem, publicJwk)).toStrictEqual(publicPart)
    expect(exportKey({ curve: kem, seed: key.seed }, 'jwk-secret')).toStrictEqual(jwk)
    expect(exportKey(publicPart, 'jwk-public')).toStrictEqual(publicJwk)
  })

  test('raw keys are told apart by length', () => {
    expect(importKey(kem, hex(key.seed), { type: 'secret' })).toStrictEqual(key)
    expect(importKey(kem, key.publicKey)).toStrictEqual(publicPart)
    expect(importKey(kem, key.secretKey, { type: 'secret' }).publicKey).toEqual(key.publicKey)
    expectRefusal(() => importKey(everything, key.publicKey), 'curve-needed')
    expectRefusal(() => importKey(kem, key.seed, { type: 'public' }), 'wrong-length', /public key/)
    expectRefusal(() => importKey(kem, key.seed.subarray(1), { pad: true }), 'wrong-length', name)
    expectRefusal(() => importKey(kem, key.seed, { form: 'compact' }), 'invalid-option')
  })

  test('damage and wrong calls are named', () => {
    const unreduced = key.publicKey.slice().fill(0xff, 0, 2)
    const { code } = errorOf(() => kem.encapsulate(unreduced))
    expectRefusal(() => importKey(kem, unreduced), code)
    expectRefusal(
      () => exportKey({ ...key, seed: flipped(key.seed, 0) }, 'jwk-secret'),
      'key-mismatch',
    )
    const other = Buffer.from(kem.keygen().publicKey).toString('base64url')
    expectRefusal(() => importKey(kem, { ...jwk, pub: other }), 'key-mismatch')
    expectRefusal(() => importKey(kem, { ...jwk, priv: 'AAAA' }), 'wrong-length', /seed/)
    expectRefusal(() => importKey(kem, publicJwk, { type: 'secret' }), 'no-secret-key')
    expectRefusal(() => importKey(p256, jwk), 'wrong-curve', `for ${name}, not for P-256`)
    expectRefusal(() => importKey(kem, nodePair(p256).pem), 'wrong-curve', `not for ${name}`)
    expectRefusal(() => exportKey(key, 'sec1'), 'unsupported-format')
  })
})

describe.each(mlKemCases)('the files of $name', ({ kem, key, publicPart, files, pkcs8 }) => {
  const { seed, ...seedless } = key

  test('are read in every form', () => {
    expect(importKey(everything, files.spki)).toStrictEqual(publicPart)
    expect(importKey(everything, files.seed)).toStrictEqual(key)
    expect(importKey(everything, files.both)).toStrictEqual(key)
    expect(importKey(everything, files.expanded)).toStrictEqual(seedless)
    const segments = [seed.subarray(0, 9), seed.subarray(9)].map((part) => der('04', hex(part)))
    expect(importKey(kem, pkcs8('a080', ...segments, '0000'))).toStrictEqual(key)
    const pems = [seedless, key].map((each) => exportKey(each, 'pkcs8-pem'))
    expect(importKey(kem, exportKey(key, 'spki-pem') + pems.join(''))).toStrictEqual(key)
  })

  test('are written with the seed alone, if there is one', () => {
    expect(exportKey(key, 'spki')).toEqual(files.spki)
    expect(exportKey(key, 'pkcs8')).toEqual(files.seed)
    expect(exportKey(seedless, 'pkcs8')).toEqual(files.expanded)
    expectRefusal(() => exportKey(seedless, 'jwk-secret'), 'no-seed', /PKCS #8/)
  })

  test('are refused when their parts disagree, or they are cut', () => {
    // The last bytes are z, which only the comparison with the seed covers.
    expectRefusal(() => importKey(kem, flipped(files.both, -1)), 'key-mismatch', /seed/)
    expectRefusal(
      () => importKey(kem, flipped(files.expanded, 100)),
      'malformed-key',
      /secret half/,
    )
    const { code } = errorOf(() =>
      kem.decapsulate(new Uint8Array(kem.lengths.cipherText), flipped(key.secretKey, -40)),
    )
    expectRefusal(() => importKey(kem, flipped(files.expanded, -40)), code)
    expectRefusal(() => importKey(kem, pkcs8('11'.repeat(63))), 'malformed-key', /three forms/)
    for (const length of [kem.lengths.seed, kem.lengths.publicKey, kem.lengths.secretKey]) {
      expectRefusal(() => importKey(kem, files.both.subarray(0, length)), 'truncated-key')
    }
  })
})

test.each(hybridCases)('$name has a seed for a secret key, and no DER', ({ kem, key, jwk }) => {
  expect(exportKey({ curve: kem, ...kem.keygen(key.seed) }, 'jwk-secret')).toStrictEqual(jwk)
  for (const format of ['spki', 'pkcs8-pem']) {
    expectRefusal(() => exportKey(key, format), 'unsupported-format', /Use a JWK/)
  }
})

test("X-Wing's files with the identifier of its draft are read", () => {
  const { key, publicPart } = hybridCases.find(({ name }) => name === 'MLKEM768-X25519')
  const algorithm = der('30', der('06', '2b0601040183e62d81c87a'))
  expect(
    importKey(everything, der('30', '020100', algorithm, der('04', hex(key.seed)))),
  ).toStrictEqual(key)
  expect(
    importKey(everything, der('30', algorithm, der('03', '00', hex(key.publicKey)))),
  ).toStrictEqual(publicPart)
})

test('a signature key is named', () => {
  const jwk = { kty: 'AKP', alg: 'ML-DSA-65', pub: 'AAAA' }
  const spki = der('30', der('30', der('06', '608648016503040312')), '030100')
  for (const input of [jwk, spki]) {
    expectRefusal(() => importKey(everything, input), 'unsupported-algorithm', /ML-DSA-65/)
  }
})

test('the entry reaches no wasm, and no code of any KEM', () => {
  const entryPoints = [fileURLToPath(new URL('../../src/entries/keys.ts', import.meta.url))]
  const { metafile } = buildSync({ entryPoints, bundle: true, write: false, metafile: true })
  const sources = Object.keys(metafile.inputs)
  expect(sources).toContain('src/catalog/kems.ts')
  expect(sources.filter((source) => /generated\/|crypto\/kem\//.test(source))).toEqual([])
})
