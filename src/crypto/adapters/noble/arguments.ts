/** Reads the arguments that every version of noble reads alike, and declines all others. */
import { type Bytes, isBytes, lengthOf } from '../../../runtime/bytes.js'
import { decline, type Method, type Origin } from './serve.js'

/** Bytes of this realm. noble's versions differ on those of another, and trust `length`. */
export function plainBytes(value: unknown): Uint8Array {
  if (value instanceof Uint8Array && isBytes(value) && value.length === lengthOf(value))
    return value
  return decline(typeof value === 'string' ? 'an argument is text' : 'an argument is not bytes')
}

export const optionalBytes = (value: unknown): Uint8Array | undefined =>
  value === undefined ? undefined : plainBytes(value)

export function optionalFlag(value: unknown): boolean | undefined {
  if (value === undefined || typeof value === 'boolean') return value
  return decline('a flag is not a boolean')
}

/** All ones if `low` <= `code` <= `high`, and else zero. */
const maskWithin = (code: number, low: number, high: number): number =>
  ((low - 1 - code) & (code - high - 1)) >> 31

/** The value of a hex digit, or -1. It has no branch and no table, as the digit may be a key's. */
function digitValue(code: number): number {
  const lowerCase = code | 0x20
  const isDigit = maskWithin(code, 0x30, 0x39)
  const isLetter = maskWithin(lowerCase, 0x61, 0x66)
  return (isDigit & (code - 0x30)) | (isLetter & (lowerCase - 0x57)) | ~(isDigit | isLetter)
}

/** Pairs of hex digits, in either case, and nothing else. */
export function hexBytes(text: string): Bytes {
  const bytes = new Uint8Array(text.length >> 1)
  let negativeIfBad = -(text.length & 1)
  for (let i = 0; i < bytes.length; i++) {
    const byte = (digitValue(text.charCodeAt(2 * i)) << 4) | digitValue(text.charCodeAt(2 * i + 1))
    negativeIfBad |= byte
    bytes[i] = byte
  }
  if (negativeIfBad >= 0) return bytes
  bytes.fill(0)
  return decline('an argument is not plain hex')
}

/** Gives the bytes of an argument, which are valid until the call ends. */
export type ReadBytes = (value: unknown) => Uint8Array

/** A method of at most `count` arguments. A later noble may give further ones a meaning. */
export const taking =
  (count: number, method: Method): Method =>
  (...args) =>
    args.slice(count).every((extra) => extra === undefined)
      ? method(...args)
      : decline('there are more arguments than usual')

/**
 * As `taking`, for a method of @noble/curves, whose version 1 takes hex in place of bytes. What is
 * decoded from hex may be a secret key, and is erased when the call ends.
 */
export const takingHex = (
  { major }: Origin,
  count: number,
  method: (bytes: ReadBytes, ...args: unknown[]) => unknown,
): Method =>
  taking(count, (...args) => {
    const decoded: Bytes[] = []
    function read(value: unknown): Uint8Array {
      if (major !== 1 || typeof value !== 'string') return plainBytes(value)
      const bytes = hexBytes(value)
      decoded.push(bytes)
      return bytes
    }
    try {
      return method(read, ...args)
    } finally {
      for (const bytes of decoded) bytes.fill(0)
    }
  })

/**
 * A copy of options that have no names but these. noble's versions differ on inherited options, and
 * refuse some unknown ones.
 */
export function plainOptions<Name extends string>(
  options: unknown = {},
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  const isPlain = options && Object.getPrototypeOf(options) === Object.prototype
  if (!isPlain) return decline('the options are not a plain object')
  const copy = Object.create(null)
  for (const name of Reflect.ownKeys(options)) {
    if (!names.includes(name as Name)) decline('an option is unknown')
    copy[name] = (options as Record<PropertyKey, unknown>)[name]
  }
  for (const name in options) if (!(name in copy)) decline('an option is inherited')
  return copy
}
