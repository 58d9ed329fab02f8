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
const pointsPerLine = 49

/** Undefined unless the report has the joules of two exchanges or more. */
export function radioPanel(
  report: Report,
  title: string,
  labelOf: (workload: string) => string,
): LinePanel | undefined {
  const { settings, results } = report
  const all = results.flatMap((result) => {
    const { workload, bytesSent: bytes = 0 } = result
    const at = (radioJoulesPerByte: number) =>
      costUnder({ ...settings, radioJoulesPerByte }, result).total?.mean ?? 0
    const computing = at(0)
    return bytes > 0 && computing > 0
      ? { workload, label: labelOf(workload), bytes, computing, at }
      : []
  })
  if (all.length < 2) return undefined
  // Of too many, those come first that no other beats at both computing and sending.
  const isBeaten = ({ bytes, computing }: (typeof all)[number]) =>
    all.length > mostLines &&
    all.some((other) => other.bytes <= bytes && other.computing < computing)
  const drawn = [...all.filter((each) => !isBeaten(each)), ...all.filter(isBeaten)].slice(
    0,
    mostLines,
  )
  const crossovers = drawn.flatMap((small) =>
    drawn.flatMap((large) => {
      const cost =
        small.bytes < large.bytes && breakEvenJoulesPerByte(report, small.workload, large.workload)
      if (!cost || !isAmount(cost.mean)) return []
      const finding = `${small.label} costs less than ${large.label}`
      const doubt = isResolved(cost) ? '' : ' (not resolved by this run)'
      const label = `Above ${formatSi(cost.mean, 'J')} a byte${doubt}, ${finding}`
      return { x: cost.mean, y: small.at(cost.mean), label }
    }),
  )
  const marks = crossovers
    .filter(
      ({ x, y }) => crossovers.length <= mostMarks || drawn.every(({ at }) => at(x) > 0.999 * y),
    )
    .sort((a, b) => a.x - b.x)
  // With no crossover to show, the axis covers the costs at which sending equals computing.
  const costs =
    marks.length > 0
      ? marks.map(({ x }) => x)
      : drawn.map(({ computing, bytes }) => computing / bytes)
  const radio = settings.radioJoulesPerByte
  const powers = [...costs, ...(radio ? [radio] : [])].map((cost) =>
    Math.min(Math.max(Math.log10(cost), -28), 28),
  )
  const [first, last] = [
    Math.floor(Math.min(...powers) - 0.7),
    Math.ceil(Math.max(...powers) + 0.7),
  ]
  const xs = Array.from(
    { length: pointsPerLine },
    (_, i) => 10 ** (first + ((last - first) * i) / (pointsPerLine - 1)),
  )
  const stated = radio
    ? [{ label: `The stated radio, ${formatSi(radio, 'J')} a byte`, fill: '#8888884d' }]
    : []
  const halfBand = 10 ** ((last - first) / 150)
  return linePanel({
    name: 'radio',
    title:
      drawn.length < all.length ? `${title}, ${drawn.length} of ${all.length} exchanges` : title,
    x: { unit: 'J', from: Number(`1e${first}`), to: Number(`1e${last}`) },
    y: { unit: 'J' },
    lines: drawn.map(({ label, at }) => ({ label, points: xs.map((x) => [x, at(x)] as const) })),
    marks,
    bands: stated.map((band) => ({
      ...band,
      from: Number(radio) / halfBand,
      to: Number(radio) * halfBand,
    })),
    key: stated,
  })
}
