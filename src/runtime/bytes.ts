import { codedError } from '../errors.js'

/** A result: always a fresh copy with a buffer of its own, as WebCrypto's types demand. */
export type Bytes = Uint8Array<ArrayBuffer>

/** True for a Uint8Array or Buffer of any realm, which `instanceof` would not recognise. */
export function isBytes(value: unknown): value is Uint8Array {
  return (
    value instanceof Uint8Array ||
    (ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === 'Uint8Array')
  )
}

/** Names a value's type, never its content, which may be secret. */
export function typeName(value: unknown): string {
  if (value === null) return 'null'
  return typeof value === 'object'
    ? Object.prototype.toString.call(value).slice(8, -1)
    : typeof value
}

/** Throws unless `value` is bytes, of `length` if that is given. `what` begins the message. */
export function assertBytes(
  value: unknown,
  what: string,
  length?: number,
): asserts value is Uint8Array {
  if (!isBytes(value)) {
    const remedy = typeof value === 'string' ? ' Decode hex or base64 first.' : ''
    const message = `${what} must be a Uint8Array, not ${typeName(value)}.${remedy}`
    throw codedError('wrong-type', message, TypeError)
  }
  if (length !== undefined && value.length !== length) {
    const message = `${what} must be ${length} bytes long, not ${value.length}.`
    throw codedError('wrong-length', message, RangeError)
  }
}

export function fillRandom(bytes: Bytes): Bytes {
  if (typeof globalThis.crypto?.getRandomValues !== 'function') {
    throw codedError(
      'no-randomness',
      'This runtime has no crypto.getRandomValues. Pass a seed from a secure generator.',
    )
  }
  crypto.getRandomValues(bytes)
  return bytes
}

export const randomBytes = (length: number): Bytes => fillRandom(new Uint8Array(length))
