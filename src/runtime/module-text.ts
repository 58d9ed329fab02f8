/**
 * How a module is written inside JavaScript: one ASCII character for each of the 86 commonest
 * bytes, and a mark before that for the others. It takes about 1.1 characters a byte, where hex takes
 * 2. And unlike base64 it spells equal bytes alike wherever they stand, so it compresses better than both.
 */
import type { Bytes } from './bytes.js'

/** The characters from `(` to `}` stand for the bytes of a page. */
const FIRST_CHARACTER = 40
const PAGE_BYTES = 86

/** A space marks the second page, and `!` the third. */
const MARK_OF_NO_PAGE = 31

/** The first page begins at byte 0xf0, since 0xfd begins every SIMD instruction. */
const ROTATION = 16

export function moduleToText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => {
    const place = (byte + ROTATION) % 256
    const page = Math.floor(place / PAGE_BYTES)
    const mark = page > 0 ? String.fromCharCode(MARK_OF_NO_PAGE + page) : ''
    return mark + String.fromCharCode(FIRST_CHARACTER + (place % PAGE_BYTES))
  }).join('')
}

/** Reads the build's own text. It validates nothing. */
export function moduleFromText(text: string): Bytes {
  const bytes = new Uint8Array(text.length)
  let length = 0
  for (let i = 0, page = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    if (code >= FIRST_CHARACTER)
      bytes[length++] = page * PAGE_BYTES + code - FIRST_CHARACTER - ROTATION
    page = code >= FIRST_CHARACTER ? 0 : code - MARK_OF_NO_PAGE
  }
  return bytes.subarray(0, length)
}
