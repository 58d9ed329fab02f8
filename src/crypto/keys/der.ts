/** As much of DER (X.690) as key files use: one-byte tags and definite, minimal lengths. */
import type { Bytes } from '../../runtime/bytes.js'
import { malformed, truncated } from './refusals.js'

export const INTEGER = 0x02
export const BIT_STRING = 0x03
export const OCTET_STRING = 0x04
export const OID = 0x06
export const SEQUENCE = 0x30
/** Context-specific tags: [0] and [1] around other elements, and [1] in place of a tag. */
export const FIELD_0 = 0xa0
export const FIELD_1 = 0xa1
export const IMPLICIT_1 = 0x81

export interface Element {
  readonly tag: number
  /** A view of the input. */
  readonly content: Uint8Array
}

/** Splits bytes into elements, one level deep. `overrun` makes the error for one that is cut off. */
function split(bytes: Uint8Array, overrun: () => Error): Element[] {
  const elements: Element[] = []
  let position = 0
  function take(count: number): Uint8Array {
    if (count > bytes.length - position) throw overrun()
    position += count
    return bytes.subarray(position - count, position)
  }
  while (position < bytes.length) {
    const [tag = 0, first = 0] = take(2)
    let length = first
    if (first >= 0x80) {
      const digits = take(first - 0x80)
      length = digits.reduce((sum, digit) => sum * 256 + digit, 0)
      if (digits[0] === 0 || length < 0x80) throw malformed('a length is not in DER form')
    }
    elements.push({ tag, content: take(length) })
  }
  return elements
}

/** The outermost elements of an input. */
export const readElements = (bytes: Uint8Array): Element[] =>
  split(bytes, () => truncated('its DER data ends early, or stray bytes follow it'))

export const childrenOf = ({ content }: Element): Element[] =>
  split(content, () => malformed('a DER element is longer than the one that holds it'))

/** The single element within another. */
export function childOf(element: Element): Element {
  const [child, ...others] = childrenOf(element)
  if (!child || others.length > 0) throw malformed('a DER field does not hold exactly one element')
  return child
}

export function readBitString({ content }: Element): Uint8Array {
  if (content[0] !== 0) throw malformed('its public key is not a whole number of bytes')
  return content.subarray(1)
}

/** In dotted form. */
export function readOid({ content }: Element): string {
  const arcs: number[] = []
  let arc = 0
  for (const byte of content) {
    if (arc === 0 && byte === 0x80) throw malformed('an object identifier is not in DER form')
    arc = arc * 128 + (byte & 0x7f)
    if (byte < 0x80) {
      arcs.push(arc)
      arc = 0
    }
  }
  const [joint, ...rest] = arcs
  if (joint === undefined || arc !== 0 || content.length > 20) {
    throw malformed('an object identifier is not valid')
  }
  const root = Math.min(2, Math.floor(joint / 40))
  return [root, joint - 40 * root, ...rest].join('.')
}

/** Keys stay below 256 bytes, so a length has one digit at most. */
export function element(tag: number, ...contents: ArrayLike<number>[]): Bytes {
  const content = contents.flatMap((part) => Array.from(part))
  const length = content.length < 0x80 ? [content.length] : [0x81, content.length]
  return Uint8Array.from([tag, ...length, ...content])
}

export const bitString = (bytes: Uint8Array): Bytes => element(BIT_STRING, [0], bytes)

export function oid(dotted: string): Bytes {
  const [root = 0, second = 0, ...rest] = dotted.split('.').map(Number)
  const base128 = (arc: number): number[] => {
    const digits = [arc & 0x7f]
    for (let high = arc >> 7; high > 0; high >>= 7) digits.unshift(0x80 | (high & 0x7f))
    return digits
  }
  return element(OID, ...[40 * root + second, ...rest].map(base128))
}
