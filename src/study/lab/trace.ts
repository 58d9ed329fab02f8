/** Counts and traces, which are read from the formulas that ran. */
import type { FieldCounts } from '../recording.js'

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

export type OperationTrace = readonly TraceStep[]

/** The products and squares inside one inversion, and inside one division. */
export type InnerWork = Record<'inv' | 'div', { readonly mul: number; readonly sqr: number }>

export function countsOf(
  steps: readonly { readonly operation?: PointOperation; readonly field: TraceStep['field'] }[],
  inner: InnerWork,
): Counts {
  const inField = { mul: 0, sqr: 0, 'mul-constant': 0, add: 0, inv: 0, div: 0 }
  for (const { field } of steps) for (const operation of field) inField[operation]++
  const { mul, sqr, add, inv, div } = inField
  const onPoints = (wanted: PointOperation) =>
    steps.filter(({ operation }) => operation === wanted).length
  return {
    mul,
    sqr,
    inv: inv + div,
    mulConstant: inField['mul-constant'],
    innerMul: inv * inner.inv.mul + div * inner.div.mul,
    innerSqr: inv * inner.inv.sqr + div * inner.div.sqr,
    add,
    pointDouble: onPoints('double'),
    pointAdd: onPoints('add'),
    pointUnified: onPoints('unified'),
    ladderStep: onPoints('step'),
  }
}

/** The mean of each count, to a tenth. */
export function meanCounts(all: readonly Counts[]): Counts {
  const mean = (kind: keyof Counts) =>
    Math.round((10 * all.reduce((sum, counts) => sum + counts[kind], 0)) / all.length) / 10
  const kinds = Object.keys(all[0] ?? {}) as (keyof Counts)[]
  return Object.fromEntries(kinds.map((kind) => [kind, mean(kind)])) as Counts
}
