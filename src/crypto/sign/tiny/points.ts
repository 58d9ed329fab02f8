/** The functions of tiny-secp256k1 on points and secret keys, over curvewatt/points. */
import { isCodedError } from '../../../errors.js'
import { secp256k1 } from '../../../generated/points/secp256k1.js'
import { type Bytes, isAllZero, lengthOf } from '../../../runtime/bytes.js'
import type { PointOptions } from '../../points/types.js'
import {
  checkPointLength,
  checkPrivate,
  checkTweak,
  checkXOnlyLength,
  demand,
  hasLength,
  passes,
  refusal,
  withoutHybridPrefix,
} from './checks.js'

const POINT_FAULTS = ['wrong-length', 'wrong-prefix', 'out-of-range', 'not-on-curve']

/** Runs a call of curvewatt/points. Its error about a point becomes the cause of "Expected Point". */
function onPoints<Result>(call: () => Result): Result {
  try {
    return call()
  } catch (error) {
    const isAboutPoint = isCodedError(error) && POINT_FAULTS.includes(error.code)
    throw isAboutPoint ? refusal('invalid-point', error) : error
  }
}

/** Unless `compressed` says otherwise, a result is written as the point `like` is. */
function written(compressed: boolean | undefined, like?: Uint8Array): PointOptions {
  const isCompressed = compressed === undefined ? !like || lengthOf(like) === 33 : compressed
  return { output: isCompressed ? 'compressed' : 'uncompressed' }
}

const X_ONLY: PointOptions = { form: 'compact' }

const isOnCurve = (point: Uint8Array, options?: PointOptions): boolean =>
  passes(() => onPoints(() => secp256k1.negate(point, options)), 'invalid-point')

export const isPoint = (p: Uint8Array): boolean =>
  hasLength(p, 33, 65) && isOnCurve(withoutHybridPrefix(p))

export const isPointCompressed = (p: Uint8Array): boolean => hasLength(p, 33) && isOnCurve(p)

export const isXOnlyPoint = (p: Uint8Array): boolean => hasLength(p, 32) && isOnCurve(p, X_ONLY)

/** pA + pB, or null for the identity. */
export function pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Bytes | null {
  checkPointLength(pA)
  checkPointLength(pB)
  const points = [pA, pB].map(withoutHybridPrefix)
  return onPoints(() => secp256k1.sum(points, written(compressed, pA)))
}

/** p + tweak·G, or null for the identity. */
export function pointAddScalar(
  p: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Bytes | null {
  checkPointLength(p)
  checkTweak(tweak)
  return onPoints(() => secp256k1.addTweak(withoutHybridPrefix(p), tweak, written(compressed, p)))
}

/** tweak·p, or null if the tweak is zero. */
export function pointMultiply(
  p: Uint8Array,
  tweak: Uint8Array,
  compressed?: boolean,
): Bytes | null {
  checkPointLength(p)
  checkTweak(tweak)
  return onPoints(() => secp256k1.multiply(withoutHybridPrefix(p), tweak, written(compressed, p)))
}

export function pointCompress(p: Uint8Array, compressed?: boolean): Bytes {
  checkPointLength(p)
  return onPoints(() => secp256k1.sum([withoutHybridPrefix(p)], written(compressed, p))) as Bytes
}

/** The public key of d. It is never null, but tiny-secp256k1's types say that it may be. */
export function pointFromScalar(d: Uint8Array, compressed?: boolean): Bytes | null {
  checkPrivate(d)
  return secp256k1.multiplyBase(d, written(compressed))
}

export const xOnlyPointFromScalar = (d: Uint8Array): Bytes => (pointFromScalar(d) as Bytes).slice(1)

export const xOnlyPointFromPoint = (p: Uint8Array): Bytes => pointCompress(p, true).slice(1)

export type TweakParity = 1 | 0

export interface XOnlyPointAddTweakResult {
  parity: TweakParity
  xOnlyPubkey: Bytes
}

/** p + tweak·G for an x-only p, or null for the identity. */
export function xOnlyPointAddTweak(
  p: Uint8Array,
  tweak: Uint8Array,
): XOnlyPointAddTweakResult | null {
  checkXOnlyLength(p)
  checkTweak(tweak)
  const sum = onPoints(() => secp256k1.addTweak(p, tweak, X_ONLY))
  return sum && { parity: sum[0] === 3 ? 1 : 0, xOnlyPubkey: sum.slice(1) }
}

/** Whether `xOnlyPointAddTweak` gives this key, and this parity if there is one. */
export function xOnlyPointAddTweakCheck(
  point: Uint8Array,
  tweak: Uint8Array,
  resultToCheck: Uint8Array,
  tweakParity?: TweakParity,
): boolean {
  checkXOnlyLength(point)
  checkXOnlyLength(resultToCheck)
  checkTweak(tweak)
  demand([undefined, 0, 1].includes(tweakParity), 'invalid-parity')
  const sum = xOnlyPointAddTweak(point, tweak)
  if (sum?.xOnlyPubkey.every((byte, i) => byte === resultToCheck[i])) {
    return tweakParity === undefined || tweakParity === sum.parity
  }
  demand(tweakParity === undefined || isXOnlyPoint(resultToCheck), 'invalid-point')
  return false
}

/** d + tweak, or null if that is zero. */
export function privateAdd(d: Uint8Array, tweak: Uint8Array): Bytes | null {
  checkPrivate(d)
  checkTweak(tweak)
  const sum = secp256k1.scalars.add(d, tweak)
  return isAllZero(sum) ? null : sum
}

/** d - tweak, or null if that is zero. */
export function privateSub(d: Uint8Array, tweak: Uint8Array): Bytes | null {
  checkPrivate(d)
  checkTweak(tweak)
  const negated = secp256k1.scalars.negate(tweak)
  try {
    return privateAdd(d, negated)
  } finally {
    negated.fill(0)
  }
}

export function privateNegate(d: Uint8Array): Bytes {
  checkPrivate(d)
  return secp256k1.scalars.negate(d)
}
