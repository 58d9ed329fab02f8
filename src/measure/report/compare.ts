import { codedError } from '../../errors.js'
import { oneOf } from '../../options.js'
import { divideBounds, isResolved, mapEstimate, sum } from '../statistics.js'
import { costUnder, resultOf } from './cost.js'
import type { Estimate, Report, Result } from './report.js'
import { type ByRound, combine, type Measured, Rounds } from './rounds.js'

/** A workload, or several whose figures are added. A name given twice counts twice. */
export type Terms = string | readonly string[]

/** `joules` is the total of `costOf`. `grossJoules` and `netJoules` are for computing alone. */
export type Quantity = Measured | 'joules'

const quantities: readonly Quantity[] = ['seconds', 'joules', 'grossJoules', 'netJoules', 'watts']

const resultsOf = (report: Report, terms: Terms): Result[] =>
  [terms].flat().map((name) => resultOf(report, name))

/** One result's value in each round that has one. */
export function valuesOf(rounds: Rounds, report: Report, result: Result, what: Quantity): ByRound {
  if (what !== 'joules') return rounds.values(result.workload, what)
  const sending = costUnder(report.settings, result).sending ?? 0
  return combine([rounds.values(result.workload, 'grossJoules')], (joules) => joules + sending)
}

/** Power does not add up over steps that take turns: it is their joules over their seconds. */
function wattsByRound(rounds: Rounds, results: readonly Result[]): ByRound {
  const [seconds, watts] = (['seconds', 'watts'] as const).map((quantity) =>
    results.map(({ workload }) => rounds.values(workload, quantity)),
  ) as [ByRound[], ByRound[]]
  if (watts.length === 1) return watts[0] as ByRound
  const joules = watts.map((column, i) => combine([column, seconds[i] as ByRound], (w, s) => w * s))
  return combine([addColumns(joules), addColumns(seconds)], (j, s) => j / s)
}

const addColumns = (columns: readonly ByRound[]) => combine(columns, (...values) => sum(values))

/**
 * The terms' sum in each round where all of them have a value, by round. For `watts` it is their
 * mean power, weighted by the time that one operation of each takes.
 */
export function perRound(
  report: Report,
  terms: Terms,
  quantity: Quantity = 'seconds',
): Map<number, number> {
  oneOf('quantity', quantity, quantities)
  const rounds = new Rounds(report)
  const results = resultsOf(report, terms)
  if (quantity === 'watts') return wattsByRound(rounds, results)
  return addColumns(results.map((result) => valuesOf(rounds, report, result, quantity)))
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

/** The terms' sum (for `watts`, their mean over time), or null if the report lacks that quantity. */
export function total(
  report: Report,
  terms: Terms,
  quantity: Quantity = 'seconds',
): Estimate | null {
  const overRounds = new Rounds(report).estimate(perRound(report, terms, quantity))
  if (overRounds || report.basis !== 'battery' || quantity === 'netJoules') return overRounds
  const results = resultsOf(report, terms)
  if (quantity !== 'watts') {
    const part = quantity === 'joules' ? 'total' : 'computing'
    return addBounds(results.map((result) => costUnder(report.settings, result)[part]))
  }
  const seconds = sum(results.map(({ secondsPerOp }) => secondsPerOp.mean))
  return addBounds(
    results.map(
      ({ energy, secondsPerOp }) =>
        energy.watts && mapEstimate(energy.watts, (watts) => watts * (secondsPerOp.mean / seconds)),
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
    const sends = (result: Result) => costUnder(report.settings, result).sending
    const isDrainAlone =
      quantity === 'grossJoules' ||
      (quantity === 'joules' && !resultsOf(report, [top, bottom].flat()).some(sends))
    const [over, under] = [top, bottom].map((terms) =>
      isDrainAlone ? percentUsed(report, terms) : total(report, terms, quantity),
    )
    return over && under ? divideBounds(over, under) : null
  }
  const paired = [...tops].filter(([round]) => bottoms.has(round)).length
  const logs = combine([tops, bottoms], (over, under) => Math.log(over) - Math.log(under))
  const logRatio = logs.size === paired && new Rounds(report).estimate(logs)
  return logRatio ? mapEstimate(logRatio, Math.exp) : null
}

/**
 * The workloads that no other beats over the whole interval of their ratio, the least first. One
 * name is a winner, and several are too close to call.
 */
export function cheapest(
  report: Report,
  workloads: readonly string[],
  quantity: Quantity = 'joules',
): string[] {
  const ratioOf = (top: string, bottom: string) => ratio(report, top, bottom, quantity)
  return workloads
    .filter((one) => !workloads.some((other) => isResolved(ratioOf(one, other), 1)))
    .sort((one, other) => (ratioOf(one, other)?.mean ?? 1) - 1)
}

/**
 * The radio's joules per byte at which two whole exchanges cost the same, in either order. On a
 * dearer radio the one that sends fewer bytes wins. Null where no radio changes the winner, since
 * one of them neither computes nor sends more than the other, or where the report has no joules.
 * A low end below zero means that the run did not resolve which one computes for less.
 */
export function breakEvenJoulesPerByte(report: Report, one: Terms, other: Terms): Estimate | null {
  const bytesOf = (terms: Terms) =>
    sum(
      resultsOf(report, terms).map(({ workload, bytesSent }) => {
        if (bytesSent !== undefined) return bytesSent
        const message = `${JSON.stringify(workload)} states no bytesSent. Name a whole exchange, such as P-256/exchange.`
        throw codedError('no-bytes-sent', message, RangeError)
      }),
    )
  const moreBytes = bytesOf(other) - bytesOf(one)
  if (moreBytes < 0) return breakEvenJoulesPerByte(report, other, one)
  const saved = joulesSaved(report, one, other)
  if (moreBytes === 0 || !saved || saved.mean <= 0) return null
  return mapEstimate(saved, (joules) => joules / moreBytes)
}

/** The gross joules of `dear` less those of `cheap`. */
function joulesSaved(report: Report, dear: Terms, cheap: Terms): Estimate | null {
  if (report.basis !== 'battery') {
    const columns = [dear, cheap].map((terms) => perRound(report, terms, 'grossJoules'))
    return new Rounds(report).estimate(combine(columns, (more, less) => more - less))
  }
  const [more, less] = [dear, cheap].map((terms) => total(report, terms, 'grossJoules'))
  const negate = (end: number | null) => (end === null ? null : -end)
  return addBounds([
    more,
    less && { mean: -less.mean, low: negate(less.high), high: negate(less.low) },
  ])
}
