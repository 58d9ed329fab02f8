/** Counts and traces, from what a counted module recorded. */
import type { FieldCounts, Recording } from '../recording.js'
import type { Hook } from '../recording-layout.js'

export type Counts = FieldCounts & {
  /** Sums, differences and small multiples in the field. */
  readonly add: number
  readonly pointDouble: number
  readonly pointAdd: number
  /** Uses of a formula that both adds and doubles. */
  readonly pointUnified: number
  /** Steps of an x-only ladder. Other ladders add and double. */
  readonly ladderStep: number
}

/** `mul-constant` is a product by a constant of the curve; `add` is any linear operation. */
export type FieldOperation = 'mul' | 'sqr' | 'mul-constant' | 'add' | 'inv' | 'div'

export type PointOperation = 'double' | 'add' | 'unified' | 'step' | 'negate' | 'convert'

/** One point operation. */
export interface TraceStep {
  readonly operation: PointOperation
  /** Before the scalar's digits are scanned (tables, the ladder's start), while they are, or after. */
  readonly phase: 'prepare' | 'scan' | 'finish'
  /** Its field operations, in order. The work inside an inversion is left out. */
  readonly field: readonly FieldOperation[]
}

export type Trace = readonly TraceStep[]

export const fieldOperations: Partial<Record<Hook, FieldOperation>> = {
  mul: 'mul',
  sqr: 'sqr',
  'mul-constant': 'mul-constant',
  'mul-by-a': 'mul-constant',
  add: 'add',
  invert: 'inv',
  divide: 'div',
}

const pointOperations: Partial<Record<Hook, PointOperation>> = {
  'point-double': 'double',
  'point-add': 'add',
  'point-unified': 'unified',
  'ladder-step': 'step',
  'point-negate': 'negate',
  'point-convert': 'convert',
}

export const countsOf = ({ counts, tally }: Recording): Counts => ({
  ...counts(),
  add: tally('add'),
  pointDouble: tally('point-double'),
  pointAdd: tally('point-add'),
  pointUnified: tally('point-unified'),
  ladderStep: tally('ladder-step'),
})

export function traceOf(recording: Recording): Trace {
  const steps: TraceStep[] = []
  let phase: TraceStep['phase'] = 'prepare'
  let field: FieldOperation[] = []
  for (const { hook } of recording.events()) {
    const [inField, operation] = [fieldOperations[hook], pointOperations[hook]]
    if (hook === 'scan') phase = 'scan'
    if (inField) field.push(inField)
    if (!operation) continue
    if (operation === 'convert' && phase === 'scan') phase = 'finish'
    field = []
    steps.push({ operation, phase, field })
  }
  return steps
}

/** The mean of each count, to a tenth. */
export function meanCounts(all: readonly Counts[]): Counts {
  const mean = (kind: keyof Counts) =>
    Math.round((10 * all.reduce((sum, counts) => sum + counts[kind], 0)) / all.length) / 10
  const kinds = Object.keys(all[0] ?? {}) as (keyof Counts)[]
  return Object.fromEntries(kinds.map((kind) => [kind, mean(kind)])) as Counts
}
