import type { AlgorithmName, InversionName, OperationName } from '../../catalog/algorithms.js'
import type { CurveFamily, Point } from './curves/types.js'
import type { Leakage } from './leakage.js'
import type { Counts, FieldOperation, OperationTrace, TraceStep } from './trace.js'

/** Work that is ready to time, in the shape that `measure` of `curvewatt/measure` takes. */
export interface LabWorkload {
  /** Does the work inside WebAssembly. No bigint is converted and no point validated meanwhile. */
  readonly run: () => void
  /** How many operations one call of `run` performs. */
  readonly operations: number
  /** Of one operation, on average. */
  readonly counts: Counts
}

/** A point that arises in a multiplication. */
export interface StepResult {
  /** It is this many times the point that is multiplied. */
  readonly multiple: bigint
  /**
   * The system's variables, such as `{ X, Y, Z }`, or `{ x, y }` after the last conversion. A system
   * that cannot hold the identity has none for it.
   */
  readonly coordinates: Readonly<Record<string, bigint>>
  /** Null for the identity. */
  readonly point: Point | null
}

/** One point operation and its result. Of a table that is converted, that is the last entry. */
export interface Step extends TraceStep, StepResult {
  /** A ladder step gives two points. This is the second, whose multiple is greater by 1. */
  readonly next?: StepResult
}

/**
 * One way to multiply a point by a scalar. For study only: it is not constant-time.
 *
 * `k` is not reduced, and may be up to 8 bits longer than the field. `point` defaults to the
 * generator, and must be on the curve. No method gives a wrong point: where a formula fails, and
 * not merely on the identity or on equal or opposite points, it throws `formula-fails`.
 */
export interface Variant {
  /** `curve/coordinates/algorithm/inversion`, then `/2-lanes` on two lanes. */
  readonly id: string
  readonly description: string
  readonly curve: string
  /** These two are the curve's. */
  readonly family: CurveFamily
  readonly fieldBits: number
  readonly coordinates: string
  readonly algorithm: AlgorithmName
  readonly inversion: InversionName
  readonly lanes: 1 | 2
  /** k·point, or null for the identity. */
  multiply(k: bigint, point?: Point): Point | null
  count(k: bigint, point?: Point): Counts
  trace(k: bigint, point?: Point): OperationTrace
  /** The same operations as `trace`, each with its result. */
  steps(k: bigint, point?: Point): Step[]
  /** What simple power analysis learns of k from that trace. */
  leakage(k: bigint, point?: Point): Leakage
  /** Multiplies by the scalar, or by each in turn. The default is `sampleScalars(curve)`. */
  workload(scalars?: bigint | readonly bigint[], point?: Point): LabWorkload
}

/** One field or point operation. */
export interface Operation {
  /** `curve/coordinates/operation`, then `/inversion` if it inverts, and `/2-lanes` on two. */
  readonly id: string
  readonly description: string
  readonly curve: string
  /** The system's name, or `field`. */
  readonly coordinates: string
  readonly operation: OperationName
  readonly inversion?: InversionName
  readonly lanes: 1 | 2
  count(): Counts
  /** Its field operations, in order. */
  trace(): FieldOperation[]
  /** Repeats it in a loop inside WebAssembly. */
  workload(): LabWorkload
}
