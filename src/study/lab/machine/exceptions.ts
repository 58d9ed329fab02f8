/** What a system and its formulas do with the identity and with equal operands, tried in BigInt. */
import { fieldOf } from '../curves/field.js'
import type { LabCurve, Point } from '../curves/types.js'
import { bind } from '../formula/bind.js'
import { type Elements, run } from '../formula/program.js'
import { getSystem } from '../formula/systems.js'
import type { Formula, System } from '../formula/types.js'

function lifted(system: System, curve: LabCurve, { x, y }: Point): bigint[] | undefined {
  const outputs = run(bind(system.lift, curve), fieldOf(curve), { x, y })
  return outputs && system.variables.map((name) => outputs[name] as bigint)
}

/** A formula's inputs, from its points in order. */
const inputsOf = ({ variables }: System, points: readonly (bigint[] | undefined)[]): Elements =>
  Object.fromEntries(
    points.flatMap((values = [], index) =>
      values.map((value, i) => [`${variables[i]}${index + 1}`, value]),
    ),
  )

/**
 * The variables of the identity, as they are usually written. The machine marks the identity with a
 * flag, so they matter only where `takesIdentity` holds.
 */
export function identityOf(system: System, curve: LabCurve): bigint[] {
  const onEdwards = curve.form === 'edwards' && lifted(system, curve, { x: 0n, y: 1n })
  if (onEdwards) return onEdwards
  const isWeighted = ['jacobian', 'modified-jacobian', 'xyzz'].includes(system.name)
  const leading = system.name === 'projective' ? [0n, 1n] : isWeighted ? [1n, 1n] : [1n]
  return system.variables.map((_, index) => leading[index] ?? 0n)
}

/**
 * Whether an addition or a ladder step deals with the identity itself, as a complete one does. It is
 * then left to do so, which keeps its trace regular. That is safe in homogeneous coordinates, where
 * the identity is a point like any other, so that a result is right unless its Z is zero.
 */
export function takesIdentity(system: System, formula: Formula, curve: LabCurve): boolean {
  const name = system.hasY ? 'projective' : 'xz'
  const isHomogeneous = system.name === name && curve.form !== 'edwards'
  if (!isHomogeneous || system !== getSystem(curve.form, name)) return false
  const [identity, point] = [identityOf(system, curve), lifted(system, curve, curve.generator)]
  const operands = system.hasY ? [identity, point] : [point, identity, point]
  const outputs = run(bind(formula, curve), fieldOf(curve), inputsOf(system, operands))
  return Boolean(outputs?.[system.hasY ? 'Z3' : 'Z5'])
}

/**
 * An addition that fails on equal points first forms the differences of their x and of their y. This
 * is the number of its operations up to the second of those, where code written by hand would test.
 */
export function operationsUntilEqual(add: Formula, curve: LabCurve): number {
  const { values } = bind(add, curve)
  const point = lifted(add.system, curve, curve.generator)
  const outputs = Object.fromEntries(values.map((_, place) => [place, place]))
  const results = run({ values, outputs }, fieldOf(curve), inputsOf(add.system, [point, point]))
  const done = [...values.entries()].filter(([, { op }]) => op !== 'input' && op !== 'constant')
  const differences = done.flatMap(([place, { op }], index) =>
    (op === 'sub' || op === 'add') && results?.[place] === 0n ? index + 1 : [],
  )
  return differences[1] ?? done.length
}
