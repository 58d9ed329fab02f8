/**
 * Moves bytes in and out of the module that signs. wasm/entry/sign.c is the other side. Types and
 * lengths are the caller's to check; nothing secret outlives a call.
 */
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import type { Outcome } from '../../runtime/status.js'
import { seedBytes } from '../common/layout.js'
import { absorb } from './chunk-abi.js'
import { DIGEST_BYTES } from './layout.js'

interface Exports extends WipeExport {
  secret_address(): number
  extra_address(): number
  chunk_address(): number
  output_address(): number
  secret_from_seed(): void
  schnorr_public_key(): number
  schnorr_begin(): void
  absorb(length: number): void
  schnorr_commit(): void
  schnorr_end(): number
  ecdsa_sign(hasExtra: number): number
}

export interface Signer extends Instance<Exports> {
  readonly fieldBytes: number
  readonly secretAddress: number
  readonly extraAddress: number
  readonly chunkAddress: number
  readonly outputAddress: number
}

export function startSigner(source: WasmSource, fieldBytes: number): Signer {
  const instance = instantiate<Exports>(source)
  const { exports } = instance
  return {
    ...instance,
    fieldBytes,
    secretAddress: exports.secret_address(),
    extraAddress: exports.extra_address(),
    chunkAddress: exports.chunk_address(),
    outputAddress: exports.output_address(),
  }
}

const secretInput = (signer: Signer, secretKey: Uint8Array): Input => [
  secretKey,
  signer.secretAddress,
  signer.fieldBytes,
]

const output = ({ heap, outputAddress }: Signer, length: number): Bytes =>
  heap.slice(outputAddress, outputAddress + length)

export function secretFromSeed(signer: Signer, seed: Uint8Array): Bytes {
  const { exports, heap, secretAddress, fieldBytes } = signer
  return guardedCall(signer, [[seed, secretAddress, seedBytes(fieldBytes)]], () => {
    exports.secret_from_seed()
    return heap.slice(secretAddress, secretAddress + fieldBytes)
  })
}

export const schnorrPublicKey = (signer: Signer, secretKey: Uint8Array): Outcome<Bytes> =>
  guardedCall(
    signer,
    [secretInput(signer, secretKey)],
    () => signer.exports.schnorr_public_key() || output(signer, signer.fieldBytes),
  )

export function schnorrSign(
  signer: Signer,
  message: Uint8Array,
  secretKey: Uint8Array,
  auxiliary: Uint8Array,
): Outcome<Bytes> {
  const { exports, extraAddress, fieldBytes } = signer
  const inputs: Input[] = [secretInput(signer, secretKey), [auxiliary, extraAddress, DIGEST_BYTES]]
  // The message is hashed twice. If another thread changed it in between, one nonce could sign two
  // messages, which gives the key away.
  const copy = new Uint8Array(message)
  return guardedCall(signer, inputs, () => {
    exports.schnorr_begin()
    absorb(signer, copy)
    exports.schnorr_commit()
    absorb(signer, copy)
    return exports.schnorr_end() || output(signer, 2 * fieldBytes)
  })
}

export interface RecoverableSignature {
  /** r and then s, which is the lower of its two values. */
  signature: Bytes
  recoveryId: 0 | 1 | 2 | 3
}

export function ecdsaSign(
  signer: Signer,
  hash: Uint8Array,
  secretKey: Uint8Array,
  extra: Uint8Array | undefined,
): Outcome<RecoverableSignature> {
  const { exports, heap, chunkAddress, extraAddress, outputAddress, fieldBytes } = signer
  const inputs: Input[] = [secretInput(signer, secretKey), [hash, chunkAddress, fieldBytes]]
  if (extra) inputs.push([extra, extraAddress, DIGEST_BYTES])
  return guardedCall(
    signer,
    inputs,
    () =>
      exports.ecdsa_sign(extra ? 1 : 0) || {
        signature: output(signer, 2 * fieldBytes),
        recoveryId: heap[outputAddress + 2 * fieldBytes] as 0 | 1 | 2 | 3,
      },
  )
}
