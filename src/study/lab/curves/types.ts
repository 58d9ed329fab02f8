/** Curves as the lab holds them, and as users describe them. */
import type { CurveFamily } from '../../../catalog/coordinates.js'

export type { CurveFamily }

/**
 * - `weierstrass`: y² = x³ + ax + b over F_p
 * - `montgomery`: by² = x³ + ax² + x over F_p
 * - `edwards`: ax² + y² = 1 + dx²y² over F_p
 * - `binary`: y² + xy = x³ + ax² + b over GF(2^m)
 */
export type CurveForm = 'weierstrass' | 'montgomery' | 'edwards' | 'binary'

/** An affine point. On a binary curve, bit i of a coordinate is the coefficient of tⁱ. */
export interface Point {
  readonly x: bigint
  readonly y: bigint
}

/** A curve's equation and field. Every coefficient is reduced: a = −3 is held as p − 3. */
export type Equation =
  | {
      readonly form: 'weierstrass' | 'montgomery'
      readonly p: bigint
      readonly a: bigint
      readonly b: bigint
    }
  | { readonly form: 'edwards'; readonly p: bigint; readonly a: bigint; readonly d: bigint }
  | {
      readonly form: 'binary'
      /** The exponents of the field polynomial, highest first: `[163, 7, 6, 3, 0]`. */
      readonly polynomial: readonly number[]
      readonly a: bigint
      readonly b: bigint
    }

/** A curve that has been validated. It is frozen, and only `getCurve` and `defineCurve` make one. */
export type LabCurve = Equation & {
  readonly name: string
  /** The form, with `prime` for `weierstrass`. */
  readonly family: CurveFamily
  /** The length of p, or the degree m. */
  readonly fieldBits: number
  /** The number of field elements, p or 2^m. Coordinates lie below it. */
  readonly fieldSize: bigint
  readonly generator: Point
  /** The order of the generator. */
  readonly order: bigint
  /** The number of points, divided by `order`. */
  readonly cofactor: bigint
}

/** A bigint, a safe integer, or text: decimal, or hexadecimal after `0x`. */
export type Whole = bigint | number | string

/** What `defineCurve` takes, besides a record of std-curves. */
export interface CurveRecord {
  readonly name: string
  readonly form: CurveForm
  readonly p?: Whole | undefined
  readonly polynomial?: readonly number[] | undefined
  readonly a: Whole
  readonly b?: Whole | undefined
  readonly d?: Whole | undefined
  readonly generator?: { readonly x: Whole; readonly y: Whole } | undefined
  readonly order?: Whole | undefined
  readonly cofactor?: Whole | undefined
}
