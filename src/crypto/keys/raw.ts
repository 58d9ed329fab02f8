/** Raw keys, which say neither what curve they are on nor whether they are secret. */
import { codedError } from '../../errors.js'
import { fromHex } from '../../runtime/bytes.js'
import { fromBase64 } from '../common/spelling.js'
import type { Curve } from '../exchange/types.js'
import type { Kem } from '../kem/types.js'
import type { Part } from './parts.js'
import { malformed, sshKey, truncated } from './refusals.js'
import { bareFormOf, isKem, isSec1Curve, type Scheme } from './schemes.js'
import type { ImportOptions } from './types.js'

/**
 * The two raw forms beyond SEC 1's: x‖y with no prefix, as Ethereum and many chips give a public key,
 * and X9.63's 04‖x‖y‖secret, as Apple gives a secret one. Other things have their lengths too, such
 * as a secret key's hex, so only a valid point makes bytes one of them.
 */
function readCoordinates(scheme: Scheme, bytes: Uint8Array): Part | undefined {
  if (!isSec1Curve(scheme)) return undefined
  const { secretKey: size, publicKeyUncompressed: pointSize } = scheme.lengths
  const part =
    bytes.length === 2 * size
      ? { publicKey: Uint8Array.of(4, ...bytes) }
      : bytes.length === pointSize + size
        ? { publicKey: bytes.subarray(0, pointSize), secretKey: bytes.subarray(pointSize) }
        : undefined
  return part && scheme.utils.isValidPublicKey(part.publicKey) ? part : undefined
}

function readKemKey({ lengths }: Kem, bytes: Uint8Array): Part | undefined {
  if (bytes.length === lengths.seed) return { seed: bytes }
  if (bytes.length === lengths.secretKey) return { secretKey: bytes }
  return bytes.length === lengths.publicKey ? { publicKey: bytes } : undefined
}

/** Whether bytes have the length, and a point the prefix, of a raw key of this scheme. */
export function fitsRaw(scheme: Scheme, bytes: Uint8Array, pad: boolean): boolean {
  if (isKem(scheme)) return readKemKey(scheme, bytes) !== undefined
  const { secretKey, publicKey, publicKeyUncompressed } = scheme.lengths
  if (bytes.length <= secretKey) return pad || bytes.length === secretKey
  if (readCoordinates(scheme, bytes)) return true
  const prefix = bytes[0] ?? 0
  return (bytes.length === publicKey || bytes.length === publicKeyUncompressed) && prefix <= 4
}

/** The bytes that hex or base64 spells, or null. Text that is all hex is hex. */
export function spelledBytes(text: string): Uint8Array | null {
  const digits = hexDigitsOf(text)
  if (!isHex(digits)) return fromBase64(text)
  return digits.length % 2 === 0 ? fromHex(digits) : null
}

export const isHexText = (text: string): boolean => isHex(hexDigitsOf(text))

const hexDigitsOf = (text: string): string => text.trim().replace(/^0x|[\s:]/gi, '')
const isHex = (digits: string): boolean => /^[\da-f]+$/i.test(digits)

/** As {@link spelledBytes}, for a key: text that is neither is named. */
export function readDigits(text: string, pad: boolean): Uint8Array {
  const digits = hexDigitsOf(text)
  if (isHex(digits) && digits.length % 2 === 1) {
    if (pad) return fromHex(`0${digits}`)
    throw truncated(
      'it has an odd number of hex digits. If it only lost a leading zero, pass { pad: true }',
    )
  }
  if (/^(ssh-\w+|ecdsa-sha2-\w+) /.test(text)) throw sshKey('public')
  if (/^([\w-]+ )?(Private|Public)-Key:/m.test(text)) {
    throw codedError('not-a-key', "This is OpenSSL's description of a key. Leave out its -noout.")
  }
  // One base64 key in 4,096 begins with 0x, but it is then far from being hex.
  if (/^0x/i.test(text) && !isHex(digits) && digits.replace(/[\da-f]/gi, '').length <= 2) {
    throw malformed('it holds a character that is no hex digit')
  }
  const bytes = spelledBytes(text)
  if (bytes) return bytes
  const remedy = /^.+\.[a-z]{3,4}$/i.test(text)
    ? ' If it names a file, pass what the file holds.'
    : ''
  throw codedError(
    'not-a-key',
    `The text is not a key: it is not PEM, a JWK, hex or base64.${remedy}`,
  )
}

