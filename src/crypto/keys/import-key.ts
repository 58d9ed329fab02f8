/** Recognises an input's format, and hands it to that format's reader. */
import { codedError } from '../../errors.js'
import { type Bytes, isBytes, typeName } from '../../runtime/bytes.js'
import { assertFlag } from '../exchange/arguments.js'
import type { Curve } from '../exchange/types.js'
import { allowedCurves, chooseCurve } from './curves.js'
import { parseJwk, readJwk } from './jwk.js'
import { checkedKey, isSec1Curve, type Part, resized } from './parts.js'
import { isPem, readPem } from './pem.js'
import { fitsRaw, readDigits, readRaw } from './raw.js'
import { opensAsDer, opensAsDerKey, readDer } from './read-der.js'
import { checkInputLength, parametersOnly } from './refusals.js'
import { asText, isKeyDocument, unescapeBreaks, unquote } from './text.js'
import type { ImportOptions, Key, KeyInput } from './types.js'

interface Request extends ImportOptions {
  readonly curves: readonly Curve[]
  readonly pad: boolean
}

const empty = (): Error => codedError('not-a-key', 'The input is empty: it holds no key.')

function readOptions(options: ImportOptions): Omit<Request, 'curves'> {
  if (typeName(options) !== 'Object') {
    const message = `The options must be an object, not ${typeName(options)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  const { type, pad = false, form } = options
  assertFlag(pad, 'options.pad')
  if (type !== undefined && type !== 'secret' && type !== 'public') {
    throw codedError('invalid-option', "options.type must be 'secret' or 'public'.", RangeError)
  }
  return { type, pad, form }
}

function readObject(jwk: object, { curves, pad }: Request): Part[] {
  return readJwk({ ...jwk }, (name) => chooseCurve(curves, [name]), pad)
}

function readText(input: string, request: Request): Part[] {
  const text = unquote(input)
  // JSON with no key type may still hold PEM in one of its strings.
  const isJwk = text.includes('"kty"') || (text.startsWith('{') && !isPem(text))
  if (isJwk) return readObject(parseJwk(text), request)
  const plain = unescapeBreaks(text).trim()
  if (plain === '') throw empty()
  return isPem(plain) ? readPem(plain) : readBytes(readDigits(plain, request.pad), request, true)
}

/**
 * Bytes that fit a raw key are one, whatever else they resemble, unless they begin unmistakably as
 * a key file, cut to that length. Bytes that were `spelled` in hex or base64 may hold PEM or a JWK,
 * as secret stores keep them, but no further hex or base64.
 */
function readBytes(bytes: Uint8Array, request: Request, spelled = false): Part[] {
  if (bytes.length === 0) throw empty()
  if (opensAsDerKey(bytes)) return readDer(bytes)
  const text = asText(bytes)
  if (text !== undefined && isKeyDocument(text)) return readText(text, request)
  const { curves, pad } = request
  if (!curves.some((curve) => fitsRaw(curve, bytes, pad))) {
    if (text !== undefined && !spelled) return readText(text, request)
    if (opensAsDer(bytes)) return readDer(bytes)
    if (curves.length > 1 && !curves.some((curve) => fitsRaw(curve, bytes, true))) {
      const message = 'The input is not a key: it is not PEM, DER or a JWK, and fits no raw key.'
      throw codedError('not-a-key', message)
    }
  }
  return readRaw(chooseCurve(curves, []), bytes, request)
}

function readInput(input: KeyInput, request: Request): Part[] {
  const type = typeName(input)
  const data = type === 'ArrayBuffer' ? new Uint8Array(input as ArrayBuffer) : input
  if (typeof data === 'string' || isBytes(data)) {
    checkInputLength(data.length)
    return typeof data === 'string' ? readText(data, request) : readBytes(data, request)
  }
  if (type === 'Object') return readObject(data, request)
  const remedy = /^(CryptoKey|KeyObject)$/.test(type) ? ' Export it first.' : ''
  const message = `The key must be text, bytes or a JWK object, not ${type}.${remedy}`
  throw codedError('wrong-type', message, TypeError)
}

/** The readers leave a secret number at the length that it came in. */
function withFullSecret(curve: Curve, part: Part): Part {
  if (!part.secretKey || !isSec1Curve(curve)) return part
  const secretKey = resized(part.secretKey, curve.lengths.secretKey)
  if (secretKey) return { ...part, secretKey }
  throw codedError('wrong-length', `The secret key is too long for ${curve.name}.`, RangeError)
}

/**
 * Reads and validates a key: PEM, DER, a JWK, or a raw key as bytes, hex or base64. `curve` is the
 * curve that it must be on, or an array of those allowed.
 */
export function importKey<Kind extends Curve>(
  curve: Kind | readonly Kind[],
  input: KeyInput,
  options: ImportOptions & { type: 'secret' },
): Key<Kind> & { secretKey: Bytes }
export function importKey<Kind extends Curve>(
  curve: Kind | readonly Kind[],
  input: KeyInput,
  options?: ImportOptions,
): Key<Kind>
export function importKey(
  curve: Curve | readonly Curve[],
  input: KeyInput,
  options: ImportOptions = {},
): Key {
  const request = { curves: allowedCurves(curve), ...readOptions(options) }
  const parts = readInput(input, request)
  if (!parts.some((part) => part.secretKey || part.publicKey)) throw parametersOnly()
  const chosen = chooseCurve(
    request.curves,
    parts.map((part) => part.curveName),
  )
  const key = checkedKey(
    chosen,
    parts.map((part) => withFullSecret(chosen, part)),
  )
  if (request.type === 'secret' && !key.secretKey) {
    throw codedError('no-secret-key', 'This is a public key, but a secret key is needed.')
  }
  return request.type === 'public' ? { curve: chosen, publicKey: key.publicKey } : key
}
