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
import { claimBytes, DIGEST_BYTES, SUM_CAPACITY } from './layout.js'

interface Exports extends WipeExport {
  chunk_address(): number
  randomness_address(): number
  claims_address(): number
  ecdsa_address(): number
  begin_challenge(index: number): void
  absorb(length: number): void
  end_challenge(index: number): void
  schnorr_verify(index: number): number
  schnorr_verify_sum(count: number): number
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

/** `claim` must be an object of our own, with no getters. */
export const schnorrVerify = (verifier: Verifier, claim: Claim): boolean =>
  guardedCall(verifier, [], () => {
    writeClaim(verifier, 0, claim)
    return verifier.exports.schnorr_verify(0) === 1
  })

/** A sum of fewer signatures is slower than verifying each. */
export const SMALLEST_SUM = 4

/** Runs `work` with the claims, of which there are at most SUM_CAPACITY, in the module. */
const withClaims = <Result>(
  verifier: Verifier,
  claims: readonly Claim[],
  randomness: Uint8Array,
  work: () => Result,
): Result =>
  guardedCall(verifier, [[randomness, verifier.randomnessAddress, DIGEST_BYTES]], () => {
    for (const [index, claim] of claims.entries()) writeClaim(verifier, index, claim)
    return work()
  })

/** Whether all claims hold. It stops at the first sum that fails. */
export function schnorrVerifyAll(
  verifier: Verifier,
  claims: readonly Claim[],
  randomness: Uint8Array,
): boolean {
  if (claims.length < SMALLEST_SUM) return claims.every((claim) => schnorrVerify(verifier, claim))
  const size = partSize(claims.length, SUM_CAPACITY)
  for (let start = 0; start < claims.length; start += size) {
    const part = claims.slice(start, start + size)
    const testSum = () => verifier.exports.schnorr_verify_sum(part.length) === 1
    if (!withClaims(verifier, part, randomness, testSum)) return false
  }
  return true
}

/** A longer sum would save a tenth on each signature, and lose far more when it fails. */
export const LONGEST_SEARCHED_SUM = 64

/**
 * The verdict on each claim. A part of the list is tested by its sum, and one by one if that fails.
 * A failed sum is wasted work, so after false signatures the next part is half as long as the mean
 * distance between them, and after a good part it is twice as long. Where most signatures are false,
 * the parts stay too short for any sum to be tried.
 */
export function schnorrVerdicts(
  verifier: Verifier,
  claims: readonly Claim[],
  randomness: Uint8Array,
): boolean[] {
  const { exports } = verifier
  const verdicts: boolean[] = []
  for (let size = LONGEST_SEARCHED_SUM; verdicts.length < claims.length; ) {
    const part = claims.slice(verdicts.length, verdicts.length + size)
    const found = withClaims(verifier, part, randomness, () => {
      const allHold = part.length >= SMALLEST_SUM && exports.schnorr_verify_sum(part.length) === 1
      return part.map((_, index) => allHold || exports.schnorr_verify(index) === 1)
    })
    verdicts.push(...found)
    const bad = found.filter((holds) => !holds).length
    size = bad ? Math.ceil(size / (2 * bad)) : Math.min(2 * size, LONGEST_SEARCHED_SUM)
  }
  return verdicts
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
