/**
 * JSON Web Keys: RFC 7518 for kty "EC" (RFC 8812 adds secp256k1), RFC 8037 for "OKP", and "AKP" as
 * WebCrypto writes a KEM's keys.
 */

import { findKemName, type KemName } from '../../catalog/kems.js'
import { type CurveName, curveNames, findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { fromBase64, toBase64Url } from '../common/spelling.js'
import { type Chooser, type Part, pointOf } from './parts.js'
import {
  checkInputLength,
  malformed,
  onlyPublic,
  otherAlgorithm,
  quoted,
  truncated,
  unknownCurve,
} from './refusals.js'
import { isKemName, type Scheme, type SchemeName } from './schemes.js'
import type { Jwk, KemJwk, Key } from './types.js'

type Members = Readonly<Record<string, unknown>>

const keyTypeOf = ({ kind }: CurveName): Jwk['kty'] => (kind === 'montgomery' ? 'OKP' : 'EC')

/** As with PEM, text before and after the key is ignored. */
export function parseJwk(text: string): Members {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
  } catch {
    // The parser's own error would quote the text, and with it the secret.
    throw text.includes('}') ? malformed('it is not valid JSON') : truncated('its JSON ends early')
  }
}

/** The key itself, or the only one of a JWK Set. */
function soleKey(jwk: Members): Members {
  if (!Array.isArray(jwk.keys)) return jwk
  if (jwk.keys.length === 1) return Object(jwk.keys[0])
  const code = jwk.keys.length === 0 ? 'not-a-key' : 'several-keys'
  throw codedError(code, `This JWK Set holds ${jwk.keys.length} keys. Give exactly one.`)
}

function checkKeyType({ kty, ciphertext }: Members): void {
  if (ciphertext !== undefined) {
    const message = 'The key is encrypted, as a JWE. Decrypt it first, with a JOSE library.'
    throw codedError('encrypted-key', message)
  }
  if (kty === undefined) throw codedError('not-a-key', 'This is not a JWK: it has no "kty".')
  if (kty === 'RSA') throw otherAlgorithm('an RSA')
  if (kty === 'oct') throw otherAlgorithm('a symmetric')
  if (kty !== 'EC' && kty !== 'OKP' && kty !== 'AKP') {
    const message = `The JWK's "kty" must be "AKP", "EC" or "OKP", not ${quoted(kty)}.`
    throw codedError('unsupported-algorithm', message)
  }
}

function curveNameOf({ kty, crv }: Members): CurveName {
  if (typeof crv !== 'string') throw malformed('the JWK has no "crv"')
  if (/^Ed(25519|448)$/.test(crv)) throw otherAlgorithm(`an ${crv}`)
  const name = curveNames.find(({ jwk }) => jwk === crv) ?? findCurveName(crv)
  if (!name) throw unknownCurve(quoted(crv))
  if (kty !== keyTypeOf(name)) throw malformed(`"kty" must be "${keyTypeOf(name)}" on ${name.name}`)
  return name
}

function bytesOf(jwk: Members, member: string): Uint8Array | undefined {
  const value = jwk[member]
  if (value === undefined || value === null) return undefined
  if (typeof value === 'string') checkInputLength(value.length)
  const bytes = typeof value === 'string' && fromBase64(value)
  if (!bytes) throw malformed(`the JWK's "${member}" is not base64url`)
  return bytes
}

/** A secret that is short is forgiven only where its public key then checks it. */
function readCurveJwk(jwk: Members, choose: Chooser, pad: boolean): Part {
  const name = curveNameOf(jwk)
  const curve = choose(name)
  const x = bytesOf(jwk, 'x')
  const secretKey = bytesOf(jwk, 'd')
  if (!x && !secretKey) throw malformed('the JWK has neither "x" nor "d"')
  if (name.kind === 'montgomery') return { name, secretKey, publicKey: x }

  const y = bytesOf(jwk, 'y')
  if (x && y) return { name, secretKey, publicKey: pointOf(curve, x, y) }
  if (x || y) throw malformed(`the JWK has no "${x ? 'y' : 'x'}"`)
  if (secretKey && secretKey.length < curve.lengths.secretKey && !pad) {
    throw truncated('its "d" is too short. If that only lost leading zeros, pass { pad: true }')
  }
  return { name, secretKey }
}

function readKemJwk(jwk: Members): Part {
  if (typeof jwk.alg !== 'string') throw malformed('the JWK has no "alg"')
  // JOSE names a key that wraps others by both algorithms, as in ML-KEM-768+A192KW.
  const name = findKemName(jwk.alg.replace(/\+A\d{3}KW$/, ''))
  if (!name) throw otherAlgorithm(`an unknown kind (${quoted(jwk.alg)}) of`)
  const [publicKey, seed] = [bytesOf(jwk, 'pub'), bytesOf(jwk, 'priv')]
  if (!publicKey && !seed) throw malformed('the JWK has neither "pub" nor "priv"')
  return { name, seed, publicKey }
}

export function readJwk(input: Members, choose: Chooser, pad: boolean): Part {
  const jwk = soleKey(input)
  checkKeyType(jwk)
  return jwk.kty === 'AKP' ? readKemJwk(jwk) : readCurveJwk(jwk, choose, pad)
}

function writeCurveJwk(name: CurveName, { curve, publicKey, secretKey }: Key<Scheme>): Jwk {
  if (!name.jwk) {
    const message = `${name.name} has no registered JWK name. Use PEM or DER.`
    throw codedError('unsupported-format', message)
  }
  const kty = keyTypeOf(name)
  const yStart = 1 + curve.lengths.secretKey
  const point =
    kty === 'OKP'
      ? { x: toBase64Url(publicKey) }
      : {
          x: toBase64Url(publicKey.subarray(1, yStart)),
          y: toBase64Url(publicKey.subarray(yStart)),
        }
  return { kty, crv: name.jwk, ...point, ...(secretKey && { d: toBase64Url(secretKey) }) }
}

function writeKemJwk({ name }: KemName, { publicKey, secretKey, seed }: Key<Scheme>): KemJwk {
  if (secretKey && !seed) {
    const cause = `A JWK holds the seed of an ${name} key, which an expanded key does not give back.`
    throw codedError('no-seed', `${cause} Pass the seed that keygen gave, or use PKCS #8.`)
  }
  const secret = seed && { priv: toBase64Url(seed) }
  return { kty: 'AKP', alg: name, pub: toBase64Url(publicKey), ...secret }
}

const writeJwk = (name: SchemeName, key: Key<Scheme>): Jwk | KemJwk =>
  isKemName(name) ? writeKemJwk(name, key) : writeCurveJwk(name, key)

export const writePublicJwk = (name: SchemeName, { curve, publicKey }: Key<Scheme>): Jwk | KemJwk =>
  writeJwk(name, { curve, publicKey })

export function writeSecretJwk(name: SchemeName, key: Key<Scheme>): Jwk | KemJwk {
  if (!key.secretKey) throw onlyPublic('jwk-public')
  return writeJwk(name, key)
}
