/** Hex and base64. Browsers have no Buffer. */
import type { Bytes } from '../../runtime/bytes.js'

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
