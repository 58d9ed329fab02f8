/** Checks of arguments that need no arithmetic. What a key's bytes mean is for the kernels. */
import { codedError } from '../../errors.js'
import { assertBytes, isBytes, lengthOf, typeName } from '../../runtime/bytes.js'

const bufferLength = /* @__PURE__ */ (() =>
  Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get as () => number)()

/** A view of an ArrayBuffer of any realm, as WebCrypto exports keys. Other values stay as they are. */
export function viewIfBuffer(value: unknown): unknown {
  if (isBytes(value)) return value
  try {
    // The getter throws for all but real buffers. One that is detached has no bytes, and no view.
    return bufferLength.call(value) > 0 ? new Uint8Array(value as ArrayBuffer) : new Uint8Array()
  } catch {
    return value
  }
}

/** The bytes of a public key, which must be `length` long if that is given. */
export function publicKeyBytes(key: unknown, what: string, length?: number): Uint8Array {
  const bytes = viewIfBuffer(key)
  assertBytes(bytes, what, length)
  return bytes
}

/** Each result is an array of its own, so this many take about 250 MB of JavaScript's heap. */
const MOST_ITEMS = 1_000_000

/** A copy of an array, which none of the caller's code can change any more. */
export function listOf(list: unknown, plural: string): unknown[] {
  if (!Array.isArray(list)) {
    const message = `The ${plural} must be an array, not ${typeName(list)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  const { length } = list
  if (length > MOST_ITEMS) {
    const message = `One call takes at most ${MOST_ITEMS} ${plural}, not ${length}. Split them over several.`
    throw codedError('too-many', message, RangeError)
  }
  return Array.from({ length }, (_, index) => list[index])
}

/** A copy of an array of public keys, whatever their lengths. */
export const publicKeyList = (publicKeys: unknown): Uint8Array[] =>
  listOf(publicKeys, 'public keys').map((key, index) =>
    isBytes(key) ? key : publicKeyBytes(key, `The public key at index ${index}`),
  )

/** A copy of an array of secret keys or tweaks. */
export const scalarList = (
  scalars: unknown,
  noun: string,
  { name, fieldBytes }: { name: string; fieldBytes: number },
): Uint8Array[] =>
  listOf(scalars, `${noun}s`).map((scalar, index) => {
    if (isBytes(scalar) && lengthOf(scalar) === fieldBytes) return scalar
    assertBytes(scalar, `The ${name} ${noun} at index ${index}`, fieldBytes)
    return scalar
  })
