/**
 * As much of X.690 as key files use. The reader takes BER, as RFC 5958 demands for secret keys:
 * lengths may be indefinite or padded, and strings may come in segments. The writer gives DER.
 */
import type { Bytes } from '../../runtime/bytes.js'
import { malformed, truncated } from './refusals.js'

export const INTEGER = 0x02
export const BIT_STRING = 0x03
export const OCTET_STRING = 0x04
export const NULL = 0x05
export const OID = 0x06
export const SEQUENCE = 0x30
/** Context-specific tags: [0] and [1] around other elements, and in place of a string's tag. */
export const FIELD_0 = 0xa0
export const FIELD_1 = 0xa1
export const IMPLICIT_0 = 0x80
export const IMPLICIT_1 = 0x81

/** The bit of a tag that says that the content is further elements. */
export const CONSTRUCTED = 0x20
const INDEFINITE_LENGTH = 0x80
/** Far deeper than any key or bundle goes. It bounds the reader's recursion. */
const MAX_DEPTH = 32

export interface Element {
  readonly tag: number
  /** A view of the input, unless it was joined from segments. */
  readonly content: Uint8Array
  /** How many elements are around this one. */
  readonly depth: number
  /** False if this element's own length or segments are written as only BER allows. */
  readonly isDer: boolean
}

const concatenate = (pieces: readonly ArrayLike<number>[]): Bytes =>
  Uint8Array.from(pieces.flatMap((piece) => Array.from(piece)))

/** Splits bytes into elements, one level deep. `overrun` makes the error for one that is cut off. */
function split(bytes: Uint8Array, depth: number, overrun: () => Error): Element[] {
  let position = 0

  function take(count: number): Uint8Array {
    if (count > bytes.length - position) throw overrun()
    position += count
    return bytes.subarray(position - count, position)
  }

  /** An indefinite length runs to two zero bytes, so the elements before them must be walked. */
  function takeToEndMark(innerDepth: number): Uint8Array {
    const start = position
    while (bytes[position] !== 0 || bytes[position + 1] !== 0) takeElement(innerDepth)
    take(2)
    return bytes.subarray(start, position - 2)
  }

  function takeElement(depth: number): Element {
    if (depth > MAX_DEPTH) throw malformed('its DER elements are nested too deeply')
    const [tag = 0, first = 0] = take(2)
    if (first < INDEFINITE_LENGTH) return { tag, depth, content: take(first), isDer: true }
    if (first === INDEFINITE_LENGTH) {
      if (!(tag & CONSTRUCTED)) throw malformed('a DER value has no length')
      return { tag, depth, content: takeToEndMark(depth + 1), isDer: false }
    }
    const digits = take(first - INDEFINITE_LENGTH)
    const length = digits.reduce((sum, digit) => sum * 256 + digit, 0)
    return { tag, depth, content: take(length), isDer: digits[0] !== 0 && length >= 0x80 }
  }

  const elements: Element[] = []
  while (position < bytes.length) elements.push(takeElement(depth))
  return elements.map((element) => {
    const plainTag = element.tag ^ CONSTRUCTED
    const isSegmented = plainTag === OCTET_STRING || plainTag === BIT_STRING
    return isSegmented ? joinSegments(element, plainTag) : element
  })
}

/** The string of the type `tag` whose segments an element holds. */
export function joinSegments(element: Element, tag: number): Element {
  const segments = childrenOf(element)
  if (segments.some((segment) => segment.tag !== tag)) {
    throw malformed('a segment of a string is of another type than the string')
  }
  const pieces =
    tag === BIT_STRING ? [[0], ...segments.map(readBitString)] : segments.map((s) => s.content)
  return { tag, depth: element.depth, content: concatenate(pieces), isDer: false }
}

/** The outermost elements of an input. */
export const readElements = (bytes: Uint8Array): Element[] =>
  split(bytes, 0, () => truncated('its DER data ends early, or stray bytes follow it'))

export const childrenOf = ({ content, depth }: Element): Element[] =>
  split(content, depth + 1, () => malformed('a DER element is longer than the one that holds it'))

/** The single element within another. */
export function childOf(element: Element): Element {
  const [child, ...others] = childrenOf(element)
  if (!child || others.length > 0) throw malformed('a DER field does not hold exactly one element')
  return child
}

export const isDerThroughout = (element: Element): boolean =>
  element.isDer && (!(element.tag & CONSTRUCTED) || childrenOf(element).every(isDerThroughout))

/** Removes the next field, if it has this tag. */
export const optional = (fields: Element[], tag: number): Element | undefined =>
  fields[0]?.tag === tag ? fields.shift() : undefined

/** Removes the next field, which must have this tag. `what` names it in the error. */
export function required(fields: Element[], tag: number, what: string): Element {
  const field = optional(fields, tag)
  if (!field) throw malformed(`its ${what} is missing`)
  return field
}

export function finish(fields: readonly Element[]): void {
  if (fields.length > 0) throw malformed('it has a DER field that does not belong there')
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

/** The digits of a number in base 2^bits, highest first. */
function digitsOf(number: number, bits: number): number[] {
  const high = number >> bits
  return [...(high > 0 ? digitsOf(high, bits) : []), number - (high << bits)]
}

export function element(tag: number, ...contents: ArrayLike<number>[]): Bytes {
  const content = concatenate(contents)
  const length = digitsOf(content.length, 8)
  // From 128 on, a length begins with the count of its digits.
  const count = content.length < 0x80 ? [] : [0x80 + length.length]
  return concatenate([[tag], count, length, content])
}

export const bitString = (bytes: Uint8Array): Bytes => element(BIT_STRING, [0], bytes)

export function oid(dotted: string): Bytes {
  const [root = 0, second = 0, ...rest] = dotted.split('.').map(Number)
  // The top bit marks every digit of an arc but its last.
  const base128 = (arc: number): number[] =>
    digitsOf(arc, 7).map((digit, index, all) => (index < all.length - 1 ? 0x80 | digit : digit))
  return element(OID, ...[40 * root + second, ...rest].map(base128))
}
