/** The few figures that answer a run's question. */

import {
  type Estimate,
  formatCount,
  formatMargin,
  formatNumber,
  perRound,
  type Report,
  type Result,
  ratio,
} from 'curvewatt/measure'
import { counted, formatJoules, formatRange, formatSeconds, formatWhole } from '../ui/format.js'
import type { Headline } from '../ui/parts.js'
import { layOut, type Row, resultOf } from './rows.js'

/** With fewer rounds than this, a wide interval says more of the run than of the workloads. */
const enoughRounds = 5
/** The size of scan that the headline is scaled to. */
const announcements = 10_000

function cost(report: Report, label: string, { id }: Row, operations = 1): Headline {
  const { secondsPerOp: time, energy, bytesSent } = resultOf(report, id) as Result
  const joules = energy.grossJoulesPerOp && formatJoules(operations * energy.grossJoulesPerOp.mean)
  const details = [
    formatMargin(time),
    joules && `${joules} ${report.basis === 'battery' ? 'by battery' : report.basis}`,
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

/** Joules, and operations for each charge, each with its own bounds. */
export function drainHeadlines({ energy }: Result): Headline[] {
  const { grossJoulesPerOp: joules, operationsPerPercent: perPercent } = energy
  const bounded = (label: string, value: Estimate, format: (end: number) => string) => ({
    label,
    figure: format(value.mean),
    detail: value.low === null ? '' : `bounds ${formatRange(value, format)}`,
  })
  const label = 'Energy per operation'
  return [
    joules
      ? bounded(label, joules, formatJoules)
      : { label, figure: 'Unknown', detail: 'joules need a capacity' },
    ...(perPercent
      ? [bounded('Operations per charge', perPercent, (count) => formatCount(100 * count))]
      : []),
  ]
}

export function headlines(report: Report): Headline[] {
  const { unit, rows } = layOut([report])
  const [first] = rows
  if (!first) return []
  if (report.basis === 'battery' && rows.length === 1) {
    return [...drainHeadlines(report.results[0] as Result), cost(report, first.id, first)]
  }
  if (unit === 'whole exchange') {
    const firstOf = (pattern: RegExp) => rows.find(({ scheme }) => pattern.test(scheme)) ?? []
    const others = [/^ML-KEM/, /^MLKEM/, /^p(503|751)$/].flatMap(firstOf).filter((r) => r !== first)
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
  const [fastest = first, ...rest] = rows.toSorted((a, b) => timeOf(a) - timeOf(b))
  const slowest = rest.at(-1)
  if (!slowest) return [cost(report, first.label, first)]
  return [
    cost(report, `Fastest: ${fastest.label}`, fastest),
    cost(report, `Slowest: ${slowest.label}`, slowest),
    ...speed(report, 'Fastest against slowest', fastest, slowest),
  ]
}
