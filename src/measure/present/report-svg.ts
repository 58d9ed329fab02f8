/** Reports as a chart that explains itself. */

import { warningsOf } from '../report/doubts.js'
import type { Estimate, NamedReport, Report, Result } from '../report/report.js'
import { type Bar, chartToSvg } from './chart.js'
import { aboutRuns, describeRadio, describeRun, unique } from './describe.js'

export interface ChartOptions {
  /** Default: `The cost of one operation (lower is better)`. */
  readonly title?: string
}

interface Row {
  readonly result: Result
  /** The run's name, where there are several. */
  readonly series: string | undefined
}

/** A model's margin is the time's, and says nothing of how good the model is. */
function energyBar(joules: Estimate, { result, series }: Row): Bar {
  const isModel = result.energy.basis === 'modelled'
  return { value: isModel ? { mean: joules.mean, low: null, high: null } : joules, series }
}

function computingBar(row: Row): Bar | null {
  const gross = row.result.energy.grossJoulesPerOp
  return gross && energyBar(gross, row)
}

/** Colour can show either the run or the share of the radio. */
function radioBar(row: Row): Bar | null {
  const { grossJoulesPerOp: gross, withRadioJoulesPerOp: total } = row.result.energy
  if (!gross || !total) return null
  const parts = { Computing: gross.mean, Sending: total.mean - gross.mean }
  return { ...energyBar(total, row), ...(row.series === undefined && { parts }) }
}

function labelOf({ result: { workload, bytesSent }, series }: Row): string {
  const name = bytesSent === undefined ? workload : `${workload} (${bytesSent} B)`
  return series === undefined ? name : `${name}, ${series}`
}

/** The rows of all runs, with those of one workload together. */
function rowsOf(runs: readonly NamedReport[]): Row[] {
  const byWorkload = new Map<string, Row[]>()
  for (const { name, report } of runs) {
    for (const result of report.results) {
      const row = { result, series: runs.length > 1 ? name : undefined }
      byWorkload.set(result.workload, [...(byWorkload.get(result.workload) ?? []), row])
    }
  }
  return [...byWorkload.values()].flat()
}

function energyTitle(runs: readonly NamedReport[]): string {
  const modelled = runs.filter(({ report }) => report.basis === 'modelled').length
  if (modelled === 0) return 'Energy'
  return modelled === runs.length ? 'Modelled energy' : 'Energy, partly modelled'
}

/** One chart of one run or several, each in its own colour. */
export function runsToSvg(runs: readonly NamedReport[], options: ChartOptions = {}): string {
  const { title = 'The cost of one operation (lower is better)' } = options
  const rows = rowsOf(runs)
  const times = rows.map(({ result, series }) => ({ value: result.secondsPerOp, series }))
  const energy = energyTitle(runs)
  return chartToSvg({
    title,
    labels: rows.map(labelOf),
    panels: [
      { title: 'Time', unit: 's', bars: times },
      { title: energy, unit: 'J', bars: rows.map(computingBar) },
      { title: `${energy} with the radio`, unit: 'J', bars: rows.map(radioBar) },
    ],
    caption: aboutRuns(runs, (report) =>
      unique([
        ...describeRun(report, 'a whisker'),
        describeRadio(report),
        ...report.results.map(({ note }) => note),
        ...warningsOf(report).map((warning) => `Warning: ${warning}`),
      ]),
    ),
  })
}

/** Time and energy for each workload, with intervals, the machine and the source of the joules. */
export function reportToSvg(report: Report, options: ChartOptions = {}): string {
  return runsToSvg([{ name: '', report }], options)
}
