import { codedError } from '../errors.js'
import { assertBytes, type Bytes, isAllZero } from './bytes.js'

/** Each draw must pass at least half of the time, so that only a broken source fails them all. */
const MOST_DRAWS = 128

/**
 * Draws go here first: giving a new array a buffer that `getRandomValues` can fill costs as much as
 * the draw. A draw takes it away while it runs, so a polyfill that calls back gets another.
 */
let spare: Bytes | undefined

function draw(length: number): Bytes {
  const buffer = spare && spare.length >= length ? spare : new Uint8Array(length)
  spare = undefined
  crypto.getRandomValues(buffer.subarray(0, length))
  const bytes = buffer.slice(0, length)
  spare = buffer.fill(0)
  return bytes
}

/**
 * At least 16 fresh random bytes that `accept`, which may change them, lets pass. All zeros never
 * pass: that is what a `getRandomValues` that does nothing leaves. It may be a polyfill, so never
 * draw inside a guarded call.
 */
export function randomBytes(length: number, accept?: (bytes: Bytes) => boolean): Bytes {
  if (typeof globalThis.crypto?.getRandomValues !== 'function') {
    const message =
      'This runtime has no crypto.getRandomValues. Pass a seed from a secure generator.'
    throw codedError('no-randomness', message)
  }
  for (let i = 0; i < MOST_DRAWS; i++) {
    const bytes = draw(length)
    if (!isAllZero(bytes) && (!accept || accept(bytes))) return bytes
  }
  throw codedError('no-randomness', 'crypto.getRandomValues does not give random bytes.')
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
