/** The graph of a formula's products, read from its trace, and its schedule on several multipliers. */
import { coordinateSystems } from '../../../catalog/coordinates.js'
import { codedError } from '../../../errors.js'
import { assertOptions, oneOf, wholeNumber } from '../../../options.js'
import type { TraceEvent } from '../../recording.js'
import { benchOf } from '../lookup.js'
import { getCurve, named } from '../matrix.js'
import { recordOperations } from '../operation.js'

const formulas = {
  double: ['double'],
  add: ['add'],
  'double-then-add': ['double', 'add'],
} as const

export type Formula = keyof typeof formulas

export interface ScheduleOptions {
  /** A curve over a prime field. */
  readonly curve: string
  /** Any system of that curve but `affine`. */
  readonly coordinates: string
  readonly formula: Formula
  readonly multipliers: number
  /** Whether a product by the curve's a needs no multiplier, as when a = 1. Default: false. */
  readonly freeA?: boolean | undefined
}

export interface Product {
  readonly operation: 'mul' | 'sqr' | 'mul-constant'
  /** The products whose results reach its operands, by their places in `products`. */
  readonly needs: readonly number[]
}

export interface Schedule {
  /** In the order in which the C computes them. */
  readonly products: readonly Product[]
  /** For each stage, the places of the products that run in it. */
  readonly stages: readonly (readonly number[])[]
  /** The formula's sums, differences and small multiples. */
  readonly additions: number
}

/** Follows the data from address to address, through everything that is no product. */
function productGraph(events: readonly TraceEvent[], freeA: boolean): Product[] {
  const products: Product[] = []
  const sources = new Map<number, readonly number[]>()
  for (const { hook, result, operands } of events) {
    if (result === 0) continue
    const needs = [...new Set(operands.flatMap((address) => sources.get(address) ?? []))]
    const operation = hook === 'mul-by-a' && !freeA ? 'mul-constant' : hook
    if (operation === 'mul' || operation === 'sqr' || operation === 'mul-constant') {
      sources.set(result, [products.length])
      products.push({ operation, needs })
    } else {
      sources.set(result, needs)
    }
  }
  return products
}

/** List scheduling: of the products that are ready, those with the longest chain ahead go first. */
function listSchedule(products: readonly Product[], multipliers: number): number[][] {
  const tasks = products.map(({ needs }, place) => ({ place, needs, chain: 1, done: false }))
  for (const task of tasks.toReversed()) {
    const waiting = tasks.filter(({ needs }) => needs.includes(task.place))
    task.chain += Math.max(0, ...waiting.map(({ chain }) => chain))
  }
  const stages: number[][] = []
  while (tasks.some(({ done }) => !done)) {
    const stage = tasks
      .filter(({ done, needs }) => !done && needs.every((place) => tasks[place]?.done))
      .sort((a, b) => b.chain - a.chain)
      .slice(0, multipliers)
    for (const task of stage) task.done = true
    stages.push(stage.map(({ place }) => place))
  }
  return stages
}

/** Runs a formula with hooks, and packs its products into stages of at most one per multiplier. */
export function scheduleFormula(options: ScheduleOptions): Schedule {
  assertOptions(options, ['curve', 'coordinates', 'formula', 'multipliers', 'freeA'])
  const { formula, multipliers, freeA = false } = options
  oneOf<string>('formula', formula, Object.keys(formulas))
  oneOf('freeA', freeA, [true, false])
  wholeNumber('multipliers', multipliers, 1, 64)
  const curve = getCurve(options.curve)
  if (curve.family === 'binary') {
    const message = `The scheduled processor works in a prime field, which ${curve.name} has not.`
    throw codedError('invalid-option', message, RangeError)
  }
  const coordinates = named(
    `inversion-free coordinate system on ${curve.name} called`,
    coordinateSystems.filter(({ affine, families }) => !affine && families.includes(curve.family)),
    options.coordinates,
  )
  const recording = recordOperations(benchOf(curve), { coordinates }, formulas[formula])
  const products = productGraph(recording.events(), freeA)
  return {
    products,
    stages: listSchedule(products, multipliers),
    additions: recording.tally('add'),
  }
}
