/** The curves that the lab knows by name: those of the exchange, two Edwards curves and two toys. */
import { binaryCurves } from '../../../catalog/binary-curves.js'
import { edwardsCurves } from '../../../catalog/edwards-curves.js'
import { montgomeryCurves } from '../../../catalog/montgomery-curves.js'
import { findCurveName } from '../../../catalog/names.js'
import { weierstrassCurves } from '../../../catalog/prime-curves.js'
import { codedError } from '../../../errors.js'
import { typeName } from '../../../runtime/bytes.js'
import { mod } from '../fields/numbers.js'
import { isCurve, makeCurve } from './curve.js'
import type { LabCurve } from './types.js'

const subgroup = (x: bigint, y: bigint, order: bigint, cofactor: number) => ({
  generator: { x, y },
  order,
  cofactor: BigInt(cofactor),
})

export const labCurves: readonly LabCurve[] = Object.freeze([
  ...weierstrassCurves.map(({ name, field: { p }, a, b, gx, gy, n }) =>
    makeCurve(name, { form: 'weierstrass', p, a: mod(a, p), b }, subgroup(gx, gy, n, 1)),
  ),
  ...montgomeryCurves.map(({ name, field: { p }, a, gu, gv, n, h }) =>
    makeCurve(name, { form: 'montgomery', p, a, b: 1n }, subgroup(gu, gv, n, h)),
  ),
  ...edwardsCurves.map(({ name, field: { p }, a, d, gx, gy, n, h }) =>
    makeCurve(name, { form: 'edwards', p, a: mod(a, p), d: mod(d, p) }, subgroup(gx, gy, n, h)),
  ),
  ...binaryCurves.map(({ name, field: { m, terms }, a, b, gx, gy, n, h }) =>
    makeCurve(name, { form: 'binary', polynomial: [m, ...terms], a, b }, subgroup(gx, gy, n, h)),
  ),
  // a = −3, with the least b that gives a prime order and no point with x = 0.
  makeCurve('toy97', { form: 'weierstrass', p: 97n, a: 94n, b: 10n }, subgroup(1n, 28n, 109n, 1)),
  // a = 1, with the least b > 1 that gives twice a prime, as on the B curves.
  makeCurve(
    'toy-b7',
    { form: 'binary', polynomial: [7, 1, 0], a: 1n, b: 3n },
    subgroup(3n, 87n, 71n, 2),
  ),
])

export const isBuiltIn = (curve: LabCurve): boolean => labCurves.includes(curve)

/** The built-in curve with this name or alias, in any letter case. */
export function findCurve(name: string): LabCurve | undefined {
  const wanted = /^ed25519$/i.test(name) ? 'edwards25519' : (findCurveName(name)?.name ?? name)
  return labCurves.find((curve) => curve.name.toLowerCase() === wanted.toLowerCase())
}

/** A built-in curve by its name or any alias. */
export function getCurve(name: string): LabCurve {
  if (typeof name !== 'string') {
    throw codedError('wrong-type', `The curve must be a name, not ${typeName(name)}.`, TypeError)
  }
  const curve = findCurve(name)
  if (curve) return curve
  const names = labCurves.map((each) => each.name).join(', ')
  const message = `The lab has no curve ${JSON.stringify(name)}. It has ${names}.`
  throw codedError('unknown-name', message, RangeError)
}

/** The curve that an argument stands for. */
export function curveOf(given: string | LabCurve): LabCurve {
  if (isCurve(given)) return given
  if (typeof given === 'string') return getCurve(given)
  const message = `The curve must be a name, or come from defineCurve. This is a plain ${typeName(given)}.`
  throw codedError('wrong-type', message, TypeError)
}
