/** JSON Web Keys: RFC 7518 for kty "EC" (RFC 8812 adds secp256k1), RFC 8037 for "OKP". */
import { type CurveName, findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Curve } from '../exchange/types.js'
import { type Part, resized } from './parts.js'
import {
  checkInputLength,
  encrypted,
  malformed,
  otherAlgorithm,
  quoted,
  truncated,
  unknownCurve,
} from './refusals.js'
import { fromBase64, toBase64Url } from './text.js'
import type { Jwk, Key } from './types.js'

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

function curveNameOf({ kty, crv, ciphertext }: Members): CurveName {
  if (ciphertext !== undefined) throw encrypted()
  if (kty === undefined) throw codedError('not-a-key', 'This is not a JWK: it has no "kty".')
  if (kty === 'RSA') throw otherAlgorithm('an RSA')
  if (kty === 'oct') throw otherAlgorithm('a symmetric')
  if (kty !== 'EC' && kty !== 'OKP') {
    const message = `The JWK's "kty" must be "EC" or "OKP", not ${quoted(kty)}.`
    throw codedError('unsupported-algorithm', message)
  }
  if (typeof crv !== 'string') throw malformed('the JWK has no "crv"')
  if (/^(Ed25519|Ed448|X448)$/.test(crv)) throw otherAlgorithm(`an ${crv}`)
  const name = findCurveName(crv)
  if (!name) throw unknownCurve(quoted(crv))
  if (kty !== keyTypeOf(name)) throw malformed(`"kty" must be "${keyTypeOf(name)}" on ${name.name}`)
  return name
}

function bytesOf(jwk: Members, member: 'x' | 'y' | 'd'): Uint8Array | undefined {
  const value = jwk[member]
  if (value === undefined || value === null) return undefined
  if (typeof value === 'string') checkInputLength(value.length)
  const bytes = typeof value === 'string' && fromBase64(value)
  if (!bytes) throw malformed(`the JWK's "${member}" is not base64url`)
  return bytes
}

/**
 * Many libraries drop a number's leading zeros, or add one as a sign. That is forgiven wherever the
 * result gets checked: a point by the curve's equation, a secret by its public key.
 */
export function readJwk(input: Members, choose: (name: CurveName) => Curve, pad: boolean): Part[] {
  const jwk = soleKey(input)
  const curveName = curveNameOf(jwk)
  const size = choose(curveName).lengths.secretKey
  const x = bytesOf(jwk, 'x')
  const secretKey = bytesOf(jwk, 'd')
  if (!x && !secretKey) throw malformed('the JWK has neither "x" nor "d"')
  if (curveName.kind === 'montgomery') return [{ curveName, secretKey, publicKey: x }]

  const y = bytesOf(jwk, 'y')
  if (x && y) {
    const [fullX, fullY] = [resized(x, size), resized(y, size)]
    if (!fullX || !fullY)
      throw malformed(`the JWK's coordinates are too long for ${curveName.name}`)
    return [{ curveName, secretKey, publicKey: Uint8Array.of(4, ...fullX, ...fullY) }]
  }
  if (x || y) throw malformed(`the JWK has no "${x ? 'y' : 'x'}"`)
  if (secretKey && secretKey.length < size && !pad) {
    throw truncated('its "d" is too short. If that only lost leading zeros, pass { pad: true }')
  }
  return [{ curveName, secretKey }]
}

export function writeJwk(name: CurveName, { curve, publicKey, secretKey }: Key): Jwk {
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
