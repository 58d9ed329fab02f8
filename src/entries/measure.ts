export { decodeText, type FileContent, maxFileBytes } from '../measure/file-content.js'
export type { BatteryEstimate, BatteryOptions, BatteryReading } from '../measure/meters/battery.js'
export { BatteryEstimator } from '../measure/meters/battery.js'
export { LiveMeter, type LiveMeterOptions, type Meter } from '../measure/meters/meter.js'
export {
  type Bar,
  type BarPanel,
  barPanel,
  type Chart,
  type GridPanel,
  type Line,
  type LinePanel,
  linePanel,
  type Panel,
} from '../measure/present/chart.js'
export type { Axis } from '../measure/present/chart-axis.js'
export { type ChartOptions, chartToSvg } from '../measure/present/chart-svg.js'
export type { LatexOptions } from '../measure/present/latex.js'
export { reportToCsv } from '../measure/present/report-csv.js'
export {
  type ReportChartOptions,
  reportChart,
  reportToLatex,
  reportToSvg,
} from '../measure/present/report-figures.js'
export type { Metering, Sample, Series } from '../measure/readings/series.js'
export {
  breakEvenJoulesPerByte,
  cheapest,
  perRound,
  type Quantity,
  ratio,
  type Terms,
  total,
} from '../measure/report/compare.js'
export {
  type CompareOptions,
  type Comparison,
  type ComparisonRow,
  compareReports,
} from '../measure/report/compare-reports.js'
export { type Cost, costOf, radioEnergy } from '../measure/report/cost.js'
export { warningsOf } from '../measure/report/doubts.js'
export { formatCount, formatMargin, formatNumber, formatSi } from '../measure/report/figures.js'
export { type JoinOptions, joinTrace, traceShift } from '../measure/report/join.js'
export { readReport } from '../measure/report/read-report.js'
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
} from '../measure/report/report.js'
export {
  dropWindows,
  withAssumptions,
} from '../measure/report/summary.js'
export {
  type MeasureOptions,
  measure,
  type Progress,
  type RunOptions,
} from '../measure/run/measure.js'
export type { BatteryGauge, BatteryRunOptions } from '../measure/run/measure-battery.js'
export { measureOnBattery, withCapacity } from '../measure/run/measure-battery.js'
export type { Task, Tasks } from '../measure/run/runner.js'
export { estimate, isResolved } from '../measure/statistics.js'
export { readTrace } from '../measure/traces/read-trace.js'
export type {
  Recording,
  Totals,
  Trace,
  TraceFormat,
  TraceOptions,
  TraceQuestion,
} from '../measure/traces/trace.js'
