import type { AlgorithmName, InversionName, OperationName } from '../../catalog/algorithms.js'
import type { CoordinatesName } from '../../catalog/coordinates.js'
import type { Point } from '../../catalog/lab-curves.js'
import type { Leakage } from './leakage.js'
import type { Counts, FieldOperation, Trace } from './trace.js'

/** Work that is ready to time, in the shape that `measure` of `curvewatt/measure` takes. */
export interface LabWorkload {
  /** Does the work inside WebAssembly. No bigint is converted and no point validated meanwhile. */
  readonly run: () => void
  /** How many operations one call of `run` performs. */
  readonly operations: number
  /** Of one operation, on average. */
  readonly counts: Counts
}

/**
 * One way to multiply a point by a scalar. For study only: it is not constant-time.
 *
 * `k` is not reduced, and may be up to 8 bits longer than the field. `point` defaults to the
 * generator, and must be on the curve.
 */
export interface Variant {
  /** `curve/coordinates/algorithm/inversion` */
  readonly id: string
  readonly description: string
  readonly curve: string
  readonly coordinates: CoordinatesName
  readonly algorithm: AlgorithmName
  readonly inversion: InversionName
  /** k·point, or null for the identity. */
  multiply(k: bigint, point?: Point): Point | null
  count(k: bigint, point?: Point): Counts
  trace(k: bigint, point?: Point): Trace
  /** What simple power analysis learns of k from that trace. */
  leakage(k: bigint, point?: Point): Leakage
  /** Multiplies by the scalar, or by each in turn. The default is `sampleScalars(curve)`. */
  workload(scalars?: bigint | readonly bigint[], point?: Point): LabWorkload
}

/** One field or point operation. */
export interface Operation {
  /** `curve/coordinates/operation`, then `/inversion` if it inverts. */
  readonly id: string
  readonly description: string
  readonly curve: string
  readonly coordinates: CoordinatesName | 'field'
  readonly operation: OperationName
  readonly inversion?: InversionName
  count(): Counts
  /** Its field operations, in order. */
  trace(): FieldOperation[]
  /** Repeats it in a loop inside WebAssembly. */
  workload(): LabWorkload
}
