import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import type { FormOptions, Output, PublicKey } from '../common/types.js'

/** A point, as a public key is written. */
export type EncodedPoint = PublicKey

export interface PointOptions extends FormOptions<'compact'> {
  /** How results are written. The default is 'compressed'. */
  output?: Output | undefined
}

/** Arithmetic modulo the group order n, on big-endian scalars from 0 to n - 1. */
export interface Scalars {
  add(a: Uint8Array, b: Uint8Array): Bytes
  negate(a: Uint8Array): Bytes
  multiply(a: Uint8Array, b: Uint8Array): Bytes
  /** Throws for zero. */
  invert(a: Uint8Array): Bytes
}

/**
 * The group of one curve. A result is null if it is the identity, which no argument can be. Scalars
 * and tweaks are big-endian, from 0 to n - 1, and may be secret. Every member works when destructured.
 */
export interface Points {
  readonly name: string
  add(a: EncodedPoint, b: EncodedPoint, options?: PointOptions): Bytes | null
  sum(points: readonly EncodedPoint[], options?: PointOptions): Bytes | null
  negate(point: EncodedPoint, options?: PointOptions): Bytes | null
  multiply(point: EncodedPoint, scalar: Uint8Array, options?: PointOptions): Bytes | null
  /** scalar·G */
  multiplyBase(scalar: Uint8Array, options?: Pick<PointOptions, 'output'>): Bytes | null
  /** point + tweak·G */
  addTweak(point: EncodedPoint, tweak: Uint8Array, options?: PointOptions): Bytes | null
  /** `addTweak` for each of many tweaks, faster. */
  addTweaks(
    point: EncodedPoint,
    tweaks: readonly Uint8Array[],
    options?: PointOptions,
  ): (Bytes | null)[]
  readonly scalars: Scalars
  /** The build that runs this curve's points here. Asking loads it. */
  backend(): Backend
}
