/** Text, hex and base64. Jest's jsdom has no TextDecoder and browsers have no Buffer. */
import type { Bytes } from '../../runtime/bytes.js'

const fromCodes = (codes: ArrayLike<number>): string =>
  Array.from(codes, (code) => String.fromCharCode(code)).join('')

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

/** `digits` is an even number of hex digits. */
export const fromHex = (digits: string): Bytes =>
  Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))

export const toBase64 = (bytes: Uint8Array): string => btoa(fromCodes(bytes))

export const toBase64Url = (bytes: Uint8Array): string =>
  toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')

/** Decodes either alphabet, padded or not, across white space. Null for anything else. */
export function fromBase64(text: string): Bytes | null {
  const digits = /^([\w+/-]*)={0,2}$/.exec(text.replace(/\s/g, ''))?.[1]
  if (digits === undefined || digits.length % 4 === 1) return null
  const characters = atob(digits.replaceAll('-', '+').replaceAll('_', '/'))
  return Uint8Array.from(characters, (character) => character.charCodeAt(0))
}

/** Where the high byte of each UTF-16 unit is: by the byte-order mark, or an ASCII first unit. */
function utf16HighByte({ 0: first, 1: second }: Uint8Array): 0 | 1 | undefined {
  if ((first === 0xff && second === 0xfe) || second === 0) return 1
  if ((first === 0xfe && second === 0xff) || first === 0) return 0
  return undefined
}

function decode(bytes: Uint8Array): string {
  const high = utf16HighByte(bytes)
  if (high !== undefined) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const unit = (_: unknown, index: number) => view.getUint16(2 * index, high === 1)
    return fromCodes(Array.from({ length: bytes.length >> 1 }, unit))
  }
  try {
    return decodeURIComponent(toHex(bytes).replace(/../g, '%$&'))
  } catch {
    return fromCodes(bytes) // not UTF-8: a comment in some code page does not spoil the key
  }
}

/** Whether text holds the mark of PEM or of a JWK. */
export const isKeyDocument = (text: string): boolean => /-----BEGIN|"(kty|crv)"\s*:/.test(text)

/**
 * The text of a file in UTF-8, UTF-16 or Latin-1, or undefined if the bytes are binary. Every
 * spelling of a key is PEM, JSON or plain ASCII, which random bytes all but never are.
 */
export function asText(bytes: Uint8Array): string | undefined {
  const text = decode(bytes)
  return isKeyDocument(text) || /^[\s!-~]+$/.test(text) ? text : undefined
}

/** Drops white space, a byte-order mark, and the quotes of an environment file or a JSON string. */
export function unquote(text: string): string {
  const [, quote, inner = text] = /^(["'`])(.*)\1$/s.exec(text.trim()) ?? []
  try {
    return (quote === '"' ? JSON.parse(`"${inner}"`) : inner).trim()
  } catch {
    return inner.trim()
  }
}

/** Undoes the escapes of environment files and JSON strings, such as `\n` for a line break. */
export function unescapeBreaks(text: string): string {
  return text.replace(/\\{1,4}[nrt]/g, '\n').replaceAll('\\/', '/')
}
