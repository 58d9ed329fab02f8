import { codedError } from '../errors.js'

/** A result: always a fresh copy with a buffer of its own, as WebCrypto's types demand. */
export type Bytes = Uint8Array<ArrayBuffer>

/** A property as the engine knows it. No getter of the value's own, and no Proxy, is asked. */
const builtIn = (name: PropertyKey) =>
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), name)
    ?.get as () => unknown

const builtInTag = /* @__PURE__ */ builtIn(Symbol.toStringTag)
const builtInLength = /* @__PURE__ */ builtIn('length')

/**
 * True for a Uint8Array or Buffer of any realm, and for nothing that only imitates one. Copying
 * from real bytes runs none of the caller's code.
 */
export const isBytes = (value: unknown): value is Uint8Array =>
  builtInTag.call(value) === 'Uint8Array'

/** How many bytes a copy would get now, whatever `length` says. Zero once the buffer is gone. */
export const lengthOf = (bytes: Uint8Array): number => builtInLength.call(bytes) as number

/** Looks at every byte, whatever they hold. */
export function isAllZero(bytes: Uint8Array): boolean {
  let any = 0
  for (let i = 0; i < bytes.length; i++) any |= bytes[i] as number
  return any === 0
}

/** Names a value's type, never its content, which may be secret. */
export function typeName(value: unknown): string {
  if (value === null) return 'null'
  return typeof value === 'object'
    ? Object.prototype.toString.call(value).slice(8, -1)
    : typeof value
}

/** What to do with the values that people most often pass for bytes, by `typeName`. */
const REMEDIES: Readonly<Record<string, string>> = {
  string: ' Decode hex or base64 first.',
  CryptoKey: ' Export it, and read that with importKey of curvewatt/keys.',
}

/** Throws unless `value` is bytes, of `length` if that is given. `what` begins the message. */
export function assertBytes(
  value: unknown,
  what: string,
  length?: number,
): asserts value is Uint8Array {
  if (!isBytes(value)) {
    const type = value instanceof Uint8Array ? 'a Proxy or an imitation of one' : typeName(value)
    const remedy = REMEDIES[type] ?? ''
    const message = `${what} must be a Uint8Array, not ${type}.${remedy}`
    throw codedError('wrong-type', message, TypeError)
  }
  if (length !== undefined && lengthOf(value) !== length) {
    const message = `${what} must be ${length} bytes long, not ${lengthOf(value)}.`
    throw codedError('wrong-length', message, RangeError)
  }
}

/** `digits` is an even number of hex digits. */
export const fromHex = (digits: string): Bytes =>
  Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
