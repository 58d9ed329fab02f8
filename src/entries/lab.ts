/** Every textbook way to multiply a point, counted and traced. For study: never for real keys. */
export type {
  Algorithm,
  AlgorithmName,
  Inversion,
  InversionName,
  OperationName,
} from '../catalog/algorithms.js'
export { algorithms, inversions } from '../catalog/algorithms.js'
export type { CoordinateSystem, CoordinatesName } from '../catalog/coordinates.js'
export { coordinateSystems } from '../catalog/coordinates.js'
export type { CurveFamily, LabCurve, Point } from '../catalog/lab-curves.js'
export { labCurves as curves } from '../catalog/lab-curves.js'
export type { BaldwinOperation, BaldwinOptions, BaldwinResult } from '../lab/hardware/baldwin.js'
export { baldwinModel } from '../lab/hardware/baldwin.js'
export type { BaldwinDesign } from '../lab/hardware/baldwin-designs.js'
export { baldwinDesigns } from '../lab/hardware/baldwin-designs.js'
export type { KellerOptions, KellerResult } from '../lab/hardware/keller.js'
export { kellerModel } from '../lab/hardware/keller.js'
export type { Formula, Product, Schedule, ScheduleOptions } from '../lab/hardware/schedule.js'
export { scheduleFormula } from '../lab/hardware/schedule.js'
export type { Leakage } from '../lab/leakage.js'
export type { OperationFilter, VariantFilter } from '../lab/lookup.js'
export {
  explainRefusal,
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  sampleScalars,
} from '../lab/lookup.js'
export { getCurve } from '../lab/matrix.js'
export type { Counts, FieldOperation, PointOperation, Trace, TraceStep } from '../lab/trace.js'
export type { LabWorkload, Operation, Variant } from '../lab/types.js'
