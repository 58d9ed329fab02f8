import { stringify } from 'csv-stringify/browser/esm/sync'
import type { Comparison } from '../report/compare-reports.js'
import { costUnder } from '../report/cost.js'
import type { Estimate, NamedReport, Report, Result } from '../report/report.js'

/** Spreadsheets skip blanks before a formula's sign, and take the full-width signs too. */
const formulaStart = /^(?:[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u

type Row = Record<string, string | number | null | undefined>

function estimateCells(name: string, figures: Estimate | null | undefined): Row {
  return { [name]: figures?.mean, [`${name}_low`]: figures?.low, [`${name}_high`]: figures?.high }
}

function prefixedCells(prefix: string, figures: Readonly<Record<string, number>> = {}): Row {
  return Object.fromEntries(Object.entries(figures).map(([key, value]) => [prefix + key, value]))
}

function rowOf(result: Result, { settings }: Report): Row {
  const { energy } = result
  const { sending, total, operationsPerCharge } = costUnder(settings, result)
  const apart = Object.entries(energy.apart ?? {}).map(([scope, figures]) =>
    estimateCells(`${scope}_joules_per_op`, figures),
  )
  return {
    workload: result.workload,
    rounds: result.rounds,
    ...estimateCells('seconds_per_op', result.secondsPerOp),
    seconds_per_op_median: result.secondsPerOp.median,
    basis: energy.basis,
    scope: energy.scope,
    assumed_watts: energy.assumedWatts,
    ...estimateCells('watts', energy.watts),
    ...estimateCells('gross_joules_per_op', energy.grossJoulesPerOp),
    ...estimateCells('net_joules_per_op', energy.netJoulesPerOp),
    net_resolved: energy.netResolved?.toString(),
    operations_per_charge: operationsPerCharge,
    battery_watt_hours:
      energy.basis === 'battery' && !energy.watts ? null : settings.batteryWattHours,
    note: result.note,
    ...estimateCells('total_joules_per_op', total),
    ...(energy.operationsPerPercent &&
      estimateCells('operations_per_percent', energy.operationsPerPercent)),
    ...Object.assign({}, ...apart),
    ...(result.bytesSent !== undefined && { bytes_sent: result.bytesSent }),
    ...(sending !== null && {
      ...estimateCells('with_radio_joules_per_op', total),
      sending_joules_per_op: sending,
    }),
    ...prefixedCells('count_', result.counts),
    ...prefixedCells('bytes_', result.wireBytes),
    ...prefixedCells('radio_joules_', result.radioJoules),
  }
}

/** Text that a spreadsheet would run as a formula gets a leading `'`. */
export function rowsToCsv(rows: readonly Row[], leadingColumns: readonly string[] = []): string {
  const columns = [...new Set([...leadingColumns, ...rows.flatMap(Object.keys)])]
  return stringify([columns, ...rows.map((row) => columns.map((column) => row[column]))], {
    cast: { string: (text) => (formulaStart.test(text) ? `'${text}` : text) },
    // Where the list separator is a semicolon or a tab, these would otherwise start a new cell.
    quoted_match: /[;\t\r]/,
  })
}

/** One row for each result. Text that a spreadsheet would run as a formula gets a leading `'`. */
export function reportToCsv(report: Report): string {
  return rowsToCsv(
    report.results.map((result) => rowOf(result, report)),
    ['workload'],
  )
}

/** The same for one run or several. With several, a first column names the run. */
export function runsToCsv(runs: readonly NamedReport[]): string {
  if (runs.length === 1) return reportToCsv((runs[0] as NamedReport).report)
  return rowsToCsv(
    runs.flatMap(({ name, report }) =>
      report.results.map((result) => ({ run: name, ...rowOf(result, report) })),
    ),
  )
}

export function comparisonToCsv({ rows }: Comparison): string {
  return rowsToCsv(
    rows.map(({ workload, seconds, joules, grossJoules }) => ({
      workload,
      ...estimateCells('seconds_ratio', seconds),
      ...estimateCells('gross_joules_ratio', grossJoules),
      ...estimateCells('total_joules_ratio', joules),
    })),
  )
}
