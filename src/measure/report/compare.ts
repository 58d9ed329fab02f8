import { codedError } from '../../errors.js'
import { badOption } from '../run/settings.js'
import type { Estimate, Report, Result } from './report.js'
import { divideBounds, estimate, mapEstimate, sum } from './statistics.js'
import { type Quantity, valuesByRound } from './summary.js'

/** A workload, or several whose figures are added. A name given twice counts twice. */
export type Terms = string | readonly string[]

const quantities: readonly Quantity[] = ['seconds', 'grossJoules', 'netJoules', 'watts']

function resultsOf(report: Report, terms: Terms): Result[] {
  return [terms].flat().map((name) => {
    const result = report.results.find(({ workload }) => workload === name)
    if (result) return result
    const message = `The report has no result for ${JSON.stringify(name)}.`
    throw codedError('unknown-workload', message, RangeError)
  })
}

/** The terms' sum in each round where all of them have a value, by round. */
export function perRound(
  report: Report,
  terms: Terms,
  quantity: Quantity = 'seconds',
): Map<number, number> {
  if (!quantities.includes(quantity)) {
    throw badOption('quantity', `one of ${quantities.join(', ')}`, quantity)
  }
  const columns = resultsOf(report, terms).map(({ workload }) =>
    valuesByRound(report, workload, quantity),
  )
  const sums = [...(columns[0]?.keys() ?? [])].map(
    (round) => [round, sum(columns.map((column) => column.get(round) ?? Number.NaN))] as const,
  )
  return new Map(sums.filter(([, value]) => Number.isFinite(value)))
}

function addBounds(parts: readonly (Estimate | null | undefined)[]): Estimate | null {
  if (parts.length === 0 || !parts.every((part) => !!part)) return null
  const add = (ends: (number | null)[]) => (ends.every((end) => end !== null) ? sum(ends) : null)
  return {
    mean: sum(parts.map(({ mean }) => mean)),
    low: add(parts.map(({ low }) => low)),
    high: add(parts.map(({ high }) => high)),
  }
}

/** The terms' sum with its interval, or null if the report lacks that quantity. */
export function total(
  report: Report,
  terms: Terms,
  quantity: Quantity = 'seconds',
): Estimate | null {
  const values = [...perRound(report, terms, quantity).values()]
  if (values.length > 0) return estimate(values)
  if (report.basis !== 'battery' || quantity === 'netJoules') return null
  return addBounds(
    resultsOf(report, terms).map(({ energy }) =>
      quantity === 'watts' ? energy.watts : energy.grossJoulesPerOp,
    ),
  )
}

/** The share of a battery that the terms use. Its capacity, and the doubt in it, cancel in a ratio. */
function percentUsed(report: Report, terms: Terms): Estimate | null {
  const one = { mean: 1, low: 1, high: 1 }
  return addBounds(
    resultsOf(report, terms).map(
      ({ energy }) => energy.operationsPerPercent && divideBounds(one, energy.operationsPerPercent),
    ),
  )
}

/**
 * How many times more `top` costs than `bottom`: the geometric mean of their ratios round by round,
 * with its 95% interval. From a battery, the quotient with its bounds. Null if the report lacks the
 * quantity, or a round's value is not above zero. One report has one scope, so none are mixed.
 */
export function ratio(
  report: Report,
  top: Terms,
  bottom: Terms,
  quantity: Quantity = 'seconds',
): Estimate | null {
  const [tops, bottoms] = [perRound(report, top, quantity), perRound(report, bottom, quantity)]
  if (report.basis === 'battery' && quantity !== 'seconds') {
    const [over, under] = [top, bottom].map((terms) =>
      quantity === 'grossJoules' ? percentUsed(report, terms) : total(report, terms, quantity),
    )
    return over && under ? divideBounds(over, under) : null
  }
  const logs = [...tops].flatMap(([round, value]) => {
    const other = bottoms.get(round)
    return other === undefined ? [] : [Math.log(value) - Math.log(other)]
  })
  const usable = logs.length > 0 && logs.every(Number.isFinite)
  return usable ? mapEstimate(estimate(logs), Math.exp) : null
}
