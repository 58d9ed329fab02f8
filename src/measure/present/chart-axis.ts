/** Where a chart puts a value. */

import type { Estimate } from '../report/report.js'

export interface Axis {
  readonly logarithmic: boolean
  /** Round values to label, from one end of the axis to the other. */
  readonly ticks: readonly number[]
  /** From 0 at the left end to 1 at the right. A value beyond an end is put on it. */
  place(value: number): number
}

const mostSteps = 4
/** Past this ratio of the largest value to the smallest, bars from zero hide the small ones. */
const widestLinearRatio = 40

const clamp = (share: number) => (share > 0 ? Math.min(share, 1) : 0)
const counting = (last: number) => Array.from({ length: last + 1 }, (_, i) => i)

function linearAxis(largest: number): Axis {
  const decade = 10 ** Math.floor(Math.log10(largest / mostSteps))
  const step = decade * ([1, 2, 5].find((times) => times * decade * mostSteps >= largest) ?? 10)
  const steps = Math.ceil(largest / step)
  return {
    logarithmic: false,
    ticks: counting(steps).map((i) => i * step),
    place: (value) => clamp(value / (steps * step)),
  }
}

function logarithmicAxis(smallest: number, largest: number): Axis {
  const first = Math.floor(Math.log10(smallest))
  const decades = Math.ceil(Math.log10(largest)) - first
  const stride = Math.ceil(decades / mostSteps)
  const steps = Math.ceil(decades / stride)
  return {
    logarithmic: true,
    ticks: counting(steps).map((i) => 10 ** (first + i * stride)),
    place: (value) => clamp((Math.log10(value) - first) / (steps * stride)),
  }
}

/** An axis for one or more figures with positive means, which reaches the top of each interval. */
export function axisFor(figures: readonly Estimate[]): Axis {
  // A file may hold any finite number, and the steps between ticks must stay finite too.
  const bounded = (value: number) => Math.min(Math.max(value, 1e-100), 1e100)
  const smallest = figures.reduce((least, { mean }) => Math.min(least, bounded(mean)), Infinity)
  const largest = figures.reduce((most, { mean }) => Math.max(most, bounded(mean)), 0)
  const reach = figures.reduce((most, { high }) => Math.max(most, bounded(high ?? 0)), largest)
  return largest / smallest > widestLinearRatio
    ? logarithmicAxis(smallest, reach)
    : linearAxis(reach)
}
