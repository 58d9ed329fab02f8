/** The few figures that answer a run's question. */

import {
  costOf,
  type Estimate,
  formatCount,
  formatMargin,
  formatNumber,
  isResolved,
  perRound,
  type Report,
  type Result,
  ratio,
} from 'curvewatt/measure'
import { listSchemes } from 'curvewatt/workloads'
import { counted, formatJoules, formatRange, formatSeconds, formatWhole } from '../ui/format.js'
import type { Headline } from '../ui/parts.js'
import { layOut, type Row, resultOf } from './rows.js'

/** With fewer rounds than this, a wide interval says more of the run than of the workloads. */
const enoughRounds = 5
/** The size of scan that the headline is scaled to. */
const announcements = 10_000

function cost(report: Report, label: string, { id }: Row, operations = 1): Headline {
  const { secondsPerOp: time, bytesSent } = resultOf(report, id) as Result
  const { total, sending } = costOf(report, id)
  const joules = total && formatJoules(operations * total.mean)
  const basis = report.basis === 'battery' ? 'by battery' : report.basis
  const details = [
    formatMargin(time),
    joules && `${joules} ${basis}${sending === null ? '' : ', with sending'}`,
    bytesSent && `${counted(bytesSent, 'byte')} sent`,
  ]
  const figure = formatSeconds(operations * time.mean)
  return { label, figure, detail: details.filter(Boolean).join(' · ') }
}

/** Says faster or slower only where the whole interval does. */
function speed(report: Report, label: string, subject: Row, other: Row): Headline[] {
  const gain = ratio(report, other.id, subject.id)
  const wins = gain !== null && gain.mean >= 1
  const times = wins ? gain : ratio(report, subject.id, other.id)
  if (!times) return []
  const figure = `${formatNumber(times.mean)}× ${wins ? 'faster' : 'slower'}`
  const { size: rounds } = perRound(report, [subject.id, other.id])
  if (times.low === null) return [{ label, figure, detail: 'One round, so no interval yet' }]
  const method = `geometric mean of ${rounds} rounds’ ratios`
  const range = formatRange(times, formatNumber)
  if (times.low > 1) return [{ label, figure, detail: `${range} · ${method}` }]
  const verdict = rounds < enoughRounds ? 'Too few rounds' : 'Too close to call'
  return [{ label, figure: verdict, detail: `${figure}, ${range} · ${method}` }]
}

/** A drain's operations for each charge. Sending lowers the count and both its bounds alike. */
function perCharge(report: Report, id: string): Estimate | undefined {
  const drained = resultOf(report, id)?.energy.operationsPerPercent
  if (!drained) return undefined
  const mean = costOf(report, id).operationsPerCharge ?? 100 * drained.mean
  const scaled = (end: number | null) => end && (end * mean) / drained.mean
  return { mean, low: scaled(drained.low), high: scaled(drained.high) }
}

/** Joules, and operations for each charge, each with its own bounds. */
export function drainHeadlines(report: Report, id: string): Headline[] {
  const [{ total, sending }, count] = [costOf(report, id), perCharge(report, id)]
  const bounded = (label: string, value: Estimate, format: (end: number) => string) => ({
    label,
    figure: format(value.mean),
    detail: value.low === null ? '' : `bounds ${formatRange(value, format)}`,
  })
  const scope = sending === null ? '' : total ? ', with sending' : ', without sending'
  const label = 'Energy per operation'
  return [
    total
      ? bounded(label + scope, total, formatJoules)
      : { label, figure: 'Unknown', detail: 'joules need a capacity' },
    ...(count ? [bounded(`Operations per charge${scope}`, count, formatCount)] : []),
  ]
}

const kindOf = ({ scheme, tone }: Row) =>
  tone === 'broken' ? tone : listSchemes().find(({ name }) => name === scheme)?.kind

/** Where the first row runs a visitor's formula: how it fares against the built-in ones. */
function raceHeadlines(report: Report, ranked: readonly Row[], own: Row): Headline[] | undefined {
  // A curve's text is JSON, and a formula's is not.
  const hasFormula = ({ id }: Row) =>
    resultOf(report, id)?.definitions?.some((text) => !text.startsWith('{'))
  const isPaired = ({ id }: Row) => id.endsWith('/2-lanes')
  const rival = ranked.find((row) => !hasFormula(row) && isPaired(row) === isPaired(own))
  if (!hasFormula(own) || !rival) return undefined
  const paired = ranked.find(({ id }) => id === `${own.id}/2-lanes`)
  return [
    cost(report, own.label, own),
    ...speed(report, `Against the best built-in, ${rival.label}`, own, rival),
    ...(paired ? speed(report, 'Yours on two lanes, against one', paired, own) : []),
  ]
}

export function headlines(report: Report): Headline[] {
  const { unit, rows } = layOut([report])
  const [first] = rows
  if (!first) return []
  if (report.basis === 'battery' && rows.length === 1) {
    return [...drainHeadlines(report, first.id), cost(report, first.id, first)]
  }
  if (unit === 'whole exchange') {
    const firstOf = (kind: string) => rows.find((row) => kindOf(row) === kind) ?? []
    const others = ['ml-kem', 'hybrid', 'broken'].flatMap(firstOf).filter((row) => row !== first)
    return [
      cost(report, `A whole ${first.label} exchange`, first),
      ...others
        .slice(0, 2)
        .flatMap((row) => speed(report, `${row.label}, against that`, row, first)),
    ]
  }
  const rivals = rows.filter(({ tone, scheme }) => tone !== 'ours' && scheme === first.scheme)
  if (unit !== 'operation' && first.tone === 'ours' && rivals.length > 0) {
    const scans = [first, ...rivals].map((row) =>
      cost(
        report,
        `${formatWhole(announcements)} announcements by ${row.maker}`,
        row,
        announcements,
      ),
    )
    const secret = cost(report, `A ${first.scheme} secret by curvewatt`, first)
    return [
      ...(unit === 'announcement' ? scans : [secret]),
      ...rivals.flatMap((row) =>
        speed(report, `${first.scheme}, against ${row.maker}`, first, row),
      ),
    ]
  }
  const timeOf = ({ id }: Row) => resultOf(report, id)?.secondsPerOp.mean ?? 0
  const ranked = rows.toSorted((a, b) => timeOf(a) - timeOf(b))
  const [fastest = first, second] = ranked
  const [slowest = first, secondLast = first] = ranked.toReversed()
  if (!second) return [cost(report, first.label, first)]
  const race = raceHeadlines(report, ranked, first)
  if (race) return race
  const beats = (one: Row, other: Row) => isResolved(ratio(report, other.id, one.id), 1)
  const best = beats(fastest, second) ? 'Fastest' : 'Lowest mean'
  const worst = beats(secondLast, slowest) ? 'Slowest' : 'Highest mean'
  return [
    cost(report, `${best}: ${fastest.label}`, fastest),
    cost(report, `${worst}: ${slowest.label}`, slowest),
    ...speed(report, `${best} against ${worst.toLowerCase()}`, fastest, slowest),
  ]
}
