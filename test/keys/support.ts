import { execFileSync } from 'node:child_process'
import { createECDH, generateKeyPairSync } from 'node:crypto'
import { expect } from 'vitest'
import { allCurves } from '../../src/generated/all-curves.js'
import { programPath } from '../support/optional.js'

const opensslNames = {
  'P-192': 'prime192v1',
  'P-256': 'prime256v1',
  'P-384': 'secp384r1',
  'P-521': 'secp521r1',
  secp256k1: 'secp256k1',
  'B-163': 'sect163r2',
  'K-163': 'sect163k1',
  'B-233': 'sect233r1',
  'K-233': 'sect233k1',
  'B-283': 'sect283r1',
  'K-283': 'sect283k1',
}

/** `namedCurve` is OpenSSL's name, which X25519 does not have. */
export const cases = allCurves.map((curve) => ({
  curve,
  name: curve.name,
  namedCurve: opensslNames[curve.name],
}))
export const sec1Cases = cases.filter(({ namedCurve }) => namedCurve)

export const hex = (bytes) => Buffer.from(bytes).toString('hex')
export const bytes = (text) => new Uint8Array(Buffer.from(text, 'hex'))

/** A key pair from node:crypto: its key objects, and the raw keys that an import must give. */
export function nodePair(curve) {
  const namedCurve = opensslNames[curve.name]
  const pair = namedCurve
    ? generateKeyPairSync('ec', { namedCurve })
    : generateKeyPairSync('x25519')
  const size = curve.lengths.secretKey
  const spki = pair.publicKey.export({ type: 'spki', format: 'der' })
  const pkcs8 = pair.privateKey.export({ type: 'pkcs8', format: 'der' })
  let secret = pkcs8.subarray(-size)
  if (namedCurve) {
    const sec1 = pair.privateKey.export({ type: 'sec1', format: 'der' })
    const start = sec1.indexOf(Buffer.from('02010104', 'hex')) + 5
    secret = sec1.subarray(start, start + sec1[start - 1])
  }
  const publicKey = new Uint8Array(spki.subarray(-(curve.lengths.publicKeyUncompressed ?? size)))
  const secretKey = bytes(hex(secret).padStart(2 * size, '0'))
  return {
    ...pair,
    spki,
    pkcs8,
    pem: pair.privateKey.export({ type: 'pkcs8', format: 'pem' }) as string,
    publicPem: pair.publicKey.export({ type: 'spki', format: 'pem' }) as string,
    key: { curve, publicKey, secretKey },
    publicPart: { curve, publicKey },
  }
}

/** Node's ECDH object for a secret key. */
export function nodeEcdh(curve, secretKey) {
  const ecdh = createECDH(opensslNames[curve.name])
  ecdh.setPrivateKey(secretKey)
  return ecdh
}

export const opensslPath = programPath('openssl')

/** The output of an openssl command, whose words are split at spaces. */
export function openssl(command, input = undefined, ...paths) {
  return execFileSync(opensslPath, [...command.split(' '), ...paths], { input, stdio: 'pipe' })
}

/** A DER element from hex, written apart from the product's own encoder. */
export function der(tag, ...contents) {
  const content = contents.join('')
  const length = content.length / 2
  return tag + (length < 128 ? '' : '81') + length.toString(16).padStart(2, '0') + content
}

export function errorOf(action) {
  try {
    action()
  } catch (error) {
    return error
  }
  throw new Error('The call was expected to throw')
}

export function expectRefusal(action, code, message = /./) {
  expect(errorOf(action)).toMatchObject({ code, message: expect.stringMatching(message) })
}
