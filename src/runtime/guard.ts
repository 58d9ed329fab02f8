/** The one way to call into a module. wasm/entry/stack.h is the other side. */
import { codedError } from '../errors.js'
import { lengthOf } from './bytes.js'
import type { Instance } from './instantiate.js'

export interface WipeExport {
  wipe(everything: number): void
}

/** Real bytes (see `isBytes`), the address that they go to, and how many they must be. */
export type Input = readonly [bytes: Uint8Array, address: number, length: number]

/** The length is checked again: a getter that ran after the first check may have resized a buffer. */
export function copyInput(memory: Uint8Array, [bytes, address, length]: Input): void {
  if (lengthOf(bytes) !== length) {
    throw codedError('wrong-length', 'An argument changed its length during the call.', RangeError)
  }
  memory.set(bytes, address)
}

/**
 * Copies the inputs in, runs `work`, and wipes the module, whatever happens in between.
 *
 * `work` calls exports and copies results out of `heap`. It must run none of the caller's code: no
 * getter, no callback, no `getRandomValues`. So read all arguments and options beforehand.
 *
 * A timeout or a stack overflow can end a call anywhere, even before its `finally` has wiped. The
 * next call then begins by wiping everything, which also resets the C stack pointer.
 */
export function guardedCall<Result>(
  instance: Instance<WipeExport>,
  inputs: readonly Input[],
  work: () => Result,
): Result {
  const { exports, heap } = instance
  if (!instance.isClean) exports.wipe(1)
  instance.isClean = false
  let isCutShort = 1
  try {
    for (const input of inputs) copyInput(heap, input)
    const result = work()
    // Only patched built-ins could have started another call, whose wipe would have zeroed our keys.
    if (instance.isClean) throw codedError('reentered', 'A call began inside another.')
    isCutShort = 0
    return result
  } finally {
    exports.wipe(isCutShort)
    instance.isClean = true
  }
}
