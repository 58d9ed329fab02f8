/** Two reports side by side: two machines, two browsers or two commits. */

import { codedError } from '../../errors.js'
import { assertOptions, badOption } from '../../options.js'
import { difference, mapEstimate } from '../statistics.js'
import { type Quantity, valuesOf } from './compare.js'
import { costUnder } from './cost.js'
import { warningsOf } from './doubts.js'
import { formatSi, listSome } from './figures.js'
import type { Estimate, NamedReport, Report, Result } from './report.js'
import { combine, Rounds } from './rounds.js'

export interface ComparisonRow {
  readonly workload: string
  /** B's time over A's. Above 1, B is slower. */
  readonly seconds: Estimate
  /** The same for the total joules, computing plus sending. Null where a report has none. */
  readonly joules: Estimate | null
  /** The same for computing alone. */
  readonly grossJoules: Estimate | null
}

export interface Comparison {
  /** One for each workload that both reports have, in A's order. */
  readonly rows: readonly ComparisonRow[]
  /** What makes the ratios mean less than they seem to. */
  readonly warnings: readonly string[]
}

export interface CompareOptions {
  /** What the warnings call the two reports. Default: A and B. */
  readonly names?: readonly [string, string]
}

function energySource({ basis, scope, settings }: Report): string {
  if (basis === 'modelled') return `modelled at ${settings.watts} W`
  return `${basis === 'battery' ? 'from a battery' : 'measured'} (${scope})`
}

function radioOf({ settings: { radioJoulesPerByte: radio } }: Report): string {
  return radio ? `${formatSi(radio, 'J')} a byte` : 'left out'
}

const sends = ({ results }: Report) => results.some(({ bytesSent }) => bytesSent)

/** Why the joules of two runs cannot be set against each other as they stand, if so. */
export function sourceWarnings(first: NamedReport, second: NamedReport): string[] {
  const [a, b] = [first.report, second.report]
  const both = (what: string, ofA: string, ofB: string) =>
    `${first.name}'s ${what} ${ofA}, and ${second.name}'s ${ofB}`
  const sources = both('joules are', energySource(a), energySource(b))
  if (a.basis !== b.basis) return [`The bases differ: ${sources}. Compare their times only.`]
  if (a.scope !== b.scope) return [`The scopes differ: ${sources}. Compare their times only.`]
  const warnings: string[] = []
  if (energySource(a) !== energySource(b)) {
    warnings.push(`The models differ: ${sources}. Their ratio is that of the times, rescaled.`)
  }
  if (a.meter && b.meter && a.meter !== b.meter) {
    warnings.push(`The meters differ: ${both('is', a.meter, b.meter)}. They may not agree.`)
  }
  if (sends(a) && sends(b) && radioOf(a) !== radioOf(b)) {
    const radios = both('is', radioOf(a), radioOf(b))
    warnings.push(`The radios differ: ${radios}. Each total counts its own.`)
  }
  return warnings
}

/** One of the two reports, sorted for finding a workload's result and windows. */
interface Side extends NamedReport {
  readonly rounds: Rounds
  readonly results: ReadonlyMap<string, Result>
}

/** Ratios come from the windows, so a result that was changed by hand would pass unseen. */
function edited({ name, report, rounds }: Side): string[] {
  const changed = report.results.filter(({ workload, secondsPerOp }) => {
    const fromWindows = rounds.estimate(rounds.values(workload, 'seconds'))?.mean ?? 0
    return Math.abs(fromWindows / secondsPerOp.mean - 1) > 0.01
  })
  if (changed.length === 0) return []
  const names = listSome(changed.map(({ workload }) => workload))
  return [`${name}'s results for ${names} do not follow from its windows. The windows were used.`]
}

function unmatched({ name, results }: Side, shared: ReadonlySet<string>): string[] {
  const alone = [...results.keys()].filter((workload) => !shared.has(workload))
  return alone.length > 0 ? [`Only ${name} has ${listSome(alone)}.`] : []
}

/** The logarithms of a workload's values: one mean for each process that ran it. */
function logsOf({ report, rounds, results }: Side, workload: string, quantity: Quantity): number[] {
  const result = results.get(workload) as Result
  const logs = combine([valuesOf(rounds, report, result, quantity)], Math.log)
  if (logs.size > 0) return rounds.byProcess(logs)
  // A battery's joules come from one stretch of one process, and not from windows.
  const { computing, total } = costUnder(report.settings, result)
  const drained = quantity === 'joules' ? total : quantity === 'grossJoules' && computing
  return drained ? [Math.log(drained.mean)] : []
}

/**
 * B over A for each workload in both: the ratio of their geometric means. Two starts of one build
 * differ by more than its rounds do, so Welch's 95% interval is taken over processes. Where either
 * report ran the workload in a single process, there is none: `low` and `high` are null.
 */
export function compareReports(a: Report, b: Report, options: CompareOptions = {}): Comparison {
  assertOptions(options, ['names'])
  const { names = ['A', 'B'] } = options
  if (!Array.isArray(names) || names.length !== 2) throw badOption('names', 'two names', names)
  const sides = [a, b].map(
    (report, i): Side => ({
      name: String(names[i]),
      report,
      rounds: new Rounds(report),
      results: new Map(report.results.map((result) => [result.workload, result])),
    }),
  )
  const [first, second] = sides as [Side, Side]

  function ratioOf(workload: string, quantity: Quantity): Estimate | null {
    const [under, over] = [logsOf(first, workload, quantity), logsOf(second, workload, quantity)]
    return under.length && over.length ? mapEstimate(difference(under, over), Math.exp) : null
  }

  const rows = a.results.flatMap(({ workload }): ComparisonRow[] => {
    const seconds = second.results.has(workload) && ratioOf(workload, 'seconds')
    if (!seconds) return []
    const [joules, grossJoules] = [ratioOf(workload, 'joules'), ratioOf(workload, 'grossJoules')]
    return [{ workload, seconds, joules, grossJoules }]
  })
  if (rows.length === 0) {
    const lists = sides.map(({ name, results }) => `${name} has ${listSome([...results.keys()])}`)
    const message = `The reports have no workload in common. ${lists.join(', and ')}.`
    throw codedError('nothing-in-common', message)
  }
  const shared = new Set(rows.map(({ workload }) => workload))
  const redefined = [...shared].filter((workload) => {
    const [inA, inB] = sides.map(({ results }) => results.get(workload)?.definitions?.join())
    return inA !== inB
  })
  const warnings = [
    ...sourceWarnings(first, second),
    ...(redefined.length > 0 ? [`The definitions of ${listSome(redefined)} differ.`] : []),
    ...sides.flatMap(edited),
    ...sides.flatMap((side) => unmatched(side, shared)),
    ...sides.flatMap(({ name, report }) => warningsOf(report).map((text) => `${name}: ${text}`)),
  ]
  return { rows, warnings }
}
