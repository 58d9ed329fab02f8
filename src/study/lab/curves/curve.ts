/** The one maker of curve objects. It knows them again, so that no unchecked record passes for one. */
import { bitLength } from '../fields/numbers.js'
import type { CurveRecord, Equation, LabCurve, Point } from './types.js'

export interface Subgroup {
  readonly generator: Point
  readonly order: bigint
  readonly cofactor: bigint
}

const made = new WeakSet<object>()

/** Whether `getCurve` or `defineCurve` made it, so that it can be trusted. */
export const isCurve = (value: unknown): value is LabCurve => made.has(value as object)

/** Takes its arguments on trust. */
export function makeCurve(name: string, equation: Equation, subgroup: Subgroup): LabCurve {
  const { generator, order, cofactor } = subgroup
  const fieldBits = 'p' in equation ? bitLength(equation.p) : (equation.polynomial[0] as number)
  const curve: LabCurve = Object.freeze({
    name,
    ...equation,
    family: equation.form === 'weierstrass' ? 'prime' : equation.form,
    fieldBits,
    fieldSize: 'p' in equation ? equation.p : 1n << BigInt(fieldBits),
    generator: Object.freeze({ x: generator.x, y: generator.y }),
    order,
    cofactor,
  })
  if ('polynomial' in curve) Object.freeze(curve.polynomial)
  made.add(curve)
  return curve
}

/** A record that JSON can hold, and that defines the same curve. */
export function recordOf(curve: LabCurve): CurveRecord {
  const { family, fieldBits, fieldSize, ...record } = curve
  const inHex = (_: string, value: unknown) =>
    typeof value === 'bigint' ? `0x${value.toString(16)}` : value
  return JSON.parse(JSON.stringify(record, inHex))
}
