/** Figures and counts as text. */
import { formatMargin, formatNumber, formatSi, marginOf } from '../../measure/report/figures.js'
import type { Estimate } from '../../measure/report/report.js'
import { isResolved } from '../../measure/statistics.js'
import type { Show } from './rules.js'

export const times: Show = (ratio) => `${formatNumber(ratio)}×`

export const seconds: Show = (value) => formatSi(value, 's')

export const joules: Show = (value) => formatSi(value, 'J')

export const watts: Show = (value) => formatSi(value, 'W')

/** A ratio near 1 as the change that it means: `+0.065%`. */
export const change: Show = (ratio) => {
  const percent = Number((100 * (ratio - 1)).toPrecision(2))
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent)}%`
}

/** For a table's title. Dividing two of its mean times gives a slightly different figure. */
export const ratiosAreMeans = 'Measured ratios are geometric means over the rounds'

export const noFigure = 'no figure'

/** `2.10× (1.95× to 2.26×)`. An exact figure, or one with no interval, stands alone. */
export function showFigure(figure: Estimate | null, show: Show = times): string {
  if (!figure) return noFigure
  const { mean, low, high } = figure
  if (low === null || high === null || low === high) return show(mean)
  return `${show(mean)} (${show(low)} to ${show(high)})`
}

const mostListed = 4

/**
 * A few figures in full; of many, the least and the most, and one of the figures that are
 * `deciding` a verdict, if neither of those two is among them.
 */
export function showFigures(
  figures: readonly (Estimate | null)[],
  show: Show = times,
  deciding: readonly Estimate[] = [],
): string {
  const found = figures.filter((figure) => figure !== null).sort((a, b) => a.mean - b.mean)
  const [least, most] = [found[0], found.at(-1)]
  if (!least || !most) return noFigure
  if (figures.length <= mostListed) return figures.map((one) => showFigure(one, show)).join(', ')
  const missing = figures.length - found.length
  const [hidden] = deciding.includes(least) || deciding.includes(most) ? [] : deciding
  return [
    `least ${showFigure(least, show)}`,
    `most ${showFigure(most, show)}`,
    ...(hidden ? [`decided by ${showFigure(hidden, show)}`] : []),
    ...(missing > 0 ? [`${noFigure} for ${missing}`] : []),
  ].join(', ')
}

/** The ends of a paper's figures: `1.38× to 2.38×`. */
export function showRange(values: readonly number[], show: Show = times): string {
  return `${show(Math.min(...values))} to ${show(Math.max(...values))}`
}

/** Field operations as papers write them: `7M + 3S`. A stands for additions. */
export function showCost(cost: { mul: number; sqr: number; inv: number; add?: number }): string {
  const terms = Object.entries({ M: cost.mul, S: cost.sqr, I: cost.inv, A: cost.add })
  return terms.flatMap(([letter, count]) => (count ? `${count}${letter}` : [])).join(' + ')
}

/**
 * For tables: `123 µs ±2.1%`. From ±100% the range is clearer than the margin, and one that reaches
 * zero, or ten times the mean, says nothing.
 */
export function showMean(figure: Estimate | null, show: Show): string {
  if (!figure) return noFigure
  const margin = marginOf(figure) ?? 0
  if (margin < 1) return `${show(figure.mean)} ${formatMargin(figure)}`.trimEnd()
  const isRange = margin < 9 && isResolved(figure)
  return isRange ? showFigure(figure, show) : `${show(figure.mean)} (unresolved)`
}

/** Joules for tables. A model's margin is the time's, and says nothing of how good the model is. */
export function showEnergy(figure: Estimate | null, modelled: boolean): string {
  return figure && modelled ? joules(figure.mean) : showMean(figure, joules)
}
