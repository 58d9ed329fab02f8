/** Moves bytes in and out of an SIDH module. wasm/entry/sidh.c is the other side. */
import type { SidhRole } from '../../catalog/sidh.js'
import { type Backend, backendLoader } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'

export interface SidhExports {
  secret_address(): number
  key_address(): number
  public_key(isBob: number): number
  shared_secret(isBob: number): number
  wipe(): void
  /** In relaxed builds: whether this engine fuses multiply-adds and gets a known answer. */
  relaxed_is_sound?(): number
}

/**
 * Runs one step of the protocol: the shared secret if there is a peer's key, and otherwise the public
 * key. Gives `length` bytes, or the status that says why not. Lengths are the caller's to check;
 * nothing secret outlives the call.
 */
export function runStep(
  { exports, heap }: Instance<SidhExports>,
  role: SidhRole,
  length: number,
  secretKey: Uint8Array,
  peerKey?: Uint8Array,
): Bytes | number {
  const key = exports.key_address()
  try {
    heap.set(secretKey, exports.secret_address())
    if (peerKey) heap.set(peerKey, key)
    const step = peerKey ? exports.shared_secret : exports.public_key
    return step(Number(role === 'bob')) || heap.slice(key, key + length)
  } finally {
    exports.wipe()
  }
}

export interface SidhKernel extends Instance<SidhExports> {
  readonly backend: Backend
}

export function sidhLoader(baseline: WasmSource, relaxed: WasmSource): () => SidhKernel {
  return backendLoader<SidhKernel>(
    () => ({ ...instantiate<SidhExports>(baseline), backend: 'simd' }),
    () => {
      const instance = instantiate<SidhExports>(relaxed)
      return instance.exports.relaxed_is_sound?.() ? { ...instance, backend: 'relaxed-simd' } : null
    },
  )
}
