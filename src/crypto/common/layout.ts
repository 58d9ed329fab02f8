/**
 * What TypeScript and the exchange modules must agree on. The build writes all of it into each
 * module's constants.h, so this is the only place where these numbers stand.
 */
import type { Failures } from '../../runtime/status.js'

// How a point is written. The last two are SEC 1's prefixes.
export const FORM_X = 0
export const FORM_COLLAPSED = 1
export const FORM_COMPRESSED = 2
export const FORM_UNCOMPRESSED = 4
export type Form = 0 | 1 | 2 | 4

/** A record is a tag, x and y. */
export const recordBytes = (fieldBytes: number): number => 1 + 2 * fieldBytes

/**
 * The tag of each result of a batch is its status. This bit is set as well if the result was asked
 * for in FORM_COMPRESSED and its prefix is 03.
 */
export const TAG_ODD = 0x80

/** Half as long again as a secret key, so that reducing it leaves no bias worth the name. */
export const seedBytes = (fieldBytes: number): number => fieldBytes + Math.ceil(fieldBytes / 2)

/** The most points that one call of a module takes. */
export const BATCH_CAPACITY = 512

/** A prime curve's batch pays for an inversion at every step, which fewer points do not win back. */
export const SMALLEST_BATCH = 48

/** The same for many scalars on one point that has tables, where every step is an addition. */
export const SMALLEST_FIXED_BATCH = 24

/** No failure: `prepare` has no tables for this point, so it must be multiplied in the usual way. */
export const STATUS_NO_TABLES = 0x7f

/** The messages take the curve's name. */
export const failures: Failures<string> = {
  'invalid-secret-key': (curve) =>
    curve === 'X448' // where any bytes are in range
      ? 'The X448 secret key is a multiple of the group order, which gives an all-zero result.'
      : `The ${curve} secret key is out of range: it must be above 0 and below the group order.`,
  'out-of-range': (curve) => `The ${curve} public key has a coordinate out of range for the field.`,
  'not-on-curve': (curve) =>
    `The ${curve} public key is not on the curve: it is damaged, or belongs to another curve.`,
  'x-zero': (curve) => `The ${curve} public key has x = 0, the point of order 2.`,
  'wrong-subgroup': (curve) => `The ${curve} public key is outside the prime-order subgroup.`,
  'low-order': (curve) =>
    `The ${curve} public key is a point of low order, which gives an all-zero secret.`,
}
