/** Follows a multiplication from point to point, with the affine law in BigInt beside it. */
import { type Group, groupOf, type Sum } from './curves/group.js'
import type { LabCurve, Point } from './curves/types.js'
import { bind } from './formula/bind.js'
import { run } from './formula/program.js'
import type { FailureKind } from './formula/types.js'
import type { Performed, Result } from './machine/journal.js'
import { systemOf } from './machine/routines.js'
import type { Runner } from './runner.js'
import { formulaFails, wrongFormula } from './trust.js'
import type { Step, StepResult } from './types.js'

interface Multiple {
  readonly multiple: bigint
  readonly point: Sum
}

/** What each result of the journal should be, by its number. */
function follow(performed: readonly Performed[], group: Group, base: Point) {
  const known: Multiple[] = [
    { multiple: 0n, point: null },
    { multiple: 1n, point: group.multiply(1n, base) },
  ]
  const at = (number: number) => known[number] as Multiple
  for (const { operation, results } of performed) {
    for (const { number, operands } of results) {
      const [p, q] = [at(operands[0]), at(operands[1])]
      known[number] =
        operation === 'negate'
          ? { multiple: -p.multiple, point: group.negate(p.point) }
          : { multiple: p.multiple + q.multiple, point: group.add(p.point, q.point) }
    }
  }
  return at
}

/** The affine law gives the identity of an Edwards curve as null, and the machine as (0, 1). */
export const asSum = ({ form }: LabCurve, point: Point | null): Point | null =>
  form === 'edwards' && point?.x === 0n && point.y === 1n ? null : point

/** The machine must still hold the values of these operations. */
export function stepsOf(runner: Runner, performed: readonly Performed[], base: Point): Step[] {
  const { curve, machine, formulas } = runner
  const group = groupOf(curve)
  const { field } = group
  const system = systemOf(formulas)
  const expected = follow(performed, group, asSum(curve, base) as Point)
  const denominator = system.denominator && bind(system.denominator, curve)
  const toAffine = bind(system.toAffine, curve)

  function affineOf(coordinates: Record<string, bigint>): Partial<Point> {
    const w = denominator && field.inv(run(denominator, field, coordinates)?.w as bigint)
    return run(toAffine, field, { ...coordinates, w: w ?? 1n }) ?? {}
  }

  function resultOf({ number, isIdentity }: Result, isFinal: boolean): StepResult {
    const finalNames = ['x', formulas.collapse ? 'u' : 'y']
    const hasNone = isIdentity && (isFinal || !denominator)
    const names = hasNone ? [] : isFinal ? finalNames : system.variables
    const coordinates = Object.fromEntries(
      names.map((name, i) => [name, machine.variable(number, i)]),
    )
    const { multiple, point } = expected(number)
    const wanted = point === null && curve.form === 'edwards' ? { x: 0n, y: 1n } : point
    const found = isIdentity ? undefined : isFinal ? coordinates : affineOf(coordinates)
    const isRight = found
      ? wanted && found.x === wanted.x && (found.y ?? wanted.y) === wanted.y
      : point === null
    if (isRight) return { multiple, coordinates, point: point ?? null }
    throw wrongFormula(
      `The formulas of ${runner.coordinates.name} give a wrong ${multiple}·P on ${curve.name}.`,
    )
  }

  return performed
    .filter(({ isIdle }) => !isIdle)
    .map(({ operation, phase, field: inField, results }) => {
      const all = results.map((result) => resultOf(result, phase === 'finish'))
      const step = { operation, phase, field: inField }
      if (operation !== 'step') return { ...step, ...(all.at(-1) as StepResult) }
      const [first, next] = all.sort((p, q) => Number(p.multiple - q.multiple))
      return { ...step, ...(first as StepResult), next: next as StepResult }
    })
}

const kindWords: Record<FailureKind, string> = {
  equal: 'equal points, and the system has no doubling of its own',
  opposite: 'opposite points',
  identity: 'the identity',
  'opposite-y': 'points with opposite y and different x',
  'x-zero': 'a difference with x = 0',
  'order-two': 'a point of order two, as an operand, their sum or their difference',
  other: 'these operands',
}

function kindOf({ curve, coordinates }: Runner, base: Point, p: Sum, q: Sum): FailureKind {
  const { field, add, negate } = groupOf(curve)
  if (coordinates.addition === 'differential' && base.x === 0n) return 'x-zero'
  if (p && q && p.x !== q.x && p.y === field.neg(q.y) && curve.form !== 'binary')
    return 'opposite-y'
  const hasOrderTwo = (point: Sum) => point && add(point, point) === null
  if ([p, q, add(p, q), add(p, negate(q))].some(hasOrderTwo)) return 'order-two'
  return coordinates.unified && p && q && p.x === q.x && p.y === q.y ? 'equal' : 'other'
}

/** The error that says where a multiplication failed, and on which kind of input. */
export function failureOf(runner: Runner, performed: readonly Performed[], base: Point): Error {
  const { curve, coordinates } = runner
  const upTo = performed.slice(0, performed.findIndex(({ hasFailed }) => hasFailed) + 1)
  const at = follow(upTo, groupOf(curve), asSum(curve, base) as Point)
  const { operation, results } = upTo.at(-1) as Performed
  const { operands, number } = results.at(-1) as Result
  const [p, q] = [at(operands[0]), at(operands[1])]
  const kind = kindOf(runner, base, p.point, q.point)
  const taken = [...new Set(operands)].filter(Boolean).map((each) => `${at(each).multiple}·P`)
  const cause =
    at(number).point === undefined
      ? 'The result is a point at infinity of the Edwards curve, which has no x and y'
      : `It fails on ${kindWords[kind]}`
  const message =
    `On ${curve.name}, the ${operation} of ${coordinates.name} cannot take ${taken.join(' and ')}, ` +
    `where P = (${base.x}, ${base.y}). ${cause} (${kind}). Use other formulas, or another point.`
  return formulaFails(kind, message)
}
