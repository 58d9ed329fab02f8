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
export type {
  BaldwinOperation,
  BaldwinOptions,
  BaldwinResult,
} from '../study/lab/hardware/baldwin.js'
export { baldwinModel } from '../study/lab/hardware/baldwin.js'
export type { BaldwinDesign } from '../study/lab/hardware/baldwin-designs.js'
export { baldwinDesigns } from '../study/lab/hardware/baldwin-designs.js'
export type { KellerOptions, KellerResult } from '../study/lab/hardware/keller.js'
export { kellerModel } from '../study/lab/hardware/keller.js'
export type { Formula, Product, Schedule, ScheduleOptions } from '../study/lab/hardware/schedule.js'
export { scheduleFormula } from '../study/lab/hardware/schedule.js'
export type { Leakage } from '../study/lab/leakage.js'
export type { OperationFilter, VariantFilter } from '../study/lab/lookup.js'
export {
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  sampleScalars,
} from '../study/lab/lookup.js'
export { explainRefusal, getCurve } from '../study/lab/matrix.js'
export type {
  Counts,
  FieldOperation,
  PointOperation,
  Trace,
  TraceStep,
} from '../study/lab/trace.js'
export type { LabWorkload, Operation, Variant } from '../study/lab/types.js'
