/** A formula's products, and their schedule on several multipliers. */
import type { CoordinateSystem } from '../../../catalog/coordinates.js'
import { codedError } from '../../../errors.js'
import { assertOptions, oneOf, wholeNumber } from '../../../options.js'
import { curveOf } from '../curves/built-in.js'
import type { LabCurve } from '../curves/types.js'
import { bind } from '../formula/bind.js'
import { isFormula } from '../formula/parse.js'
import { costOf } from '../formula/program.js'
import type { Formula, Value } from '../formula/types.js'
import { formulasOf, SystemGraph } from '../machine/routines.js'
import { isProduct, listSchedule, productGraph } from '../machine/stages.js'
import { builtInLibrary, named, systemIn, systemRefusal } from '../matrix.js'
import { isDefined } from '../systems.js'

const sequences = {
  double: (graph: SystemGraph) => graph.double(graph.point('p')),
  add: (graph: SystemGraph) => graph.add(graph.point('p'), graph.point('q')),
  'double-then-add': (graph: SystemGraph) =>
    graph.add(graph.double(graph.point('p')), graph.point('q')),
  step: (graph: SystemGraph) => graph.step(graph.point('p'), graph.point('q')),
}

/** One of a system's formulas, or two in a row. */
export type ScheduledFormula = keyof typeof sequences

export interface ScheduleOptions {
  /** A parsed formula needs none. The built-in systems need one over a prime field. */
  readonly curve?: string | LabCurve | undefined
  /** A defined system, or any built-in one but `affine`. Leave it out for a parsed formula. */
  readonly coordinates?: string | CoordinateSystem | undefined
  readonly formula: ScheduledFormula | Formula
  readonly multipliers: number
  /** Whether a product by the curve's a needs no multiplier, as when a = 1. Default: false. */
  readonly freeA?: boolean | undefined
}

export interface Product {
  readonly operation: 'mul' | 'sqr' | 'mul-constant'
  /** The products whose results reach its operands, by their places in `products`. */
  readonly needs: readonly number[]
  /** What the formula's text calls its result, if anything. */
  readonly name?: string
}

/** An inversion takes no multiplier here, and no stage. */
export interface Schedule {
  /** In the order of the text. */
  readonly products: readonly Product[]
  /** For each stage, the places of the products that run in it. */
  readonly stages: readonly (readonly number[])[]
  /** The formula's sums, differences and small multiples. */
  readonly additions: number
}

const refuse = (message: string) => codedError('invalid-option', message, RangeError)

function systemOn(curve: LabCurve, given: ScheduleOptions['coordinates']): CoordinateSystem {
  if (isDefined(given)) {
    const reason = systemRefusal(curve, given)
    if (reason) throw refuse(reason)
    return given
  }
  if (curve.form === 'binary') {
    throw refuse(`The scheduled processor works in a prime field, which ${curve.name} has not.`)
  }
  return named(
    `inversion-free coordinate system on ${curve.name} called`,
    builtInLibrary.systems.filter(
      ({ affine, families }) => !affine && families.includes(curve.family),
    ),
    typeof given === 'string' ? given : systemIn(builtInLibrary, given as CoordinateSystem).name,
  )
}

function valuesOf(options: ScheduleOptions, curve?: LabCurve): readonly Value<unknown>[] {
  const { formula, coordinates } = options
  if (isFormula(formula)) {
    if (coordinates !== undefined) throw refuse('A parsed formula has its own coordinates.')
    return (curve ? bind(formula, curve) : formula).values
  }
  oneOf<string>('formula', formula, Object.keys(sequences))
  if (!curve) throw refuse(`Name a curve and coordinates for ${formula}, or pass a parsed formula.`)
  const system = systemOn(curve, coordinates)
  if (formula === 'step' && system.addition !== 'differential') {
    throw refuse(`Only a system without y has a ladder step, and ${system.name} has y.`)
  }
  const graph = new SystemGraph(curve, formulasOf(system, curve))
  sequences[formula](graph)
  return graph.values
}

/** Packs a formula's products into stages of at most one for each multiplier. */
export function scheduleFormula(options: ScheduleOptions): Schedule {
  assertOptions(options, ['curve', 'coordinates', 'formula', 'multipliers', 'freeA'])
  const { multipliers, freeA = false } = options
  oneOf('freeA', freeA, [true, false])
  wholeNumber('multipliers', multipliers, 1, 64)
  const curve = options.curve === undefined ? undefined : curveOf(options.curve)
  const values = valuesOf(options, curve)

  const graph = productGraph(
    values,
    (value) =>
      isProduct(value) && !(freeA && value.op === 'mulConstant' && values[value.b]?.name === 'a'),
  )
  return {
    products: graph.map(({ place, needs }) => {
      const { op, name } = values[place] as Value<unknown>
      const operation = op === 'mulConstant' ? 'mul-constant' : (op as 'mul' | 'sqr')
      return { operation, needs, ...(name && { name }) }
    }),
    stages: listSchedule(graph, multipliers),
    additions: costOf({ values, outputs: {} }).add,
  }
}
