/**
 * How far a user's formulas can be trusted. The machine is never wrong if they are identities of
 * polynomials (see wasm/lab/point.h), and a few sample points nearly always settle that.
 */
import type { CoordinateSystem } from '../../catalog/coordinates.js'
import { codedError } from '../../errors.js'
import type { LabCurve } from './curves/types.js'
import { holdsOn } from './formula/check.js'
import { operandsOf } from './formula/program.js'
import type { FailureKind, Program } from './formula/types.js'
import { ownFormulas } from './systems.js'

export const wrongFormula = (message: string): Error =>
  codedError('wrong-formula', `${message} checkFormula says more.`, RangeError)

/** A formula that holds has met an input on which it does not. */
export const formulaFails = (kind: FailureKind, message: string): Error =>
  Object.assign(codedError(kind === 'x-zero' ? kind : 'formula-fails', message, RangeError), {
    kind,
  })

/** Throws unless each formula gives the group law on sample points of the curve. */
export function assertHold(coordinates: CoordinateSystem, curve: LabCurve): void {
  for (const formula of ownFormulas(coordinates)) {
    const counterexample = holdsOn(formula, curve)
    if (!counterexample) continue
    const which = `The ${formula.operation} formula of ${coordinates.name}`
    throw wrongFormula(`${which} is wrong on ${curve.name}. ${counterexample.reason}`)
  }
}

/** A bound on the degrees of the outputs' numerators and denominators. */
function degreeOf({ values }: Program): number {
  const divides = values.some(({ op }) => op === 'inv' || op === 'div')
  const degrees: number[] = []
  for (const value of values) {
    const [a = 0, b = 0] = operandsOf(value).map((place) => degrees[place])
    const isSum = value.op === 'add' || value.op === 'sub'
    if (value.op === 'input') degrees.push(1)
    else if (value.op === 'sqr') degrees.push(2 * a)
    else degrees.push(isSum && !divides ? Math.max(a, b) : a + b)
  }
  return degrees.reduce((most, degree) => Math.max(most, degree), 1)
}

/**
 * Whether a wrong formula could have passed on the samples. That takes a degree that comes near the
 * number of points, as on a toy curve. Every result is then compared with the affine law's.
 */
export const needsJudge = (coordinates: CoordinateSystem, { order }: LabCurve): boolean =>
  ownFormulas(coordinates)
    .flatMap((formula) => [formula, formula.system.fromAffine, formula.system.toAffine])
    .some((program) => degreeOf(program) * 2 ** 48 > Number(order))
