/** Two reports side by side: two machines, two browsers or two commits. */

import { codedError } from '../../errors.js'
import { difference, divideBounds, mapEstimate } from '../statistics.js'
import { warningsOf } from './doubts.js'
import { listSome } from './figures.js'
import type { Estimate, NamedReport, Report, Result } from './report.js'
import { type Quantity, Rounds } from './rounds.js'

export interface ComparisonRow {
  readonly workload: string
  /** B's time over A's. Above 1, B is slower. */
  readonly seconds: Estimate
  /** The same for gross joules. Null where a report has none. */
  readonly grossJoules: Estimate | null
}

export interface Comparison {
  /** One for each workload that both reports have, in A's order. */
  readonly rows: readonly ComparisonRow[]
  /** What makes the ratios mean less than they seem to. */
  readonly warnings: readonly string[]
}

function energySource({ basis, scope, settings }: Report): string {
  if (basis === 'modelled') return `modelled at ${settings.watts} W`
  return `${basis === 'battery' ? 'from a battery' : 'measured'} (${scope})`
}

/** Why the joules of two runs cannot be set against each other as they stand, if so. */
export function sourceWarnings(first: NamedReport, second: NamedReport): string[] {
  const [a, b] = [first.report, second.report]
  const both = (what: string, ofA: string, ofB: string) =>
    `${first.name}'s ${what} ${ofA}, and ${second.name}'s ${ofB}`
  const sources = both('joules are', energySource(a), energySource(b))
  if (a.basis !== b.basis) return [`The bases differ: ${sources}. Compare their times only.`]
  if (a.scope !== b.scope) return [`The scopes differ: ${sources}. Compare their times only.`]
  if (energySource(a) !== energySource(b)) {
    return [`The models differ: ${sources}. Their ratio is that of the times, rescaled.`]
  }
  if (a.meter && b.meter && a.meter !== b.meter) {
    return [`The meters differ: ${both('is', a.meter, b.meter)}. They may not agree.`]
  }
  return []
}

/** Ratios come from the windows, so a result that was changed by hand would pass unseen. */
function edited(label: string, { results }: Report, rounds: Rounds): string[] {
  const changed = results.filter(({ workload, secondsPerOp }) => {
    const fromWindows = rounds.estimate(rounds.values(workload, 'seconds'))?.mean ?? 0
    return Math.abs(fromWindows / secondsPerOp.mean - 1) > 0.01
  })
  if (changed.length === 0) return []
  const names = listSome(changed.map(({ workload }) => workload))
  return [`${label}'s results for ${names} do not follow from its windows. The windows were used.`]
}

function unmatched(label: string, { results }: Report, shared: ReadonlySet<string>): string[] {
  const alone = results.map(({ workload }) => workload).filter((name) => !shared.has(name))
  return alone.length > 0 ? [`Only ${label} has ${listSome(alone)}.`] : []
}

/**
 * B over A for each workload in both. Rounds of two runs cannot be paired, so a ratio is that of
 * the geometric means, with Welch's 95% interval. With a battery it is a quotient of bounds.
 */
export function compareReports(a: Report, b: Report): Comparison {
  const [roundsOfA, roundsOfB] = [new Rounds(a), new Rounds(b)]
  const resultsOfB = new Map(b.results.map((result) => [result.workload, result]))

  function ratioOf(workload: string, quantity: Quantity): Estimate | null {
    const [under = [], over = []] = [roundsOfA, roundsOfB].map((rounds) => {
      const values = [...rounds.values(workload, quantity)]
      return rounds.independent(new Map(values.map(([round, value]) => [round, Math.log(value)])))
    })
    return under.length && over.length ? mapEstimate(difference(under, over), Math.exp) : null
  }

  function joulesRatio(inA: Result, inB: Result): Estimate | null {
    const [under, over] = [inA.energy.grossJoulesPerOp, inB.energy.grossJoulesPerOp]
    return ratioOf(inA.workload, 'grossJoules') ?? (over && under && divideBounds(over, under))
  }

  const rows = a.results.flatMap((inA): ComparisonRow[] => {
    const { workload } = inA
    const inB = resultsOfB.get(workload)
    const seconds = inB && ratioOf(workload, 'seconds')
    return seconds ? [{ workload, seconds, grossJoules: joulesRatio(inA, inB) }] : []
  })
  if (rows.length === 0) {
    const namesOf = ({ results }: Report) => listSome(results.map(({ workload }) => workload))
    const message = `The reports have no workload in common. A has ${namesOf(a)}, and B has ${namesOf(b)}.`
    throw codedError('nothing-in-common', message)
  }
  const shared = new Set(rows.map(({ workload }) => workload))
  const warnings = [
    ...sourceWarnings({ name: 'A', report: a }, { name: 'B', report: b }),
    ...edited('A', a, roundsOfA),
    ...edited('B', b, roundsOfB),
    ...unmatched('A', a, shared),
    ...unmatched('B', b, shared),
    ...warningsOf(a).map((warning) => `A: ${warning}`),
    ...warningsOf(b).map((warning) => `B: ${warning}`),
  ]
  return { rows, warnings }
}
