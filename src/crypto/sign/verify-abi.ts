/**
 * Moves bytes in and out of the module that verifies. wasm/entry/verify.c is the other side. Types
 * and lengths are the caller's to check. Never give this module a secret.
 */
import type { Bytes } from '../../runtime/bytes.js'
import { copyInput, guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import type { Outcome } from '../../runtime/status.js'
import type { Form } from '../common/layout.js'
import { type PointRecord, partSize, pointInput, readRecord } from '../common/records.js'
import { absorb } from './chunk-abi.js'
import { claimBytes, DIGEST_BYTES, GROUP_CAPACITY } from './layout.js'

interface Exports extends WipeExport {
  chunk_address(): number
  randomness_address(): number
  claims_address(): number
  ecdsa_address(): number
  begin_challenge(index: number): void
  absorb(length: number): void
  end_challenge(index: number): void
  schnorr_verify(count: number, trySum: number): number
  ecdsa_verify(demandsLowS: number): number
  ecdsa_recover(recoveryId: number, form: Form): number
  /** In relaxed builds: whether this engine computes relaxed operations as they assume. */
  relaxed_is_sound?(): number
}

export interface Verifier extends Instance<Exports> {
  readonly fieldBytes: number
  readonly chunkAddress: number
  readonly randomnessAddress: number
  readonly claimsAddress: number
  readonly ecdsaAddress: number
}

export function startVerifier(source: WasmSource, fieldBytes: number): Verifier {
  const instance = instantiate<Exports>(source)
  const { exports } = instance
  return {
    ...instance,
    fieldBytes,
    chunkAddress: exports.chunk_address(),
    randomnessAddress: exports.randomness_address(),
    claimsAddress: exports.claims_address(),
    ecdsaAddress: exports.ecdsa_address(),
  }
}

/** A BIP-340 signature, with what it claims to sign and its x-only key. */
export type Claim = Readonly<Record<'signature' | 'message' | 'publicKey', Uint8Array>>

/** Call it inside a guarded call. */
function writeClaim(verifier: Verifier, index: number, claim: Claim): void {
  const { exports, heap, claimsAddress, fieldBytes } = verifier
  const address = claimsAddress + index * claimBytes(fieldBytes)
  copyInput(heap, [claim.signature, address, 2 * fieldBytes])
  copyInput(heap, [claim.publicKey, address + 2 * fieldBytes, fieldBytes])
  exports.begin_challenge(index)
  absorb(verifier, new Uint8Array(claim.message))
  exports.end_challenge(index)
}

const verdictOf = ({ heap, claimsAddress, fieldBytes }: Verifier, index: number): boolean =>
  heap[claimsAddress + (index + 1) * claimBytes(fieldBytes) - 1] === 1

/** `claim` must be an object of our own, with no getters. */
export const schnorrVerify = (verifier: Verifier, claim: Claim): boolean =>
  guardedCall(verifier, [], () => {
    writeClaim(verifier, 0, claim)
    verifier.exports.schnorr_verify(1, 0)
    return verdictOf(verifier, 0)
  })

/**
 * The verdicts on the claims, a group at a time. A group's sum is wasted work if it fails. So after
 * a group with a false signature no sum is tried, until a whole group has turned out well.
 */
function* groupVerdicts(
  verifier: Verifier,
  claims: readonly Claim[],
  randomness: Uint8Array,
): Generator<boolean[]> {
  const inputs: Input[] = [[randomness, verifier.randomnessAddress, DIGEST_BYTES]]
  const size = partSize(claims.length, GROUP_CAPACITY)
  let lastFailed = 0
  for (let start = 0; start < claims.length; start += size) {
    const group = claims.slice(start, start + size)
    yield guardedCall(verifier, inputs, () => {
      for (const [index, claim] of group.entries()) writeClaim(verifier, index, claim)
      lastFailed = verifier.exports.schnorr_verify(group.length, 1 - lastFailed)
      return group.map((_, index) => verdictOf(verifier, index))
    })
  }
}

export const schnorrVerdicts = (...call: Parameters<typeof groupVerdicts>): boolean[] =>
  [...groupVerdicts(...call)].flat()

/** Stops at the first group with a false signature. */
export function schnorrVerifyAll(...call: Parameters<typeof groupVerdicts>): boolean {
  for (const verdicts of groupVerdicts(...call)) if (verdicts.includes(false)) return false
  return true
}

const ecdsaInputs = (
  { ecdsaAddress, fieldBytes }: Verifier,
  signature: Uint8Array,
  hash: Uint8Array,
): Input[] => [
  [signature, ecdsaAddress, 2 * fieldBytes],
  [hash, ecdsaAddress + 2 * fieldBytes, fieldBytes],
]

const keyAddress = ({ ecdsaAddress, fieldBytes }: Verifier): number => ecdsaAddress + 3 * fieldBytes

/** The status of a bad key, or of a bad signature, or else STATUS_OK. */
export function ecdsaVerify(
  verifier: Verifier,
  signature: Uint8Array,
  hash: Uint8Array,
  publicKey: PointRecord,
  demandsLowS: boolean,
): number {
  const key = pointInput(publicKey, keyAddress(verifier), verifier.fieldBytes)
  return guardedCall(verifier, [...ecdsaInputs(verifier, signature, hash), key], () => {
    verifier.heap[keyAddress(verifier)] = publicKey.tag
    return verifier.exports.ecdsa_verify(Number(demandsLowS))
  })
}

export function ecdsaRecover(
  verifier: Verifier,
  signature: Uint8Array,
  hash: Uint8Array,
  recoveryId: number,
  form: Form,
): Outcome<Bytes> {
  const { exports, heap, fieldBytes } = verifier
  return guardedCall(
    verifier,
    ecdsaInputs(verifier, signature, hash),
    () =>
      exports.ecdsa_recover(recoveryId, form) ||
      readRecord(heap, keyAddress(verifier), fieldBytes, form),
  )
}