function wrongKemLength({ name, lengths }: Kem, length: number): Error {
  const { seed, secretKey, publicKey } = lengths
  const secret = seed === secretKey ? `${seed} bytes` : `${seed} bytes (${secretKey} if expanded)`
  const message = `A raw ${name} secret key has ${secret}, a public one ${publicKey}; this has ${length}.`
  return codedError('wrong-length', message, RangeError)
}

function wrongLength(curve: Curve, length: number, type: ImportOptions['type']): Error {
  const { secretKey, publicKey, publicKeyUncompressed } = curve.lengths
  const isSec1 = isSec1Curve(curve)
  let message = `A raw ${curve.name} secret key has ${secretKey} bytes`
  if (type !== 'secret') {
    message += `, a public one ${publicKey}${isSec1 ? ` or ${publicKeyUncompressed}` : ''}`
  }
  message += `; this has ${length}.`
  if (isSec1 && length < secretKey) {
    message += ' If it is not truncated but has lost its leading zeros, pass { pad: true }.'
  }
  if (isSec1 && (length === 2 * secretKey || length === 3 * secretKey + 1)) {
    const form = length === 2 * secretKey ? 'x and y' : 'an X9.63 secret key'
    message += ` As ${form} it holds no valid point: it is damaged, or belongs to another curve.`
  }
  return codedError('wrong-length', message, RangeError)
}

/**
 * Nearly any bytes of the right length are a secret key or a seed. If a published key were taken
 * for one, anyone could open what is sent to the result.
 */
function typeNeeded(scheme: Scheme): Error {
  const ifPublic = isKem(scheme)
    ? 'No public key of this KEM is so short.'
    : isSec1Curve(scheme)
      ? `If it is a public key's x alone, pass { form: '${bareFormOf(scheme)}' }.`
      : "If it is public, pass { type: 'public' }."
  const message = `A raw key does not say whether it is secret. If it is your ${scheme.name} secret, pass { type: 'secret' }. ${ifPublic}`
  return codedError('type-needed', message)
}

function readCurveKey(curve: Curve, bytes: Uint8Array, { type, pad }: ImportOptions): Part {
  const { secretKey: size, publicKey: compressed, publicKeyUncompressed } = curve.lengths
  const { length } = bytes
  const coordinates = readCoordinates(curve, bytes)
  if (coordinates) return coordinates
  // The curve itself says best what is wrong with a point, but it knows nothing of bare x and y.
  if (type === 'public' && length !== 2 * size) return { publicKey: bytes }
  // Java and older OpenSSL put a zero byte before a secret whose top bit is set.
  const hasSignByte = length === size + 1 && bytes[0] === 0
  const isNumber = isSec1Curve(curve) && (hasSignByte || (pad && length < size))
  if (length === size || isNumber) {
    if (!type) throw typeNeeded(curve)
    return { secretKey: bytes }
  }
  if (length === compressed || length === publicKeyUncompressed) return { publicKey: bytes }
  throw wrongLength(curve, length, type)
}

export function readRaw(scheme: Scheme, bytes: Uint8Array, options: ImportOptions): Part {
  const { form, type } = options
  if (form) {
    if (isSec1Curve(scheme)) {
      return { publicKey: scheme.convertPublicKey(bytes, 'uncompressed', { form }) }
    }
    const message = `On ${scheme.name}, options.form must be absent.`
    throw codedError('invalid-option', message, RangeError)
  }
  if (!isKem(scheme)) return readCurveKey(scheme, bytes, options)
  const part = type === 'public' ? { publicKey: bytes } : readKemKey(scheme, bytes)
  if (part?.seed && !type) throw typeNeeded(scheme)
  if (part) return part
  throw wrongKemLength(scheme, bytes.length)
}
