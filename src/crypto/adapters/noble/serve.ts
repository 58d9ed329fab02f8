/**
 * The one rule of the overlay: try a call on the kernels, and if they do not serve it, make the same
 * call on noble. So every error that an application sees is thrown by noble itself.
 */
import type { CodedError } from '../../../errors.js'
import { shared } from './shared.js'

export type Method = (...args: unknown[]) => unknown

/** What a stand-in module says of the object that it replaces. */
export interface Origin {
  /** What the counts call the object. */
  readonly name: string
  /** With `minor`, the version of its package. */
  readonly major: number
  readonly minor: number
}

/** No Error, which would spend time on a stack trace that nobody sees. */
class Declined {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** Leaves the call in progress to noble. The counts show `reason`, so it must hold no input. */
export function decline(reason: string): never {
  throw new Declined(reason)
}

/** By the code of the error, why no kernel can run. */
const OBSTACLES: Readonly<Record<string, string>> = {
  'no-webassembly': 'this runtime has no WebAssembly',
  'no-simd': 'this runtime has no WebAssembly SIMD',
  'no-memory': 'there is no address space for another WebAssembly module',
  'webassembly-blocked':
    "compiling WebAssembly is blocked (a Content Security Policy needs 'wasm-unsafe-eval' in script-src)",
}

/** Why a call that threw this is left to noble. */
function reasonOf(thrown: unknown): string {
  if (thrown instanceof Declined) return thrown.reason
  const { name, code } = Object(thrown) as Partial<CodedError>
  // A trap is a fault of the kernels, and must not be hidden.
  if (name === 'RuntimeError') throw thrown
  const obstacle = OBSTACLES[code ?? '']
  if (!obstacle) return code ? `the input was refused (${code})` : 'the input was refused'
  shared().blockedBy = obstacle
  console.warn(`curvewatt-overlay leaves every call to noble: ${obstacle}.`)
  return obstacle
}

/** Gives the result of `onKernels` or, if that declines or throws, the outcome of `onNoble`. */
export function serve<Result>(
  method: string,
  onKernels: () => Result,
  onNoble: () => Result,
): Result {
  const { blockedBy, onCall } = shared()
  let reason = blockedBy
  if (reason === undefined) {
    try {
      const result = onKernels()
      onCall?.(method)
      return result
    } catch (thrown) {
      reason = reasonOf(thrown)
    }
  }
  onCall?.(method, reason)
  return onNoble()
}

/** For each of `ours` that noble's object has too, a method that serves its calls. */
export function served(
  name: string,
  noble: object,
  ours: Readonly<Record<string, Method>>,
): Record<string, Method> {
  const methods: Record<string, Method> = {}
  for (const [key, onKernels] of Object.entries(ours)) {
    const onNoble = (noble as Record<string, unknown>)[key]
    if (typeof onNoble !== 'function') continue
    const method = `${name}.${key}`
    methods[key] = (...args) =>
      serve(
        method,
        () => onKernels(...args),
        () => onNoble.apply(noble, args),
      )
  }
  return methods
}

/** A copy of one of noble's objects with some members replaced. The original is never changed. */
export function copyOf(noble: object, replacements: () => object): object {
  const { copies, onCopy } = shared()
  const earlier = copies.get(noble)
  if (earlier) return earlier
  const members: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(noble)
  for (const [key, value] of Object.entries(replacements())) {
    members[key] = { ...members[key], value }
  }
  const copy = Object.create(Object.getPrototypeOf(noble), members)
  copies.set(noble, Object.isFrozen(noble) ? Object.freeze(copy) : copy)
  onCopy?.()
  return copy
}
