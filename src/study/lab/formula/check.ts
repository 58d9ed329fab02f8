/** Tells whether a formula gives the group law, and on which exceptional inputs it does not. */
import { codedError } from '../../../errors.js'
import { typeName } from '../../../runtime/bytes.js'
import { curveOf } from '../curves/built-in.js'
import { fieldOf } from '../curves/field.js'
import type { Equation, LabCurve } from '../curves/types.js'
import { bitLength } from '../fields/numbers.js'
import { largeCurves, toyCurves } from './check/curves.js'
import { Inputs, type Pair } from './check/inputs.js'
import { type Failure, Judge } from './check/judge.js'
import { faultAt, start } from './faults.js'
import { isFormula } from './parse.js'
import type { Example, FailureKind, Formula, FormulaCheck } from './types.js'

const failureKinds: readonly FailureKind[] = [
  'equal',
  'opposite',
  'identity',
  'opposite-y',
  'x-zero',
  'order-two',
  'other',
]

/** Roughly what the pairs of toy curves may take in all. A long formula gets only some of them. */
const microsecondsForPairs = 300_000

interface Trial {
  readonly kinds: readonly FailureKind[]
  readonly failure: Failure | undefined
}

/** A formula on one curve. */
class Trials {
  readonly inputs: Inputs
  readonly #formula: Formula
  readonly #judge: Judge
  readonly #bits: number
  readonly #isBinary: boolean

  constructor(formula: Formula, curve: Equation) {
    const { size, isBinary } = fieldOf(curve)
    this.#formula = formula
    this.#judge = new Judge(formula, curve)
    this.#bits = bitLength(size)
    this.#isBinary = isBinary
    this.inputs = new Inputs(curve)
  }

  /** How many inputs fit into that time. It is a count, so every run is the same. */
  #affordable(microseconds: number): number {
    const microsecondsPerOperation = this.#bits * (this.#isBinary ? 0.05 : 0.015)
    const operations = 2.5 * this.#judge.program.values.length + 20 * this.#formula.cost.inv + 60
    return Math.ceil(microseconds / microsecondsPerOperation / operations)
  }

  *on(pairs: Iterable<Pair>, most = Infinity): Generator<Trial, void> {
    let tried = 0
    for (const pair of pairs) {
      const given = this.inputs.caseOf(this.#formula.operation, pair)
      const failure = given ? this.#judge.failureOn(given) : null
      if (given && failure !== null) yield { kinds: given.kinds, failure }
      if (++tried >= most) return
    }
  }

  /**
   * A right formula can fail on a few ordinary inputs too, but then it gives a zero that shows.
   * So a formula is wrong if it fails in silence, or on every ordinary input.
   */
  counterexample(): Example | undefined {
    // The smaller the field, the likelier a wrong result is to be right by chance.
    const count = this.#bits > 60 ? 3 : this.#bits > 16 ? 12 : 50
    const trials = [...this.on(this.inputs.ordinaryPairs(), count)]
    const silent = trials.filter(
      ({ failure }) => failure?.isSilent && !failure.example.points.includes(null),
    )
    const ordinary = trials.filter(({ kinds }) => kinds.length === 0)
    const failed = ordinary.every(({ failure }) => failure) ? ordinary : []
    const [plainest] = [...silent, ...failed].sort((a, b) => a.kinds.length - b.kinds.length)
    return plainest?.failure?.example
  }

  exceptions(microseconds: number): Trial[] {
    const built = this.on(this.inputs.exceptionalPairs(this.#bits > 16 ? 1 : 4))
    const pairs = this.inputs.allPairs()
    const isUnary = ['double', 'triple'].includes(this.#formula.operation)
    const most = Math.min(
      this.#affordable(microseconds),
      isUnary ? 2 ** (this.#bits + 1) : Infinity,
    )
    return [...built, ...this.on(pairs, most)].filter(({ failure }) => failure)
  }
}

/**
 * An input can be of several kinds at once, as the identity plus a point of order 2 is. Such a
 * failure is put down to a kind that also fails alone, and is otherwise reported under its first.
 */
function byKind(failed: readonly Trial[]): FormulaCheck['failsOn'] {
  const examples = new Map<FailureKind, Example>()
  for (const { kinds, failure } of failed.toSorted((a, b) => a.kinds.length - b.kinds.length)) {
    const [first = 'other', ...others] = kinds
    const isExplained = [first, ...others].some((kind) => examples.has(kind))
    if (failure && !isExplained) examples.set(first, failure.example)
  }
  return failureKinds.flatMap((kind) => {
    const example = examples.get(kind)
    return example ? [{ kind, example }] : []
  })
}

/** A counterexample on this curve, if the formula is wrong there. It tries no exceptional input. */
export const holdsOn = (formula: Formula, curve: Equation): Example | undefined =>
  new Trials(formula, curve).counterexample()

const refuted = (counterexample: Example): FormulaCheck => ({
  holds: false,
  counterexample,
  failsOn: [],
})

function checkOnAnyCurve(formula: Formula): FormulaCheck {
  const curves = largeCurves(formula)
  if (curves.length === 0) {
    const place = formula.assumptions[0] ?? formula.parameters[0]?.assumption ?? start
    const reason = 'No curve was found that meets the assumptions. If there is one, check on that.'
    throw faultAt(place, reason, 'unmet-assumption')
  }
  const [large] = curves.flatMap((curve) => holdsOn(formula, curve) ?? [])
  const toys = toyCurves(formula).map((curve) => new Trials(formula, curve))
  const small = toys.map((toy) => toy.counterexample())
  // Small numbers can be followed by hand.
  if (large) return refuted(small.find(Boolean) ?? large)
  // A right formula is void over a field whose prime divides one of its whole numbers.
  const sound = toys.filter((_, i) => !small[i])
  const trials = sound.length > 0 ? sound : curves.map((curve) => new Trials(formula, curve))
  const failed = trials.flatMap((each) => each.exceptions(microsecondsForPairs / trials.length))
  return { holds: true, failsOn: byKind(failed) }
}

/**
 * Judges a formula by the affine law, on random points and on each kind of exceptional input. With
 * no curve it makes up some that meet the formula's assumptions, of odd and of even order.
 */
export function checkFormula(formula: Formula, curve?: string | LabCurve): FormulaCheck {
  if (!isFormula(formula)) {
    const message = `The formula must come from parseFormula. This is a plain ${typeName(formula)}.`
    throw codedError('wrong-type', message, TypeError)
  }
  if (curve === undefined) return checkOnAnyCurve(formula)
  const trials = new Trials(formula, curveOf(curve))
  const counterexample = trials.counterexample()
  if (counterexample) return refuted(counterexample)
  return { holds: true, failsOn: byKind(trials.exceptions(microsecondsForPairs)) }
}
