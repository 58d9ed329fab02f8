/** The objects of curvewatt/points. */
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import { failureOf, type Outcome } from '../../runtime/status.js'
import { listOf, scalarList } from '../common/arguments.js'
import { multiply } from '../common/curve-abi.js'
import { FORM_COMPRESSED, type Form } from '../common/layout.js'
import { type CurveModules, kernelLoader } from '../common/loader.js'
import { requireFrame } from '../common/point-format.js'
import { type PointSettings, readOptions } from '../common/point-options.js'
import type { PointRecord } from '../common/records.js'
import { addTweaks, negate, operate, type PointsExports, type ScalarOperation, sum } from './abi.js'
import { failures, STATUS_IDENTITY, STATUS_INVALID_SCALAR } from './layout.js'
import type { EncodedPoint, PointOptions, Points } from './types.js'

const DEFAULTS: PointSettings = { bare: false, cofactor: false, output: FORM_COMPRESSED }

export function pointsOf(modules: CurveModules): Points {
  const { name, fieldBytes } = modules
  const format = { name, fieldBytes, bareForm: 'compact' } as const
  const kernel = kernelLoader<PointsExports>(modules)
  const the = (noun: string): string => `The ${name} ${noun}`
  const settings = (options?: PointOptions) =>
    readOptions(name, 'compact', options, ['form', 'output'], DEFAULTS)

  function recordOf(point: EncodedPoint, bare: boolean, noun = 'point'): PointRecord {
    if (point !== null) return requireFrame(format, point, bare, noun)
    // Taking null for the identity would let a batch's invalid key drop out of a sum unnoticed.
    const message = `${the(noun)} is null, which stands for the identity or for an invalid key. Handle that case first.`
    throw codedError('wrong-type', message, TypeError)
  }

  /** `noun` names the argument that a failure would be about. */
  function resultOf(outcome: Outcome<Bytes>, noun: string): Bytes | null {
    if (typeof outcome !== 'number') return outcome
    if (outcome === STATUS_IDENTITY) return null
    throw failureOf(failures, outcome, the(noun))
  }

  function sumOf(
    points: EncodedPoint[],
    nounOf: (index: number) => string,
    options?: PointOptions,
  ) {
    const { bare, output } = settings(options)
    const records = points.map((point, index) => recordOf(point, bare, nounOf(index)))
    const total = sum(kernel(), records, output)
    if (!total || !('status' in total)) return total
    return resultOf(total.status, nounOf(records.indexOf(total.point)))
  }

  /** base + tweak·G for each tweak. Without a base, tweak·G. */
  function tweaked(
    base: PointRecord | null,
    tweaks: Uint8Array[],
    nounOf: (index: number) => string,
    output: Form,
  ): (Bytes | null)[] {
    const outcomes = addTweaks(kernel(), base, tweaks, output)
    if (typeof outcomes === 'number') throw failureOf(failures, outcomes, the('point'))
    return outcomes.map((outcome, index) =>
      typeof outcome === 'number' ? resultOf(outcome, nounOf(index)) : outcome,
    )
  }

  function scalarOf(operation: ScalarOperation, ...scalars: [Uint8Array, Uint8Array?]): Bytes {
    const what = scalars.length > 1 ? `One of the ${name} scalars` : the('scalar')
    for (const scalar of scalars) assertBytes(scalar, what, fieldBytes)
    const outcome = operate(kernel(), operation, ...scalars)
    if (typeof outcome === 'number') throw failureOf(failures, outcome, what)
    return outcome
  }

  return Object.freeze<Points>({
    name,
    add: (a, b, options) => sumOf([a, b], (i) => `point (argument ${i + 1})`, options),
    sum: (points, options) =>
      sumOf(listOf(points, 'points') as EncodedPoint[], (i) => `point at index ${i}`, options),
    negate(point, options) {
      const { bare, output } = settings(options)
      return resultOf(negate(kernel(), recordOf(point, bare), output), 'point')
    },
    multiply(point, scalar, options) {
      const { bare, output } = settings(options)
      const record = recordOf(point, bare)
      assertBytes(scalar, the('scalar (the second argument)'), fieldBytes)
      const outcome = multiply(kernel(), scalar, record, output)
      return resultOf(outcome, outcome === STATUS_INVALID_SCALAR ? 'scalar' : 'point')
    },
    multiplyBase(scalar, options) {
      const { output } = readOptions(name, 'compact', options, ['output'], DEFAULTS)
      assertBytes(scalar, the('scalar'), fieldBytes)
      return tweaked(null, [scalar], () => 'scalar', output)[0] ?? null
    },
    addTweak(point, tweak, options) {
      const { bare, output } = settings(options)
      assertBytes(tweak, the('tweak (the second argument)'), fieldBytes)
      return tweaked(recordOf(point, bare), [tweak], () => 'tweak', output)[0] ?? null
    },
    addTweaks(point, tweaks, options) {
      const { bare, output } = settings(options)
      const list = scalarList(tweaks, 'tweak', modules)
      return tweaked(recordOf(point, bare), list, (i) => `tweak at index ${i}`, output)
    },
    scalars: Object.freeze<Points['scalars']>({
      add: (a, b) => scalarOf('add', a, b),
      negate: (a) => scalarOf('negate', a),
      multiply: (a, b) => scalarOf('multiply', a, b),
      invert: (a) => scalarOf('invert', a),
    }),
    backend: () => kernel().backend,
  })
}
