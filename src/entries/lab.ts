/** Any formula on any curve: checked, counted, traced and timed. For study: never for real keys. */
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
export type { CoordinatesOptions } from '../study/lab/coordinates.js'
export { defineCoordinates } from '../study/lab/coordinates.js'
export { getCurve, labCurves as curves } from '../study/lab/curves/built-in.js'
export { recordOf } from '../study/lab/curves/curve.js'
export { defineCurve } from '../study/lab/curves/define.js'
export type { Field } from '../study/lab/curves/field.js'
export type { Group } from '../study/lab/curves/group.js'
export { groupOf } from '../study/lab/curves/group.js'
export { elementText, equationText, pointText } from '../study/lab/curves/record-text.js'
export type {
  CurveFamily,
  CurveForm,
  CurveRecord,
  Equation,
  LabCurve,
  Point,
} from '../study/lab/curves/types.js'
export type { Definitions } from '../study/lab/definitions.js'
export type { BuiltInText } from '../study/lab/formula/built-in.js'
export { builtInTexts } from '../study/lab/formula/built-in.js'
export { checkFormula } from '../study/lab/formula/check.js'
export type { DefinitionFile } from '../study/lab/formula/definition-text.js'
export { readDefinition } from '../study/lab/formula/definition-text.js'
export { formulaLimits } from '../study/lab/formula/faults.js'
export type { FormulaOptions } from '../study/lab/formula/parse.js'
export { parseFormula } from '../study/lab/formula/parse.js'
export type {
  Cost,
  Example,
  FailureKind,
  Formula,
  FormulaCheck,
  FormulaError,
  FormulaOperation,
} from '../study/lab/formula/types.js'
export { costKey, costText, failureWords, operationWords } from '../study/lab/formula/words.js'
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
export type {
  Product,
  Schedule,
  ScheduledFormula,
  ScheduleOptions,
} from '../study/lab/hardware/schedule.js'
export { scheduleFormula } from '../study/lab/hardware/schedule.js'
export type { Leakage } from '../study/lab/leakage.js'
export type {
  OperationFilter,
  OperationOptions,
  VariantFilter,
  VariantOptions,
} from '../study/lab/lookup.js'
export {
  explainRefusal,
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  sampleScalars,
} from '../study/lab/lookup.js'
export type { DefinedCoordinates } from '../study/lab/systems.js'
export type {
  Counts,
  FieldOperation,
  OperationTrace,
  PointOperation,
  TraceStep,
} from '../study/lab/trace.js'
export type { LabWorkload, Operation, Step, StepResult, Variant } from '../study/lab/types.js'
