import { codedError } from '../../errors.js'
import { typeName } from '../../runtime/bytes.js'
import { groupOf, samePoint } from './curves/group.js'
import type { LabCurve, Point } from './curves/types.js'
import { leakageOf } from './leakage.js'
import type { Setting } from './machine/abi.js'
import { descriptionOf, idOf, type VariantPlan } from './matrix.js'
import { runnerFor } from './runner.js'
import { scalarsFor } from './scalars.js'
import { asSum, failureOf, stepsOf } from './steps.js'
import { countsOf, meanCounts, type OperationTrace } from './trace.js'
import { formulaFails, needsJudge, wrongFormula } from './trust.js'
import type { Variant } from './types.js'

/** How many bits longer than the field a scalar may be. */
const SPARE_SCALAR_BITS = 8

function assertBigInt(value: unknown, what: string): asserts value is bigint {
  if (typeof value === 'bigint') return
  const message = `${what} must be a bigint, such as 5n, not ${typeName(value)}.`
  throw codedError('wrong-type', message, TypeError)
}

function assertScalar({ name, fieldBits }: LabCurve, k: bigint): void {
  assertBigInt(k, 'The scalar')
  const bits = fieldBits + SPARE_SCALAR_BITS
  if (k >> BigInt(bits) === 0n) return
  const message = `A scalar on ${name} must be from 0 to 2^${bits} - 1.`
  throw codedError('out-of-range', message, RangeError)
}

/** A copy of the point, whose coordinates must be field elements. */
function checkedPoint(curve: LabCurve, point: Point): Point {
  const { name, fieldSize, form, fieldBits } = curve
  if (typeof point !== 'object' || point === null) {
    const message = `The point must be an object { x, y }, not ${typeName(point)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  const { x, y } = point
  for (const [axis, value] of Object.entries({ x, y })) {
    assertBigInt(value, `The point's ${axis}`)
    if (value >= 0n && value < fieldSize) continue
    const limit = form === 'binary' ? `2^${fieldBits}` : 'p'
    const message = `The point is not on ${name}: its ${axis} must be from 0 to ${limit} - 1.`
    throw codedError('out-of-range', message, RangeError)
  }
  return { x, y }
}

/** The plan must be one that is offered. Nothing is compiled or started until it is used. */
export function createVariant(plan: VariantPlan): Variant {
  const { curve, coordinates, algorithm, inversion, lanes } = plan
  const id = idOf(plan)
  const runner = () => runnerFor(curve, coordinates, lanes)
  let onGenerator: Setting | undefined
  let isJudged: boolean | undefined

  function settingFor(given: Point = curve.generator): Setting {
    if (given === curve.generator && onGenerator) return onGenerator
    const point = checkedPoint(curve, given)
    const setting = runner().setting(inversion, point)
    runner().start(setting)
    // Only on a Weierstrass curve is x = 0 an ordinary abscissa, which some ladders can take.
    if (coordinates.addition === 'differential' && point.x === 0n && curve.form !== 'weierstrass') {
      throw formulaFails('x-zero', 'The point has x = 0, by which the x-only ladders divide.')
    }
    if (given === curve.generator) onGenerator = setting
    else if (runner().formulas.collapse) assertInSubgroup(setting)
    return setting
  }

  function assertInSubgroup(setting: Setting): void {
    const machine = runner().start(setting)
    if (machine.multiply(machine.scalar(curve.order), algorithm) && !machine.result()) return
    const message = `The point is outside the prime-order subgroup of ${curve.name}: it cannot be collapsed.`
    throw codedError('wrong-subgroup', message, RangeError)
  }

  function record(k: bigint, setting: Setting, withValues = false) {
    assertScalar(curve, k)
    const machine = runner().start(setting)
    const work = () => machine.multiply(machine.scalar(k), algorithm)
    const performed = runner().record(work, withValues)
    if (performed.some(({ hasFailed }) => hasFailed))
      throw failureOf(runner(), performed, setting.point)
    return performed
  }

  /** The machine's last result, which is k times the setting's point. */
  function result(k: bigint, { point }: Setting): Point | null {
    const found = asSum(curve, runner().machine.result())
    isJudged ??= needsJudge(coordinates, curve)
    const wanted = isJudged ? groupOf(curve).multiply(k, asSum(curve, point)) : found
    if (samePoint(found, wanted)) return found
    if (wanted === undefined) {
      const reason = 'the affine law meets a point at infinity of the Edwards curve'
      throw formulaFails('other', `The result of ${id} cannot be confirmed: ${reason} (other).`)
    }
    throw wrongFormula(`${id} gives a wrong point for ${k} times (${point.x}, ${point.y}).`)
  }

  function trace(k: bigint, setting: Setting): OperationTrace {
    const performed = record(k, setting)
    result(k, setting)
    return performed.flatMap(({ operation, phase, field, isIdle }) =>
      isIdle ? [] : { operation, phase, field },
    )
  }

  const count = (k: bigint, setting: Setting) =>
    countsOf(trace(k, setting), runner().innerWorkOf(inversion))

  return Object.freeze<Variant>({
    id,
    description: descriptionOf(plan),
    curve: curve.name,
    family: curve.family,
    fieldBits: curve.fieldBits,
    coordinates: coordinates.name,
    algorithm: algorithm.name,
    inversion: inversion.name,
    lanes,
    multiply(k, point) {
      const setting = settingFor(point)
      assertScalar(curve, k)
      const machine = runner().start(setting)
      // A failure is repeated with the journal on, to say where it lies.
      if (!machine.multiply(machine.scalar(k), algorithm)) record(k, setting)
      return result(k, setting)
    },
    count: (k, point) => count(k, settingFor(point)),
    trace: (k, point) => trace(k, settingFor(point)),
    steps(k, point) {
      const setting = settingFor(point)
      return stepsOf(runner(), record(k, setting, true), setting.point)
    },
    leakage: (k, point) => leakageOf(trace(k, settingFor(point)), algorithm),
    workload(scalars = scalarsFor(curve), point = curve.generator) {
      const list: readonly bigint[] = Array.isArray(scalars) ? scalars : [scalars]
      if (list.length === 0) {
        throw codedError('out-of-range', 'A workload needs at least one scalar.', RangeError)
      }
      const setting = settingFor(point)
      const counts = meanCounts(Array.from(list, (k) => count(k, setting)))
      const ready = runner()
      const inputs = list.map((k) => ready.machine.scalar(k))
      let turn = 0
      function run() {
        ready.start(setting).multiply(inputs[turn] as Uint8Array, algorithm)
        turn = (turn + 1) % inputs.length
      }
      return { run, operations: 1, counts }
    },
  })
}
