/** Recognises an input's format, and hands it to that format's reader. */
import { codedError } from '../../errors.js'
import { assertFlag, assertOptions } from '../../options.js'
import { type Bytes, isBytes, typeName } from '../../runtime/bytes.js'
import { leavingNoMatch } from '../common/spelling.js'
import { checkedKey } from './check-key.js'
import { opensAsCoseKey, parseCoseKey, readCoseKey } from './cose.js'
import { parseJwk, readJwk } from './jwk.js'
import { asText, isKeyDocument, keyText, unescapeBreaks, unquote } from './key-text.js'
import { type Chooser, type Part, resized } from './parts.js'
import { isPem, readPem } from './pem.js'
import { fitsRaw, isHexText, readDigits, readRaw, spelledBytes } from './raw.js'
import { opensAsDer, opensAsDerKey, readDer } from './read-der.js'
import { checkInputLength, parametersOnly } from './refusals.js'
import { allowedSchemes, chooseScheme, isSec1Curve, type Scheme } from './schemes.js'
import type { ImportOptions, Key, KeyInput } from './types.js'
import { readWalletKeys } from './wallet-keys.js'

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
  const walletKeys = isHexText(plain) ? undefined : readWalletKeys(plain)
  return walletKeys ?? readBytes(readDigits(plain, request.pad), request, 'digits')
}

/**
 * The keys in a text file that happens to have a raw key's length, if it says what it is, as an
 * npub or a key file in base64 does. Bare hex or base64 of that length could be meant either way.
 */
function readTextOfRawLength(text: string, request: Request): Part[] | undefined {
  const spelled = spelledBytes(text)
  if (spelled && (opensAsDerKey(spelled) || opensAsCoseKey(spelled))) return readText(text, request)
  const walletKeys = isHexText(text) ? undefined : readWalletKeys(text.trim())
  // One byte repeated is a key made up for a test.
  if (walletKeys || !spelled || new Set(text).size === 1) return walletKeys
  const message =
    'These bytes have the length of a raw key, but are all hex or base64. If they are text, pass ' +
    'them as a string. If they are the key itself, pass its hex.'
  throw codedError('ambiguous-key', message)
}

/**
 * Bytes that begin unmistakably as a key file are one, even if cut to a raw key's length. Bytes that
 * were spelled in hex or base64 may hold PEM or a JWK, as secret stores keep them, but no further
 * hex or base64.
 */
function readBytes(bytes: Uint8Array, request: Request, wrapping: 'binary' | 'digits'): Part[] {
  const { schemes, choose, pad } = request
  if (bytes.length === 0) throw empty()
  if (opensAsDerKey(bytes)) return readDer(bytes, wrapping, choose)
  if (opensAsCoseKey(bytes)) return [readCoseKey(bytes, choose)]
  const isRaw = schemes.some((scheme) => fitsRaw(scheme, bytes, pad))
  const text = asText(bytes)
  if (text !== undefined && isKeyDocument(text)) return readText(text, request)
  if (text !== undefined && wrapping === 'binary') {
    const parts = isRaw ? readTextOfRawLength(text, request) : readText(text, request)
    if (parts) return parts
  }
  if (!isRaw) {
    if (opensAsDer(bytes)) return readDer(bytes, wrapping, choose)
    if (parseCoseKey(bytes)) return [readCoseKey(bytes, choose)]
    // What is left may be text with a byte in it that is no UTF-8.
    const blanked = keyText(bytes)
    if (wrapping === 'binary' && spelledBytes(blanked)?.length) return readText(blanked, request)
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
