/** Raw keys, which say neither what curve they are on nor whether they are secret. */
import { codedError } from '../../errors.js'
import type { Curve } from '../exchange/types.js'
import { expandPublicKey, isSec1Curve, type Part } from './parts.js'
import { malformed, sshKey, truncated } from './refusals.js'
import { fromBase64, fromHex } from './text.js'
import type { ImportOptions } from './types.js'

/** Whether bytes have the length, and a point the prefix, of a raw key on this curve. */
export function fitsRaw(curve: Curve, bytes: Uint8Array, pad: boolean): boolean {
  const { secretKey, publicKey, publicKeyUncompressed } = curve.lengths
  if (bytes.length <= secretKey) return pad || bytes.length === secretKey
  const prefix = bytes[0] ?? 0
  return (bytes.length === publicKey || bytes.length === publicKeyUncompressed) && prefix <= 4
}

/** The bytes that hex or base64 spells. Text that is all hex is hex. */
export function readDigits(text: string, pad: boolean): Uint8Array {
  const digits = text.replace(/^0x/i, '').replace(/[\s:]/g, '')
  if (/^[\da-f]+$/i.test(digits)) {
    if (digits.length % 2 === 0) return fromHex(digits)
    if (pad) return fromHex(`0${digits}`)
    throw truncated(
      'it has an odd number of hex digits. If it only lost a leading zero, pass { pad: true }',
    )
  }
  if (/^(ssh-\w+|ecdsa-sha2-\w+) /.test(text)) throw sshKey()
  if (/^(Private-Key|Public-Key|X25519 \w+-Key):/m.test(text)) {
    throw codedError('not-a-key', "This is OpenSSL's description of a key. Leave out its -noout.")
  }
  // One base64 key in 4,096 begins with 0x, but it is then far from being hex.
  if (/^0x/i.test(text) && digits.replace(/[\da-f]/gi, '').length <= 2) {
    throw malformed('it holds a character that is no hex digit')
  }
  const bytes = fromBase64(text)
  if (bytes) return bytes
  throw codedError('not-a-key', 'The text is not a key: it is not PEM, a JWK, hex or base64.')
}

function wrongLength(curve: Curve, length: number, type: ImportOptions['type']): Error {
  const { secretKey, publicKey, publicKeyUncompressed } = curve.lengths
  const isSec1 = isSec1Curve(curve)
  let message = `A raw ${curve.name} secret key has ${secretKey} bytes`
  if (!type) message += `, a public one ${publicKey}${isSec1 ? ` or ${publicKeyUncompressed}` : ''}`
  message += `; this has ${length}.`
  if (isSec1 && length < secretKey) {
    message += ' If it is not truncated but has lost its leading zeros, pass { pad: true }.'
  }
  if (isSec1 && length === 2 * secretKey)
    message += ' If it is x and y, put the byte 04 before them.'
  return codedError('wrong-length', message, RangeError)
}

export function readRaw(curve: Curve, bytes: Uint8Array, options: ImportOptions): Part[] {
  const { type, pad, form } = options
  const { secretKey: size, publicKey: compressed, publicKeyUncompressed } = curve.lengths
  const { length } = bytes
  if (form) {
    if (!isSec1Curve(curve)) {
      throw codedError(
        'invalid-option',
        `On ${curve.name}, options.form must be absent.`,
        RangeError,
      )
    }
    return [{ publicKey: expandPublicKey(curve, bytes, form) }]
  }
  if (type === 'public') return [{ publicKey: bytes }]
  if (!type && length === size && length === compressed) {
    const remedy = "Pass { type: 'secret' } or { type: 'public' }."
    throw codedError('type-needed', `A raw ${curve.name} key may be secret or public. ${remedy}`)
  }
  // Java and older OpenSSL put a zero byte before a secret whose top bit is set.
  const hasSignByte = length === size + 1 && bytes[0] === 0
  const isNumber = isSec1Curve(curve) && (hasSignByte || (pad && length < size))
  if (length === size || isNumber) return [{ secretKey: bytes }]
  if (length === compressed || length === publicKeyUncompressed) return [{ publicKey: bytes }]
  throw wrongLength(curve, length, type)
}
