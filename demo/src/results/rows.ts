/** Chooses how a report is best shown, from the workloads that it holds. */

import { formatMargin, formatNumber, formatSi, type Report, ratio, total } from 'curvewatt/measure'
import { stat } from '../ui/dom.js'
import { formatRange } from '../ui/format.js'
import { wholeExchanges } from '../workloads/presets.js'

/** Whose code it is, which gives its colour. */
export type Tone = 'ours' | 'platform' | 'script' | 'broken'

/** One bar: a workload, or several that are added. */
export interface Row {
  readonly label: string
  readonly tone: Tone
  readonly terms: readonly string[]
}

export interface Layout {
  /** What one bar stands for. */
  readonly unit: 'operation' | 'shared secret' | 'whole exchange'
  readonly rows: readonly Row[]
}

const makers = new Map([
  ['webcrypto', 'WebCrypto'],
  ['node', 'node:crypto'],
  ['noble', 'noble'],
])

function toneOf(id: string): Tone {
  const [curve, maker = ''] = id.split('/')
  if (maker === 'noble') return 'script'
  if (makers.has(maker)) return 'platform'
  return curve === 'p503' || curve === 'p751' ? 'broken' : 'ours'
}

/** The curve and the library of a workload that derives one secret. */
function derivation(id: string): { curve: string; maker: string } | undefined {
  const [, curve, rival] = /^([^/]+)\/(?:([^/]+)\/)?derive$/.exec(id) ?? []
  const maker = rival === undefined ? 'curvewatt' : makers.get(rival)
  return curve && maker ? { curve, maker } : undefined
}

export const holds = ({ results }: Report, terms: readonly string[]) =>
  terms.every((term) => results.some(({ workload }) => workload === term))

export function layOut(reports: readonly Report[]): Layout {
  const ids = [...new Set(reports.flatMap(({ results }) => results.map((r) => r.workload)))]
  const exchanges = wholeExchanges.filter(({ steps }) => reports.some((r) => holds(r, steps)))
  if (exchanges.length > 1 && ids.every((id) => exchanges.some((e) => e.steps.includes(id)))) {
    const rows = exchanges.map(({ label, steps }) => ({
      label,
      tone: toneOf(steps[0] ?? ''),
      terms: steps,
    }))
    return { unit: 'whole exchange', rows }
  }
  const allDerive = ids.every(derivation)
  const rows = ids.map((id) => {
    const parts = allDerive && derivation(id)
    return { label: parts ? `${parts.curve} · ${parts.maker}` : id, tone: toneOf(id), terms: [id] }
  })
  return { unit: allDerive ? 'shared secret' : 'operation', rows }
}

function costStats(report: Report, label: string, terms: readonly string[]): HTMLElement[] {
  const [time, energy] = [total(report, terms), total(report, terms, 'grossJoules')]
  if (!time) return []
  const joules =
    energy &&
    `${formatSi(energy.mean, 'J')} ${report.basis === 'battery' ? 'by battery' : report.basis}`
  const detail = [formatMargin(time), joules].filter(Boolean).join(' · ')
  return [stat(label, formatSi(time.mean, 's'), detail)]
}

/** Says faster or slower only where the whole interval does. */
function speedStats(report: Report, label: string, subject: Row, other: Row): HTMLElement[] {
  const gain = ratio(report, other.terms, subject.terms)
  const wins = gain !== null && gain.mean >= 1
  const times = wins ? gain : ratio(report, subject.terms, other.terms)
  if (!times) return []
  const range = formatRange(times, formatNumber)
  const figure = `${formatNumber(times.mean)}× ${wins ? 'faster' : 'slower'}`
  if (times.low === null) return [stat(label, figure, 'one round, so no interval yet')]
  return times.low > 1
    ? [stat(label, figure, `95% interval ${range}`)]
    : [stat(label, 'Too close to call', `${figure}, interval ${range}`)]
}

/** The few figures that answer the comparison's question. */
export function headlines(report: Report): HTMLElement[] {
  const { unit, rows } = layOut([report])
  const [first] = rows
  if (!first) return []
  const short = ({ label }: Row) => label.replace(/ \(broken.*/, '')
  if (unit === 'whole exchange') {
    const others = rows.filter(({ tone }, i) => tone !== 'ours' && tone !== rows[i - 1]?.tone)
    return [
      ...costStats(report, `A whole ${short(first)} exchange`, first.terms),
      ...others.flatMap((row) => speedStats(report, `${short(row)}, against that`, row, first)),
    ]
  }
  const ours = derivation(first.terms[0] ?? '')
  const rivals = rows.flatMap((row) => {
    const { curve, maker } = derivation(row.terms[0] ?? '') ?? {}
    return row.tone !== 'ours' && curve === ours?.curve && maker ? [{ row, maker }] : []
  })
  if (first.tone === 'ours' && rivals.length > 0) {
    return [
      ...costStats(report, `A ${ours?.curve} secret by curvewatt`, first.terms),
      ...rivals.flatMap(({ row, maker }) =>
        speedStats(report, `${ours?.curve}, against ${maker}`, first, row),
      ),
    ]
  }
  const timeOf = ({ terms }: Row) => total(report, terms)?.mean ?? 0
  const [fastest = first, ...rest] = rows.toSorted((a, b) => timeOf(a) - timeOf(b))
  const slowest = rest.at(-1)
  if (!slowest) return costStats(report, first.label, first.terms)
  return [
    ...costStats(report, `Fastest: ${fastest.label}`, fastest.terms),
    ...costStats(report, `Slowest: ${slowest.label}`, slowest.terms),
    ...speedStats(report, 'Fastest against slowest', fastest, slowest),
  ]
}
