import { execFileSync } from 'node:child_process'
import { createECDH, generateKeyPairSync, getCurves } from 'node:crypto'
import { expect } from 'vitest'
import { findCurveName } from '../../src/catalog/names.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { programPath } from '../support/optional.js'

/** OpenSSL's name for a curve with SEC 1 keys. X25519 and X448 are algorithms of their own there. */
function namedCurveOf(curve) {
  const { name, aliases, kind } = findCurveName(curve.name)
  if (kind === 'montgomery') return undefined
  return [name, ...aliases].find((each) => getCurves().includes(each))
}

export const cases = allCurves.map((curve) => ({
  curve,
  name: curve.name,
  namedCurve: namedCurveOf(curve),
}))
export const montgomeryCases = cases.filter(({ namedCurve }) => !namedCurve)
export const sec1Cases = cases.filter(({ namedCurve }) => namedCurve)

export const hex = (bytes) => Buffer.from(bytes).toString('hex')
export const bytes = (text) => new Uint8Array(Buffer.from(text, 'hex'))

/** A key pair from node:crypto: its key objects, and the raw keys that an import must give. */
export function nodePair(curve) {
  const namedCurve = namedCurveOf(curve)
  const pair = namedCurve
    ? generateKeyPairSync('ec', { namedCurve })
    : generateKeyPairSync(curve.name.toLowerCase())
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
  const ecdh = createECDH(namedCurveOf(curve))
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
  const count = length < 128 ? '' : length < 256 ? '81' : '82'
  return tag + count + length.toString(16).padStart(length < 256 ? 2 : 4, '0') + content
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

/** What `runCli` gives. */
export const succeeded = (stdout) => ({ status: 0, stdout, stderr: '' })
export const failed = (status, cause) => ({
  status,
  stdout: '',
  stderr: expect.stringMatching(cause),
})
