/** A report as tables, for `bench` and for `energy --report`. */

import { ratio } from '../measure/report/compare.js'
import { formatCount, formatEstimate, formatRatio, formatSi } from '../measure/report/figures.js'
import type { Report, Result } from '../measure/report/report.js'
import { reportToCsv } from '../measure/report/report-csv.js'
import type { FormatOptions } from './measuring.js'
import { formatTable, print, printJson, printWarning, type TableColumn } from './output.js'

/** For each workload that is someone else's code, the id of ours that does the same job. */
export type Rivals = ReadonlyMap<string, string>

const unique = (texts: readonly (string | undefined)[]) => [
  ...new Set(texts.flatMap((t) => t ?? [])),
]

/** The machine, the method and the basis of the joules. */
export function describeRun(report: Report): string {
  const { machine, settings, results } = report
  const backends = unique(results.map(({ backend }) => backend)).join(' and ')
  const facts = [machine.cpu, machine.runtime, backends && `WebAssembly back end: ${backends}`]
  const rounds = results.reduce((most, result) => Math.max(most, result.rounds), 0)
  const windows = `${rounds} ${rounds === 1 ? 'round' : 'rounds'} of ${formatSi(settings.windowSeconds, 's')}`
  const margin = rounds > 1 ? '; ± is the 95% interval' : ', which gives no interval'
  const bases = {
    measured: `measured (${report.scope}), other programs included`,
    battery: `estimated from the battery (${report.scope}); its ± are bounds`,
    modelled: `modelled as time × ${settings.watts} W; no meter was read`,
  }
  return [
    facts.filter(Boolean).join(', '),
    `Effort: ${settings.effort}, ${windows}${margin}`,
    `Energy: ${bases[report.basis]}`,
  ].join('\n')
}

function netCell({ energy }: Result): string | undefined {
  if (!energy.netJoulesPerOp) return undefined
  return energy.netResolved ? formatEstimate(energy.netJoulesPerOp, 'J') : 'not resolved'
}

function countsCell({ counts }: Result): string | undefined {
  const present = Object.entries(counts ?? {}).filter(([, count]) => count > 0)
  return present.map(([kind, count]) => `${count} ${kind}`).join(', ')
}

function resultsTable(report: Report, rivals: Rivals): string {
  const { results, settings, basis } = report
  const right = (title: string, cell: TableColumn<Result>['cell']): TableColumn<Result> => ({
    title,
    cell,
    align: 'right',
  })
  const scopesApart = unique(results.flatMap(({ energy }) => Object.keys(energy.apart ?? {})))
  const bound = basis === 'battery' ? '' : '≤ '
  const versus = ({ workload }: Result) => {
    const ours = results.find((result) => result.workload === rivals.get(workload))
    const times = ours && ratio(report, workload, ours.workload)
    return times ? formatRatio(times) : undefined
  }
  return formatTable(results, [
    { title: 'Workload', cell: ({ workload }) => workload },
    right('Time/op', ({ secondsPerOp }) => formatEstimate(secondsPerOp, 's')),
    right('Energy/op', ({ energy: { grossJoulesPerOp: gross } }) => {
      if (!gross) return basis === 'battery' ? 'capacity unknown' : 'not metered'
      // A model's margin is the time's, and says nothing of how good the model is.
      return basis === 'modelled' ? formatSi(gross.mean, 'J') : formatEstimate(gross, 'J')
    }),
    right('Net of idle', netCell),
    right('Power', ({ energy }) => energy.watts && formatSi(energy.watts.mean, 'W')),
    ...scopesApart.map((scope) =>
      right(
        `${scope}/op`,
        ({ energy }) => energy.apart?.[scope] && formatSi(energy.apart[scope].mean, 'J'),
      ),
    ),
    right(
      'Ops/percent',
      ({ energy }) => energy.operationsPerPercent && formatCount(energy.operationsPerPercent.mean),
    ),
    right(
      basis === 'battery' ? 'Ops/charge' : `Ops/${settings.batteryWattHours} Wh`,
      ({ energy }) =>
        energy.operationsPerCharge ? bound + formatCount(energy.operationsPerCharge) : undefined,
    ),
    { title: 'Time ÷ ours', cell: versus },
    { title: 'Counts', cell: countsCell },
  ])
}

/** One row for each curve's keys, however many of its workloads ran. */
function wireTable({ results, settings }: Report): string | undefined {
  const sending = results.filter(({ wireBytes }) => wireBytes)
  const curveOf = ({ workload }: Result) => workload.split('/')[0]
  const rows = new Map(sending.map((row) => [JSON.stringify([curveOf(row), row.wireBytes]), row]))
  if (rows.size === 0) return undefined
  const encodings = unique(sending.flatMap(({ wireBytes = {} }) => Object.keys(wireBytes)))
  const columns = encodings.map(
    (encoding): TableColumn<Result> => ({
      title: encoding,
      align: 'right',
      cell: ({ wireBytes, radioJoules }) => {
        const [bytes, joules] = [wireBytes?.[encoding], radioJoules?.[encoding]]
        return bytes ? `${bytes} B${joules ? `, ${formatSi(joules, 'J')}` : ''}` : undefined
      },
    }),
  )
  const radio = settings.radioJoulesPerByte
  const title = `Bytes on the wire${radio ? `, and the energy to send them at ${formatSi(radio, 'J')} a byte` : ''}`
  return `${title}\n${formatTable([...rows.values()], [{ title: 'Public key', cell: curveOf }, ...columns])}`
}

/** How many windows were left out, for each reason. */
function exclusions({ windows }: Report): string[] {
  const counts = new Map<string, number>()
  for (const { dropped, unmetered } of windows) {
    const what = dropped ? `dropped: ${dropped}` : unmetered && `without energy: ${unmetered}`
    if (what) counts.set(what, (counts.get(what) ?? 0) + 1)
  }
  return [...counts].map(([what, count]) => `${count} of ${windows.length} windows ${what}.`)
}

export function formatReport(report: Report, rivals: Rivals = new Map()): string {
  const notes = [
    ...(report.basis === 'battery'
      ? []
      : ['Operations per charge are upper bounds: the rest of the device draws power too.']),
    ...unique(report.results.map(({ note }) => note)),
  ]
  const parts = [
    describeRun(report),
    resultsTable(report, rivals),
    wireTable(report),
    notes.join('\n'),
  ]
  return parts.filter(Boolean).join('\n\n')
}

/** Says on standard error what a reader of the figures must know. */
export function warnOfReport(report: Report): void {
  const stopped = report.complete
    ? []
    : ['The run stopped early. These figures are from the part that finished.']
  for (const warning of [...report.warnings, ...exclusions(report), ...stopped])
    printWarning(warning)
}

export function printReport(report: Report, { json, csv }: FormatOptions, rivals?: Rivals): void {
  if (json) printJson(report)
  else if (csv) process.stdout.write(reportToCsv(report))
  else print(formatReport(report, rivals))
  warnOfReport(report)
}
