/** The checks of arguments that every KEM makes. What a key's bytes mean is for the kernels. */
import { assertBytes, typeName } from '../../runtime/bytes.js'
import { randomBytes } from '../../runtime/random.js'
import type { PublicBytes } from './types.js'

/** A public key or a ciphertext as bytes of the right length. `what` begins the message. */
export function publicBytes(value: PublicBytes, what: string, length: number): Uint8Array {
  const isBuffer = !ArrayBuffer.isView(value) && typeName(value) === 'ArrayBuffer'
  const bytes = isBuffer ? new Uint8Array(value) : value
  assertBytes(bytes, what, length)
  return bytes
}

/** Calls `use` with the caller's bytes or, without any, with random ones that it then erases. */
export function withRandomness<Result>(
  given: Uint8Array | undefined,
  what: string,
  length: number,
  use: (bytes: Uint8Array) => Result,
): Result {
  if (given !== undefined) {
    assertBytes(given, what, length)
    return use(given)
  }
  const drawn = randomBytes(length)
  try {
    return use(drawn)
  } finally {
    drawn.fill(0)
  }
}
