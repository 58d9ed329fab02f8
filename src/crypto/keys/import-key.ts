/** Recognises an input's format, and hands it to that format's reader. */
import { codedError } from '../../errors.js'
import { assertFlag, assertOptions } from '../../options.js'
import { type Bytes, isBytes, typeName } from '../../runtime/bytes.js'
import { checkedKey } from './check-key.js'
import { opensAsCoseKey, parseCoseKey, readCoseKey } from './cose.js'
import { parseJwk, readJwk } from './jwk.js'
import { type Chooser, type Part, resized } from './parts.js'
import { isPem, readPem } from './pem.js'
import { fitsRaw, readDigits, readRaw, spelledBytes } from './raw.js'
import { opensAsDer, opensAsDerKey, readDer } from './read-der.js'
import { checkInputLength, parametersOnly } from './refusals.js'
import { allowedSchemes, chooseScheme, isSec1Curve, type Scheme } from './schemes.js'
import { asText, isKeyDocument, leavingNoMatch, unescapeBreaks, unquote } from './text.js'
import type { ImportOptions, Key, KeyInput } from './types.js'

interface Request extends ImportOptions {
  readonly schemes: readonly Scheme[]
  readonly choose: Chooser
  readonly pad: boolean
}

const empty = (): Error => codedError('not-a-key', 'The input is empty: it holds no key.')

function readRequest(schemes: readonly Scheme[], options: ImportOptions): Request {
  assertOptions(options, ['type', 'pad', 'form'])
  const { type, pad = false, form } = options
  assertFlag(pad, 'options.pad')
  if (type !== undefined && type !== 'secret' && type !== 'public') {
    throw codedError('invalid-option', "options.type must be 'secret' or 'public'.", RangeError)
  }
  return { schemes, choose: (name) => chooseScheme(schemes, [name]), type, pad, form }
}

function readObject(jwk: object, { choose, pad }: Request): Part[] {
  return [readJwk({ ...jwk }, choose, pad)]
}

function readText(input: string, request: Request): Part[] {
  const text = unquote(input)
  // JSON with no key type may still hold PEM in one of its strings.
  const isJwk = text.includes('"kty"') || (text.startsWith('{') && !isPem(text))
  if (isJwk) return readObject(parseJwk(text), request)
  const plain = unescapeBreaks(text).trim()
  if (plain === '') throw empty()
  if (isPem(plain)) return readPem(plain, request.choose)
  return readBytes(readDigits(plain, request.pad), request, 'digits')
}

/** An X25519 key file in base64, for one, is as long as a raw ML-KEM seed. */
function spellsKeyFile(text: string): boolean {
  const bytes = spelledBytes(text)
  return bytes !== null && (opensAsDerKey(bytes) || opensAsCoseKey(bytes))
}

/**
 * Bytes that fit a raw key are one, whatever else they resemble, unless they begin unmistakably as
 * a key file, cut to that length. Bytes that were spelled in hex or base64 may hold PEM or a JWK,
 * as secret stores keep them, but no further hex or base64.
 */
function readBytes(bytes: Uint8Array, request: Request, wrapping: 'binary' | 'digits'): Part[] {
  const { schemes, choose, pad } = request
  if (bytes.length === 0) throw empty()
  if (opensAsDerKey(bytes)) return readDer(bytes, wrapping, choose)
  if (opensAsCoseKey(bytes)) return [readCoseKey(bytes, choose)]
  const isRaw = schemes.some((scheme) => fitsRaw(scheme, bytes, pad))
  const text = asText(bytes)
  if (text !== undefined) {
    const isDigits = wrapping === 'binary' && (!isRaw || spellsKeyFile(text))
    if (isDigits || isKeyDocument(text)) return readText(text, request)
  }
  if (!isRaw) {
    if (opensAsDer(bytes)) return readDer(bytes, wrapping, choose)
    if (parseCoseKey(bytes)) return [readCoseKey(bytes, choose)]
    if (schemes.length > 1 && !schemes.some((scheme) => fitsRaw(scheme, bytes, true))) {
      const message = 'The input is not a key: it is not PEM, DER or a JWK, and fits no raw key.'
      throw codedError('not-a-key', message)
    }
  }
  return [readRaw(chooseScheme(schemes, []), bytes, request)]
}

function readInput(input: KeyInput, request: Request): Part[] {
  const type = typeName(input)
  const data = type === 'ArrayBuffer' ? new Uint8Array(input as ArrayBuffer) : input
  if (typeof data === 'string' || isBytes(data)) {
    checkInputLength(data.length)
    return typeof data === 'string' ? readText(data, request) : readBytes(data, request, 'binary')
  }
  if (type === 'Object') return readObject(data, request)
  const remedy = /^(CryptoKey|KeyObject)$/.test(type) ? ' Export it first.' : ''
  const message = `The key must be text, bytes or a JWK object, not ${type}.${remedy}`
  throw codedError('wrong-type', message, TypeError)
}

/** The readers leave a secret number at the length that it came in. */
function withFullSecret(curve: Scheme, part: Part): Part {
  if (!part.secretKey || !isSec1Curve(curve)) return part
  const secretKey = resized(part.secretKey, curve.lengths.secretKey)
  if (secretKey) return { ...part, secretKey }
  throw codedError('wrong-length', `The secret key is too long for ${curve.name}.`, RangeError)
}

/**
 * Reads and validates a key: PEM, DER, a JWK, a COSE key, or a raw key as bytes, hex or base64.
 * `curve` is the curve or KEM that it must belong to, or an array of those allowed.
 */
export function importKey<Kind extends Scheme>(
  curve: Kind | readonly Kind[],
  input: KeyInput,
  options: ImportOptions & { type: 'secret' },
): Key<Kind> & { secretKey: Bytes }
export function importKey<Kind extends Scheme>(
  curve: Kind | readonly Kind[],
  input: KeyInput,
  options?: ImportOptions,
): Key<Kind>
export function importKey(
  curve: Scheme | readonly Scheme[],
  input: KeyInput,
  options: ImportOptions = {},
): Key<Scheme> {
  const request = readRequest(allowedSchemes(curve), options)
  const parts = leavingNoMatch(() => readInput(input, request))
  if (!parts.some((part) => part.seed || part.secretKey || part.publicKey)) throw parametersOnly()
  const chosen = chooseScheme(
    request.schemes,
    parts.map((part) => part.name),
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
