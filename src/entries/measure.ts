export type { BatteryEstimate, BatteryOptions, BatteryReading } from '../measure/battery.js'
export { BatteryEstimator } from '../measure/battery.js'
export { perRound, ratio, type Terms, total } from '../measure/compare.js'
export { formatCount, formatMargin, formatNumber, formatSi } from '../measure/figures.js'
export { type JoinOptions, joinTrace, traceShift } from '../measure/join.js'
export { type MeasureOptions, measure, type Progress, type RunOptions } from '../measure/measure.js'
export type { BatteryGauge, BatteryRunOptions } from '../measure/measure-battery.js'
export { measureOnBattery } from '../measure/measure-battery.js'
export { LiveMeter, type LiveMeterOptions, type Meter } from '../measure/meter.js'
export { readReport } from '../measure/read-report.js'
export type {
  Assumptions,
  Basis,
  Details,
  Effort,
  Energy,
  Estimate,
  Report,
  Result,
  Settings,
  Window,
} from '../measure/report.js'
export { reportToCsv } from '../measure/report-csv.js'
export type { Task, Tasks } from '../measure/runner.js'
export type { Metering, Sample, Series } from '../measure/series.js'
export { estimate } from '../measure/statistics.js'
export { dropWindows, type Quantity, radioEnergy, withAssumptions } from '../measure/summary.js'
export { type FileContent, maxFileBytes } from '../measure/text.js'
export { readTrace } from '../measure/traces/read-trace.js'
export type {
  Recording,
  Totals,
  Trace,
  TraceFormat,
  TraceOptions,
} from '../measure/traces/trace.js'
