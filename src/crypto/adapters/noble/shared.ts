/**
 * What all stand-ins of one application share. It lies on the global object, since an application
 * can hold this code twice: Vite's development server prebundles one copy and serves another.
 */

export interface Shared {
  /** The copy of each of noble's objects, so that one object under two names stays one. */
  readonly copies: WeakMap<object, object>
  /** Why WebAssembly cannot run, once a call has found that out. */
  blockedBy?: string
  /** Set while calls are counted. A `reason` means that the call stayed with noble. */
  onCall?: (method: string, reason?: string) => void
  /** Set by `curvewatt/register`, to learn whether the application loaded any stand-in. */
  onCopy?: () => void
}

const KEY = 'curvewatt-overlay'

let known: Shared | undefined

export function shared(): Shared {
  if (known) return known
  known = (Reflect.get(globalThis, Symbol.for(KEY)) as Shared) ?? { copies: new WeakMap() }
  // Unlike an assignment, this does not throw where the global object is frozen.
  Reflect.set(globalThis, Symbol.for(KEY), known)
  return known
}
