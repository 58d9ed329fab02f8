/** The curves of all three families, as the lab sees them. */
import { type BinaryCurveParameters, binaryCurves } from './binary-curves.js'
import { type EdwardsCurve, edwardsCurves } from './edwards-curves.js'
import { type WeierstrassCurve, weierstrassCurves } from './prime-curves.js'

/** Weierstrass over a prime field, twisted Edwards, or Weierstrass over GF(2^m). */
export type CurveFamily = 'prime' | 'edwards' | 'binary'

/** An affine point. On a binary curve, bit i of a coordinate is the coefficient of tⁱ. */
export interface Point {
  readonly x: bigint
  readonly y: bigint
}

export interface LabCurve {
  readonly name: string
  readonly family: CurveFamily
  readonly fieldBits: number
  /** The number of field elements, p or 2^m. Coordinates lie below it. */
  readonly fieldSize: bigint
  readonly generator: Point
  /** The order of the generator. */
  readonly order: bigint
}

export type CurveParameters = WeierstrassCurve | EdwardsCurve | BinaryCurveParameters

export const labCurveParameters: readonly CurveParameters[] = [
  // The lab's doublings are those of the papers, which have these two values of a.
  ...weierstrassCurves.filter(({ a }) => a === -3n || a === 0n),
  ...edwardsCurves,
  ...binaryCurves,
]

export function describeCurve(parameters: CurveParameters): LabCurve {
  const { name, field, gx, gy, n } = parameters
  const curve = { name, generator: Object.freeze({ x: gx, y: gy }), order: n }
  if ('m' in field) {
    return { ...curve, family: 'binary', fieldBits: field.m, fieldSize: 1n << BigInt(field.m) }
  }
  const family = 'd' in parameters ? 'edwards' : 'prime'
  return { ...curve, family, fieldBits: field.p.toString(2).length, fieldSize: field.p }
}

export const labCurves: readonly LabCurve[] = Object.freeze(labCurveParameters.map(describeCurve))

/** The name of a curve's timed module within the lab's folder: `p256`, `edwards192`. */
export const labModuleId = (name: string): string => name.toLowerCase().replace(/-(?=\d)/, '')
