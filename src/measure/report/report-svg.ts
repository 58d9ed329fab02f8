/** A report as a chart that explains itself. */

import { type Bar, chartToSvg } from './chart.js'
import { describeRadio, describeRun, unique, warningsOf } from './describe.js'
import type { Estimate, Report, Result } from './report.js'

export interface ChartOptions {
  /** Default: `The cost of one operation (lower is better)`. */
  readonly title?: string
}

/** Time and energy for each workload, with intervals, the machine and the source of the joules. */
export function reportToSvg(report: Report, options: ChartOptions = {}): string {
  const { title = 'The cost of one operation (lower is better)' } = options
  const { results, basis } = report
  const energyTitle = basis === 'modelled' ? 'Modelled energy' : 'Energy'

  // A model's margin is the time's, and says nothing of how good the model is.
  const energyBar = (joules: Estimate): Bar => ({
    value: basis === 'modelled' ? { mean: joules.mean, low: null, high: null } : joules,
  })
  const computing = ({ energy: { grossJoulesPerOp: gross } }: Result) => gross && energyBar(gross)
  const withRadio = ({ energy }: Result) => {
    const { grossJoulesPerOp: gross, withRadioJoulesPerOp: total } = energy
    if (!gross || !total) return null
    const parts = { Computing: gross.mean, Sending: total.mean - gross.mean }
    return { ...energyBar(total), parts }
  }

  return chartToSvg({
    title,
    labels: results.map(({ workload, bytesSent }) =>
      bytesSent === undefined ? workload : `${workload} (${bytesSent} B)`,
    ),
    panels: [
      { title: 'Time', unit: 's', bars: results.map(({ secondsPerOp: value }) => ({ value })) },
      { title: energyTitle, unit: 'J', bars: results.map(computing) },
      { title: `${energyTitle} with the radio`, unit: 'J', bars: results.map(withRadio) },
    ],
    caption: unique([
      ...describeRun(report, 'a whisker'),
      describeRadio(report),
      ...results.map(({ note }) => note),
      ...warningsOf(report).map((warning) => `Warning: ${warning}`),
    ]),
  })
}
