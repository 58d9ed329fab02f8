/** A report's rows as bars, for the screen and for a picture alike. */

import type { Report, Result } from 'curvewatt/measure'
import type { Bar } from './bar-chart.js'
import { type Row, resultOf } from './rows.js'

type Measure = (result: Result) => Pick<Bar, 'value' | 'sending'> | undefined

export const time: Measure = ({ secondsPerOp }) => ({ value: secondsPerOp })

export const computing: Measure = ({ energy: { grossJoulesPerOp: value } }) =>
  value ? { value } : undefined

export const withSending: Measure = ({ energy }) => {
  const { grossJoulesPerOp: gross, withRadioJoulesPerOp: value } = energy
  return gross && value ? { value, sending: value.mean - gross.mean } : undefined
}

/** Undefined where the report lacks the row, or that measure of it. */
export function barOf(report: Report, { id, label, tone }: Row, measure: Measure): Bar | undefined {
  const result = resultOf(report, id)
  const measured = result && measure(result)
  return measured && { label, tone, ...measured }
}

/** The bars that there are. */
export const present = (bars: readonly (Bar | undefined)[]): Bar[] => bars.filter((bar) => !!bar)
