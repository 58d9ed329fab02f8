/** A damaged key file gives a sound key, the one that OpenSSL reads from it, or one of our errors. */
import { createPrivateKey, createPublicKey } from 'node:crypto'
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { oracleParty } from '../../scripts/evidence/exchanges.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import {
  edgeBytes,
  edited,
  holds,
  oracleSays,
  timeout,
  unlessRefused,
  withValuesReplaced,
} from './support.js'

const hex = (bytes) => Buffer.from(bytes).toString('hex')

/** Every curve, with a secret that is below any of their orders. */
const keys = allCurves.map((curve) => ({
  curve,
  secretKey: new Uint8Array(curve.lengths.secretKey).fill(3, 1),
}))
const files = (...formats) =>
  keys.flatMap((key) =>
    formats.flatMap((format) => unlessRefused(() => [exportKey(key, format)]) ?? []),
  )

const foreign = ['explicit.txt', 'java11-x25519.der', 'x25519-ber.der', 'cose.txt'].map((name) => {
  const file = readFileSync(new URL(`../keys/files/${name}`, import.meta.url))
  return name.endsWith('.txt') ? Buffer.from(String(file), 'base64') : file
})
const ders = [...files('spki', 'pkcs8', 'sec1').map((der) => Buffer.from(der)), ...foreign]
const jwks = files('jwk-public', 'jwk-secret')
const texts = [
  ...files('spki-pem', 'pkcs8-pem', 'sec1-pem'),
  ...jwks.map((jwk) => JSON.stringify(jwk)),
  ...ders.flatMap((der) => [der.toString('hex'), der.toString('base64')]),
]
const textPieces = fc.oneof(
  fc.constantFrom(...'\n\r\t\0 =-_+/"\'\\{}[]:,Aa0\uFEFF\uD800', '\\n', '0x', '-----', '-----END '),
  fc.string({ maxLength: 4 }),
)

/** The public key that OpenSSL finds in a file, if it reads it at all. */
function opensslReads(key) {
  const ways =
    typeof key === 'string'
      ? [() => createPublicKey(key)]
      : [
          () => createPublicKey({ key, format: 'der', type: 'spki' }),
          () => createPublicKey(createPrivateKey({ key, format: 'der', type: 'pkcs8' })),
          () => createPublicKey(createPrivateKey({ key, format: 'der', type: 'sec1' })),
        ]
  return ways.map(oracleSays).find(Boolean)
}

/** Returns whether the input was accepted. */
function isSoundOrRefused(input, curves = allCurves, options = {}) {
  const key = unlessRefused(() => importKey(curves, input, options))
  if (!key) return false
  const { curve, publicKey, secretKey } = key
  if (secretKey) expect(hex(publicKey)).toBe(hex(oracleParty(curve, secretKey).publicKey))
  const written = opensslReads(Buffer.from(exportKey(key, 'spki')))
  expect(written, 'a public key that OpenSSL accepts').toBeDefined()
  const original = (typeof input === 'string' || input instanceof Uint8Array) && opensslReads(input)
  if (original) expect(written.equals(original)).toBe(true)
  return true
}

describe('importKey', { timeout }, () => {
  test.each([
    ['DER', edited(ders, edgeBytes)],
    ['text', edited(texts, textPieces)],
    [
      'text as bytes',
      edited(
        texts.map((text) => Buffer.from(text)),
        edgeBytes,
      ),
    ],
    ['JWK objects', withValuesReplaced(jwks, fc.oneof(fc.jsonValue(), fc.base64String()))],
  ])('on edited %s', (_, inputs) => {
    const verdicts = new Set()
    holds(
      1000,
      fc.property(inputs, (input) => void verdicts.add(isSoundOrRefused(input))),
    )
    expect(verdicts.size).toBe(2)
  })

  test('on raw keys of any length, and on what is no key at all', () => {
    const bytes = fc.uint8Array({ minLength: 19, maxLength: 68, size: 'max' })
    const inputs = fc.oneof(bytes, bytes.map(hex), fc.anything({ withTypedArray: true }))
    const options = fc.record({
      type: fc.constantFrom(undefined, 'secret', 'public'),
      pad: fc.boolean(),
      form: fc.constantFrom(undefined, 'compact', 'collapsed'),
    })
    const verdicts = new Set()
    const property = fc.property(inputs, fc.constantFrom(...keys), options, (input, key, given) => {
      verdicts.add(isSoundOrRefused(input, key.curve, given))
    })
    holds(1000, property)
    expect(verdicts.size).toBe(2)
  })
})
