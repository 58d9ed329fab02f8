/** Reports as figures for a paper: a chart that explains itself, and tables in LaTeX. */

import { codedError } from '../../errors.js'
import { assertOptions } from '../../options.js'
import { sourceWarnings } from '../report/compare-reports.js'
import { costUnder } from '../report/cost.js'
import { warningsOf } from '../report/doubts.js'
import type { NamedReport, Report, Result } from '../report/report.js'
import { type Bar, barPanel, type Chart } from './chart.js'
import { type ChartOptions, chartToSvg } from './chart-svg.js'
import { aboutRuns, describeRadio, describeRun, unique } from './describe.js'
import { type LatexOptions, toLatex } from './latex.js'
import { radioPanel } from './radio-chart.js'
import { reportBlocks } from './report-blocks.js'

export interface ReportChartOptions {
  /** What one operation is. Default: `operation`. */
  readonly per?: string
  /** A workload's label and, where there is one run, its colour. Default: its id. */
  readonly look?: (workload: string) => Pick<Bar, 'label' | 'tone'>
}

interface Row extends Pick<Bar, 'label' | 'tone'> {
  readonly report: Report
  readonly result: Result
}

function energyBar({ report, result, label, tone }: Row, someSend: boolean): Bar {
  const { total, sending } = costUnder(report.settings, result)
  if (!total) return { label, tone, value: null, remark: 'no joules' }
  // A model's margin is the time's, and says nothing of how good the model is.
  const value = report.basis === 'modelled' ? { mean: total.mean, low: null, high: null } : total
  if (sending !== null) return { label, tone, value, sending }
  return { label, tone, value, ...(someSend && result.bytesSent && { remark: 'no radio' }) }
}

function energyPanel(rows: readonly Row[], per: string) {
  const sends = rows.some(({ report, result }) => costUnder(report.settings, result).sending)
  const models = rows.filter(({ report }) => report.basis === 'modelled')
  const isModel = models.length === rows.length
  const bars = rows.map((row) => energyBar(row, sends))
  const parts = rows.some(({ result }) => result.bytesSent) && 'computing alone'
  const title = [
    `Energy per ${per}`,
    models.length > 0 && (isModel ? 'modelled' : 'partly modelled'),
    sends ? 'with sending' : parts,
  ]
  // Time multiplied by one number of watts would draw the bars of time again.
  const watts = new Set(models.map(({ report }) => report.settings.watts))
  const onRequest = (isModel && !sends && watts.size === 1) || bars.every(({ value }) => !value)
  return barPanel({
    name: 'energy',
    title: title.filter(Boolean).join(', '),
    unit: 'J',
    bars,
    onRequest,
  })
}

/** What each run warns of, and how its joules are unlike the first one's. */
export const warningsOfRuns = (runs: readonly NamedReport[]): string[] => [
  ...runs.slice(1).flatMap((run) => sourceWarnings(runs[0] as NamedReport, run)),
  ...aboutRuns(runs, warningsOf),
]

/** A figure travels without the terminal, so its warnings go with it. */
export const asNotes = (warnings: readonly string[]) => warnings.map((text) => `Warning: ${text}`)

const describeFigures = (report: Report) =>
  unique([
    ...describeRun(report, '± or a whisker'),
    describeRadio(report),
    ...report.results.map(({ note }) => note),
  ])

/** One report, or several side by side. */
type Reports = Report | readonly NamedReport[]

function runsOf(reports: Reports): readonly NamedReport[] {
  const runs = Array.isArray(reports) ? reports : [{ name: '', report: reports }]
  if (runs.length > 0 && runs.every((run) => Array.isArray(run?.report?.results))) return runs
  throw codedError('wrong-type', 'Give a report, or a list of { name, report }.', TypeError)
}

/** The panels `time`, `energy` and, for each run with two whole exchanges or more, `radio`. */
export function reportChart(reports: Reports, options: ReportChartOptions = {}): Chart {
  assertOptions(options, ['per', 'look'])
  const { per = 'operation', look = (label) => ({ label }) } = options
  const runs = runsOf(reports)
  const inRun = (words: string, name: string) => (runs.length > 1 ? `${words}, ${name}` : words)
  const byWorkload = new Map<string, Row[]>()
  for (const [index, { name, report }] of runs.entries()) {
    for (const result of report.results) {
      const { workload, bytesSent } = result
      const { label, tone = 0 }: Pick<Bar, 'label' | 'tone'> = look(workload)
      const sized = inRun(bytesSent === undefined ? label : `${label} (${bytesSent} B)`, name)
      const row = { report, result, label: sized, tone: runs.length > 1 ? index : tone }
      byWorkload.set(workload, [...(byWorkload.get(workload) ?? []), row])
    }
  }
  const rows = [...byWorkload.values()].flat()
  const times = rows.map(({ label, tone, result }) => ({ label, tone, value: result.secondsPerOp }))
  const radios = runs.flatMap(({ name, report }) => {
    const energy = report.basis === 'modelled' ? 'Modelled energy' : 'Energy'
    const title = inRun(`${energy} against the radio’s cost per byte`, name)
    return radioPanel(report, title, (id) => look(id).label.replace(/\/exchange$/, '')) ?? []
  })
  return {
    title: `The cost of one ${per} (less is better)`,
    panels: [
      barPanel({ name: 'time', title: `Time per ${per}`, unit: 's', bars: times }),
      energyPanel(rows, per),
      ...radios,
    ],
    notes: [...aboutRuns(runs, describeFigures), ...asNotes(warningsOfRuns(runs))],
  }
}

/** What `curvewatt report --format svg` prints. */
export function reportToSvg(reports: Reports, options?: ChartOptions): string {
  return chartToSvg(reportChart(reports), options)
}

export const resultsTitle = 'Time and energy per operation'

/** The tables `results`, `exchanges`, `break-even` and `keys`, of those that have any row. */
export function reportToLatex(reports: Reports, options?: LatexOptions): string {
  const runs = runsOf(reports)
  const warnings = { lines: asNotes(warningsOfRuns(runs)) }
  return toLatex([...reportBlocks(runs, new Map(), resultsTitle), warnings], options)
}
