/** Markdown tables of reports, with a column for each engine. */
import { perRound, ratio, total } from '../../src/measure/report/compare.js'
import { formatMargin, formatNumber, formatRatio } from '../../src/measure/report/figures.js'
import type { Report } from '../../src/measure/report/report.js'
import { operationOf } from './race.js'

export function markdown([head = [], ...rows]: readonly (readonly string[])[]): string {
  const rule = head.map((_, column) => (column === 0 ? '---' : '--:'))
  return [head, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

const has = ({ results }: Report, id: string) => results.some(({ workload }) => workload === id)

const oursOf = (id: string) => `${operationOf(id)}: curvewatt`

/** Null if the report lacks this contestant. */
export const secondsOf = (report: Report, id: string) =>
  has(report, id) ? total(report, id) : null

/** A contestant's time over ours on the same operation. Null for ours, and if either is missing. */
export function overOurs(report: Report, id: string) {
  const ours = oursOf(id)
  return id !== ours && has(report, id) && has(report, ours) ? ratio(report, id, ours) : null
}

/** Such as `Node 20` or `Chromium 156`. */
export function engineOf({ machine }: Report): string {
  return String(machine.runtime).replace(/^(\w+)\D*(\d+).*/, '$1 $2')
}

/** Microseconds, as in `55.3 ±1.2%`. */
export function timeCell(report: Report, id: string): string {
  const seconds = secondsOf(report, id)
  return seconds ? `${formatNumber(1e6 * seconds.mean)} ${formatMargin(seconds)}` : '–'
}

function fullCell(report: Report, id: string): string {
  const times = overOurs(report, id)
  if (!times) return timeCell(report, id)
  // The nearest that a shared machine comes to an idle one. It has no interval.
  const fastest = (workload: string) => Math.min(...perRound(report, workload).values())
  const atBest = formatNumber(fastest(id) / fastest(oursOf(id)))
  return `${timeCell(report, id)}, ${formatRatio(times)}, fastest windows ${atBest}×`
}

function idsOf(reports: readonly Report[]): string[] {
  const ids = [
    ...new Set(reports.flatMap(({ results }) => results.map(({ workload }) => workload))),
  ]
  const operations = [...new Set(ids.map(operationOf))]
  return operations.flatMap((operation) => ids.filter((id) => operationOf(id) === operation))
}

/** Every contestant's time, and its ratio to ours. */
export function everyRow(reports: readonly Report[]): string {
  return markdown([
    ['µs per operation, and that over ours', ...reports.map(engineOf)],
    ...idsOf(reports).map((id) => [id, ...reports.map((report) => fullCell(report, id))]),
  ])
}

/** How many times faster than the earlier commit each operation is. Empty if none was raced. */
export function gains(reports: readonly Report[]): string {
  const cell = (report: Report, id: string) => {
    const gain = overOurs(report, id)
    return gain ? formatRatio(gain) : '–'
  }
  const rows = idsOf(reports)
    .filter((id) => id.endsWith(': earlier'))
    .map((id) => [operationOf(id), ...reports.map((report) => cell(report, id))])
  const head = ["The earlier commit's time over ours", ...reports.map(engineOf)]
  return rows.length > 0 ? markdown([head, ...rows]) : ''
}

/** What ran, on what, and for how long. */
export function describeRun(report: Report): string {
  const { machine, settings, results, windows, startedAt } = report
  const backend = results.find((result) => result.backend)?.backend
  const facts = [
    `${machine.cpu}, ${machine.cores} cores`,
    backend && `back end ${backend}`,
    `${settings.rounds} rounds in ${settings.processes ?? settings.rounds} processes`,
    `${Math.round(((windows.at(-1)?.end ?? startedAt) - startedAt) / 1000)} s`,
    `${windows.filter(({ dropped }) => dropped).length} of ${windows.length} windows dropped`,
    ...['commit', 'against', 'libsecp256k1', 'OpenSSL'].map(
      (name) => machine[name] && `${name} ${machine[name]}`,
    ),
  ]
  return `${machine.runtime}: ${facts.filter(Boolean).join('; ')}.`
}
