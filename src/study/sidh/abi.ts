/** Moves bytes in and out of an SIDH module. wasm/entry/sidh.c is the other side. */
import type { SidhRole } from '../../catalog/sidh.js'
import { type Backend, backendLoader } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import type { Outcome } from '../../runtime/status.js'
import type { SidhParty } from './types.js'

export interface SidhExports extends WipeExport {
  secret_address(): number
  key_address(): number
  public_key(isBob: number): number
  shared_secret(isBob: number): number
  /** In relaxed builds: whether this engine fuses multiply-adds and gets a known answer. */
  relaxed_is_sound?(): number
}

/**
 * Runs one step of the protocol: the shared secret if there is a peer's key, and otherwise the public
 * key. Nothing secret outlives the call.
 */
export function runStep(
  instance: Instance<SidhExports>,
  role: SidhRole,
  lengths: SidhParty['lengths'],
  secretKey: Uint8Array,
  peerKey?: Uint8Array,
): Outcome<Bytes> {
  const { exports, heap } = instance
  const key = exports.key_address()
  const inputs: Input[] = [[secretKey, exports.secret_address(), lengths.secretKey]]
  if (peerKey) inputs.push([peerKey, key, lengths.publicKey])
  const step = peerKey ? exports.shared_secret : exports.public_key
  const end = key + (peerKey ? lengths.sharedSecret : lengths.publicKey)
  return guardedCall(instance, inputs, () => step(Number(role === 'bob')) || heap.slice(key, end))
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
