import { codedError } from '../errors.js'
import type { Bytes } from './bytes.js'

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

/** Looks at every byte, whatever they hold. */
function isAllZero(bytes: Bytes): boolean {
  let any = 0
  for (let i = 0; i < bytes.length; i++) any |= bytes[i] as number
  return any === 0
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
