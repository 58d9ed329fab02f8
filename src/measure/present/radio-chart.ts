/** Each whole exchange's energy against the radio's cost, with the points at which two change places. */

import { isAmount } from '../../options.js'
import { breakEvenJoulesPerByte } from '../report/compare.js'
import { costUnder } from '../report/cost.js'
import { formatSi } from '../report/figures.js'
import type { Report } from '../report/report.js'
import { isResolved } from '../statistics.js'
import { type LinePanel, linePanel, mostLines } from './chart.js'

/** With more crossovers than this, only those that change the cheapest exchange are marked. */
const mostMarks = 4
const stepsPerDecade = 12

interface Exchange {
  readonly workload: string
  readonly label: string
  readonly bytes: number
  readonly computing: number
  /** Its total under a radio of this many joules a byte. */
  readonly at: (radio: number) => number
}

/** Of too many, those come first that no other beats at both computing and sending. */
function fewEnough(all: readonly Exchange[]): readonly Exchange[] {
  if (all.length <= mostLines) return all
  const isBeaten = ({ bytes, computing }: Exchange) =>
    all.some((other) => other.bytes <= bytes && other.computing < computing)
  return [...all.filter((each) => !isBeaten(each)), ...all.filter(isBeaten)].slice(0, mostLines)
}

function crossoversOf(report: Report, exchanges: readonly Exchange[]): LinePanel['marks'] {
  const all = exchanges.flatMap((small) =>
    exchanges.flatMap((large) => {
      if (small.bytes >= large.bytes) return []
      const cost = breakEvenJoulesPerByte(report, small.workload, large.workload)
      if (!cost || !isAmount(cost.mean)) return []
      const doubt = isResolved(cost) ? '' : ' (not resolved by this run)'
      const label = `Above ${formatSi(cost.mean, 'J')} a byte${doubt}, ${small.label} costs less than ${large.label}`
      return { x: cost.mean, y: small.at(cost.mean), label }
    }),
  )
  const lowest = all.filter(({ x, y }) => exchanges.every(({ at }) => at(x) > 0.999 * y))
  return (all.length > mostMarks ? lowest : all).sort((a, b) => a.x - b.x)
}

/** Whole decades, from a fifth of the least cost to five times the greatest or further. */
function costsAround(costs: readonly number[]): number[] {
  // A radio's cost must stay an amount that a report can hold.
  const powers = costs.map((cost) => Math.min(Math.max(Math.log10(cost), -28), 28))
  const first = Math.floor(Math.min(...powers) - 0.7)
  const length = (Math.ceil(Math.max(...powers) + 0.7) - first) * stepsPerDecade + 1
  return Array.from({ length }, (_, i) =>
    Number((10 ** (first + i / stepsPerDecade)).toPrecision(6)),
  )
}

/** Undefined unless the report has the joules of two exchanges or more. */
export function radioPanel(report: Report, title: string, labelOf: (workload: string) => string) {
  const all = report.results.flatMap((result): Exchange[] => {
    const { workload, bytesSent: bytes = 0 } = result
    const at = (radioJoulesPerByte: number) =>
      costUnder({ ...report.settings, radioJoulesPerByte }, result).total?.mean ?? 0
    const exchange = { workload, label: labelOf(workload), bytes, computing: at(0), at }
    return bytes > 0 && exchange.computing > 0 ? [exchange] : []
  })
  if (all.length < 2) return undefined
  const drawn = fewEnough(all)
  const marks = crossoversOf(report, drawn)
  const stated = [report.settings.radioJoulesPerByte ?? []].flat()
  // With no crossover to show, the axis covers the costs at which sending equals computing.
  const bends = marks.length > 0 ? [] : drawn.map(({ computing, bytes }) => computing / bytes)
  const xs = costsAround([...marks.map(({ x }) => x), ...bends, ...stated])
  const [from, to] = [Math.min(...xs), Math.max(...xs)]
  const halfBand = (to / from) ** (1 / 400)
  const bands = stated.map((radio) => ({
    label: `The stated radio, ${formatSi(radio, 'J')} a byte`,
    fill: '#b0b4b8',
    from: radio / halfBand,
    to: radio * halfBand,
  }))
  return linePanel({
    name: 'radio',
    title: drawn === all ? title : `${title}, ${drawn.length} of ${all.length} exchanges`,
    x: { unit: 'J', from, to },
    y: { unit: 'J' },
    lines: drawn.map(({ label, at }) => ({ label, points: xs.map((x) => [x, at(x)] as const) })),
    marks,
    bands,
    key: bands,
  })
}
