import { createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { x25519 } from '../../src/entries/index.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { referenceJson } from '../support/optional.js'
import { bytes, cases, expectRefusal, hex, nodePair, openssl, opensslPath } from './support.js'

/** Node writes a JWK on just the curves that have a registered name. */
function hasJwk(curve) {
  try {
    return Boolean(nodePair(curve).publicKey.export({ format: 'jwk' }))
  } catch {
    return false
  }
}

describe.each(cases)('$name', ({ curve, name, namedCurve }) => {
  test('reads what node:crypto writes, and writes the same bytes', () => {
    const pair = nodePair(curve)
    for (const type of ['spki', 'pkcs8', ...(namedCurve ? ['sec1'] : [])]) {
      const [object, key] =
        type === 'spki' ? [pair.publicKey, pair.publicPart] : [pair.privateKey, pair.key]
      const binary = object.export({ type, format: 'der' })
      const pem = object.export({ type, format: 'pem' })
      expect(importKey(allCurves, binary)).toStrictEqual(key)
      expect(importKey(curve, pem)).toStrictEqual(key)
      expect(hex(exportKey(pair.key, type))).toBe(hex(binary))
      expect(exportKey(pair.key, `${type}-pem`)).toBe(pem)
    }
  })

  test(hasJwk(curve) ? 'agrees with node:crypto on JWKs' : 'has no JWK', () => {
    const { key, publicPart, privateKey, publicKey } = nodePair(curve)
    if (!hasJwk(curve)) {
      return expectRefusal(
        () => exportKey(key, 'jwk-secret'),
        'unsupported-format',
        /no registered JWK/,
      )
    }
    const jwk = privateKey.export({ format: 'jwk' })
    expect(exportKey(key, 'jwk-secret')).toStrictEqual(jwk)
    expect(exportKey(publicPart, 'jwk-public')).toStrictEqual(publicKey.export({ format: 'jwk' }))
    expect(importKey(allCurves, jwk)).toStrictEqual(key)
    expect(importKey(curve, JSON.stringify(jwk))).toStrictEqual(key)
    expect(importKey(curve, publicKey.export({ format: 'jwk' }))).toStrictEqual(publicPart)
  })

  test('exports what keygen gives, leading zeros included, for node:crypto to use', () => {
    const secretKey = new Uint8Array(curve.lengths.secretKey).fill(7, 3)
    const peer = curve.keygen()
    const privateKey = createPrivateKey(exportKey({ curve, secretKey }, 'pkcs8-pem'))
    const publicKey = createPublicKey(exportKey({ curve, ...peer }, 'spki-pem'))
    expect(hex(diffieHellman({ privateKey, publicKey }))).toBe(
      hex(curve.deriveSecret(secretKey, peer.publicKey)),
    )
    expect(hex(exportKey({ curve, secretKey }, 'pkcs8'))).toBe(
      hex(privateKey.export({ type: 'pkcs8', format: 'der' })),
    )
  })

  test.runIf(opensslPath)('round-trips with openssl', () => {
    const made = openssl(
      namedCurve ? `ecparam -genkey -name ${namedCurve}` : `genpkey -algorithm ${name}`,
    )
    const key = importKey(allCurves, made)
    expect(key.curve).toBe(curve)
    expect(exportKey(key, 'pkcs8-pem')).toBe(String(openssl('pkey', made)))
    expect(exportKey(key, 'spki-pem')).toBe(String(openssl('pkey -pubout', made)))
    const binary = openssl('pkey -inform DER -outform DER', exportKey(key, 'pkcs8'))
    expect(importKey(curve, binary)).toStrictEqual(key)
  })
})

const wpt = referenceJson('vectors/webcrypto-wpt.json')

describe.runIf(wpt)('the Web Platform Tests', () => {
  test.each(wpt?.keys ?? [])('every form of the $curve key is the same key', (vector) => {
    const key = importKey(allCurves, bytes(vector.pkcs8))
    expect(key.curve.name).toBe(vector.curve)
    expect(hex(key.secretKey)).toBe(hex(Buffer.from(vector.jwk.d, 'base64url')))
    expect(importKey(allCurves, vector.jwk)).toStrictEqual(key)
    for (const form of ['spki', 'raw', 'spkiCompressed', 'rawCompressed']) {
      if (!vector[form]) continue
      const { publicKey } = importKey(key.curve, bytes(vector[form]), { type: 'public' })
      expect(hex(publicKey)).toBe(vector.raw)
    }
    expect(hex(exportKey(key, 'pkcs8'))).toBe(vector.pkcs8)
    expect(hex(exportKey(key, 'spki'))).toBe(vector.spki)
    expect(exportKey(key, 'jwk-secret')).toStrictEqual(vector.jwk)
  })

  test.each(wpt?.derive ?? [])('the $curve keys derive the published bits', (vector) => {
    const { curve, secretKey } = importKey(allCurves, bytes(vector.pkcs8))
    const { publicKey } = importKey(curve, bytes(vector.peerSpki))
    expect(hex(curve.deriveSecret(secretKey, publicKey))).toBe(vector.bits)
  })

  test.each(wpt?.x25519SmallOrder ?? [])('the exchange refuses the X25519 key $label', (vector) => {
    const { publicKey } = importKey(x25519, bytes(vector.spki))
    expectRefusal(() => x25519.deriveSecret(x25519.keygen().secretKey, publicKey), 'low-order')
  })
})
