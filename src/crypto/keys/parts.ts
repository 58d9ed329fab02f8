/** What the readers find in an input, before any of it is checked. */
import type { Bytes } from '../../runtime/bytes.js'
import { malformed } from './refusals.js'
import type { Scheme, SchemeName } from './schemes.js'

/**
 * One statement about a key. An input may make several, even of the same member: PKCS #8 has two
 * places for the curve and two for the public key. All of them must agree.
 */
export interface Part {
  readonly name?: SchemeName | undefined
  /** Marks a SEC 1 secret key, which need not name its curve, but cannot be on just any. */
  readonly isSec1?: true
  /** The generator that explicit curve parameters state. */
  readonly generator?: Uint8Array | undefined
  /** What a KEM's `keygen` makes the key from. */
  readonly seed?: Uint8Array | undefined
  readonly secretKey?: Uint8Array | undefined
  readonly publicKey?: Uint8Array | undefined
}

export type NamedPart = Part & { readonly name: SchemeName }

/** Gives the allowed object for a name that a reader has found, or throws. */
export type Chooser = (name: SchemeName) => Scheme

/** Without an early exit, since some of what it compares is secret. */
export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.reduce((bits, byte, index) => bits | (byte ^ (b[index] ?? 0)), 0) === 0

/** A copy of a big-endian number with leading zeros added or dropped. Null if it cannot fit. */
export function resized(number: Uint8Array, length: number): Bytes | null {
  const excess = Math.max(0, number.length - length)
  if (number.subarray(0, excess).some((byte) => byte !== 0)) return null
  const bytes = new Uint8Array(length)
  bytes.set(number.subarray(excess), length - (number.length - excess))
  return bytes
}

/**
 * The SEC 1 point of two coordinates, or of x and the bit that compresses y. Many libraries drop a
 * number's leading zeros, or add one as a sign. That is forgiven: the point is checked later.
 */
export function pointOf(curve: Scheme, x: Uint8Array, y: Uint8Array | boolean): Bytes {
  function coordinate(number: Uint8Array): Bytes {
    const bytes = resized(number, curve.lengths.secretKey)
    if (!bytes) throw malformed(`its coordinates are too long for ${curve.name}`)
    return bytes
  }
  return typeof y === 'boolean'
    ? Uint8Array.of(y ? 3 : 2, ...coordinate(x))
    : Uint8Array.of(4, ...coordinate(x), ...coordinate(y))
}
