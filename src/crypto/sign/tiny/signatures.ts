/** The functions of tiny-secp256k1 that sign and verify. Each takes a hash of 32 bytes. */
import { type Bytes, isAllZero } from '../../../runtime/bytes.js'
import { STATUS_OK } from '../../../runtime/status.js'
import { FORM_COMPRESSED, FORM_UNCOMPRESSED } from '../../common/layout.js'
import { frame } from '../../common/point-format.js'
import { statusOf } from '../layout.js'
import { schnorr } from '../schnorr.js'
import { ecdsaSign, type RecoverableSignature } from '../sign-abi.js'
import { signer } from '../signer.js'
import { verifier } from '../verifier.js'
import { ecdsaRecover, ecdsaVerify } from '../verify-abi.js'
import {
  checkHash,
  checkPointLength,
  checkPrivate,
  checkSignature,
  checkXOnlyLength,
  demand,
  hasLength,
  refusal,
  withoutHybridPrefix,
} from './checks.js'
import { isXOnlyPoint } from './points.js'

export type RecoveryIdType = RecoverableSignature['recoveryId']

/** Starts the modules that sign and verify. No call needs it: each starts what it uses. */
export function __initializeContext(): void {
  signer()
  verifier()
}

function checkSigning(h: Uint8Array, d: Uint8Array, e: Uint8Array | undefined): void {
  checkHash(h)
  checkPrivate(d)
  demand(e === undefined || hasLength(e, 32), 'invalid-extra-data')
}

/** ECDSA with low s and the nonce of RFC 6979, into which `e` mixes 32 more bytes. */
export function signRecoverable(
  h: Uint8Array,
  d: Uint8Array,
  e?: Uint8Array,
): RecoverableSignature {
  checkSigning(h, d, e)
  const outcome = ecdsaSign(signer(), h, d, e)
  if (typeof outcome === 'number') throw refusal('invalid-secret-key')
  return outcome
}

/** The signature of `signRecoverable`. */
export const sign = (h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes =>
  signRecoverable(h, d, e).signature

/** BIP-340, with `e` for auxiliary randomness, or else zeros. */
export function signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes {
  checkSigning(h, d, e)
  return schnorr.sign(h, d, e ?? new Uint8Array(32))
}

const FORMAT = { name: 'secp256k1', fieldBytes: 32, bareForm: 'compact' } as const

/** ECDSA. A high s passes unless `strict` is true. */
export function verify(
  h: Uint8Array,
  Q: Uint8Array,
  signature: Uint8Array,
  strict = false,
): boolean {
  checkHash(h)
  checkPointLength(Q)
  checkSignature(signature)
  const key = frame(FORMAT, withoutHybridPrefix(Q), false)
  const status = key && ecdsaVerify(verifier(), signature, h, key, strict === true)
  demand(status === STATUS_OK || status === statusOf('bad-signature'), 'invalid-point')
  return status === STATUS_OK
}

export function verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean {
  checkHash(h)
  checkXOnlyLength(Q)
  checkSignature(signature)
  if (schnorr.verify(signature, h, Q)) return true
  demand(isXOnlyPoint(Q), 'invalid-point')
  return false
}

/** The public key of an ECDSA signature, or null if it has none. */
export function recover(
  h: Uint8Array,
  signature: Uint8Array,
  recoveryId: RecoveryIdType,
  compressed = false,
): Bytes | null {
  checkHash(h)
  checkSignature(signature)
  demand([0, 1, 2, 3].includes(recoveryId), 'invalid-recovery-id')
  const [r, s] = [signature.subarray(0, 32), signature.subarray(32)]
  demand(!isAllZero(r) && !isAllZero(s), 'invalid-signature')
  const form = compressed ? FORM_COMPRESSED : FORM_UNCOMPRESSED
  const key = ecdsaRecover(verifier(), signature, h, recoveryId, form)
  demand(key !== statusOf('out-of-range'), 'invalid-recovery-id')
  // tiny-secp256k1 wants r to be the x of a point, even where the id says that r + n is.
  const isPointAtR = recoveryId < 2 ? key !== statusOf('not-on-curve') : isXOnlyPoint(r)
  demand(isPointAtR, 'invalid-signature')
  return typeof key === 'number' ? null : key
}
