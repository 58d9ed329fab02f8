/** Text, hex and base64. Browsers have no Buffer. */
import type { Bytes } from '../../runtime/bytes.js'
import { skipNuls, textOf } from '../../text.js'

const fromCodes = (codes: ArrayLike<number>): string =>
  Array.from(codes, (code) => String.fromCharCode(code)).join('')

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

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

/**
 * Runs `work`, which matches secrets against regular expressions. Engines keep the text of the last
 * match in `RegExp.input`, where any script can read it, so this ends with a match of its own.
 */
export function leavingNoMatch<Result>(work: () => Result): Result {
  try {
    return work()
  } finally {
    ''.match(/^/)
  }
}

/** Whether text holds the mark of PEM or of a JWK. */
export const isKeyDocument = (text: string): boolean => /-----BEGIN|"(kty|crv)"\s*:/.test(text)

/**
 * The text of a file, or undefined if the bytes are binary. Every spelling of a key is PEM, JSON or
 * plain ASCII, which random bytes all but never are.
 */
export function asText(bytes: Uint8Array): string | undefined {
  // Latin-1's no-break space is no UTF-8. Beside a run of digits, it is white space all the same.
  const decoded = skipNuls(textOf(bytes))
  const text = /[\w+/]{32}|(\w\w\W){16}/.test(decoded) ? decoded.replaceAll('\uFFFD', ' ') : decoded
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
