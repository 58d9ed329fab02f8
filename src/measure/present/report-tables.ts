/** The tables of one report. */

import { breakEvenJoulesPerByte, ratio } from '../report/compare.js'
import { type Cost, costUnder } from '../report/cost.js'
import { formatCount, formatEstimate, formatRatio, formatSi } from '../report/figures.js'
import type { Estimate, Report, Result } from '../report/report.js'
import { isResolved } from '../statistics.js'
import { unique } from './describe.js'
import { type ColumnOf, type Table, tableOf } from './document.js'

/** For each workload that is someone else's code, the id of ours that does the same job. */
export type Rivals = ReadonlyMap<string, string>

export const versusTitle = 'Time ÷ ours'

/** With more exchanges than this, the pairs would fill pages. */
const mostExchangesPaired = 8

const right = <Row = Result>(title: string, cell: ColumnOf<Row>['cell']): ColumnOf<Row> => ({
  title,
  cell,
  align: 'right',
})

/** A model's margin is the time's, and says nothing of how good the model is. */
const formatJoules = (joules: Estimate, { basis }: Report) =>
  basis === 'modelled' ? formatSi(joules.mean, 'J') : formatEstimate(joules, 'J')

function netCell({ energy }: Result): string | undefined {
  if (!energy.netJoulesPerOp) return undefined
  return energy.netResolved ? formatEstimate(energy.netJoulesPerOp, 'J') : 'not resolved'
}

function countsCell({ counts }: Result): string | undefined {
  const present = Object.entries(counts ?? {}).filter(([, count]) => count > 0)
  return present.map(([kind, count]) => `${count} ${kind}`).join(', ')
}

export function resultsTable(report: Report, rivals: Rivals): Table {
  const { results, settings, basis } = report
  const costOf = (result: Result) => costUnder(settings, result)
  const ofComputing = results.some((result) => costOf(result).sending) ? ', computing' : ''
  const scopesApart = unique(results.flatMap(({ energy }) => Object.keys(energy.apart ?? {})))
  const bound = basis === 'battery' ? '' : '≤ '
  const versus = ({ workload }: Result) => {
    const ours = rivals.get(workload)
    if (!ours || !results.some((result) => result.workload === ours)) return undefined
    const times = ratio(report, workload, ours)
    return times ? formatRatio(times) : undefined
  }
  return tableOf(results, [
    { title: 'Workload', cell: ({ workload }) => workload || '""' },
    right('Time/op', ({ secondsPerOp }) => formatEstimate(secondsPerOp, 's')),
    right('Energy/op', (result) => {
      const { total } = costOf(result)
      if (total) return formatJoules(total, report)
      return basis === 'battery' ? 'capacity unknown' : 'not metered'
    }),
    right(`Net of idle${ofComputing}`, netCell),
    right('Power', ({ energy }) => energy.watts && formatSi(energy.watts.mean, 'W')),
    ...scopesApart.map((scope) =>
      right(`${scope}/op`, ({ energy }) => {
        const joules = new Map(Object.entries(energy.apart ?? {})).get(scope)
        return joules && formatSi(joules.mean, 'J')
      }),
    ),
    right(
      `Ops/percent${ofComputing}`,
      ({ energy }) => energy.operationsPerPercent && formatCount(energy.operationsPerPercent.mean),
    ),
    right(basis === 'battery' ? 'Ops/charge' : `Ops/${settings.batteryWattHours} Wh`, (result) => {
      const count = costOf(result).operationsPerCharge
      return count ? bound + formatCount(count) : undefined
    }),
    { title: versusTitle, cell: versus },
    { title: 'Counts', cell: countsCell },
  ])
}

const atRadio = ({ settings: { radioJoulesPerByte: radio } }: Report, words: string) =>
  radio ? `${words} at ${formatSi(radio, 'J')} a byte` : ''

/** One row for each curve's keys, however many of its workloads ran. */
export function wireTable(report: Report): Table {
  const sending = report.results.filter(({ wireBytes }) => wireBytes)
  const curveOf = ({ workload }: Result) => workload.split('/')[0]
  const rows = new Map(sending.map((row) => [JSON.stringify([curveOf(row), row.wireBytes]), row]))
  const encodings = unique(sending.flatMap(({ wireBytes = {} }) => Object.keys(wireBytes)))
  const columns = encodings.map((encoding) =>
    right(encoding, ({ wireBytes = {}, radioJoules }) => {
      if (!Object.hasOwn(wireBytes, encoding)) return undefined
      const joules = radioJoules?.[encoding]
      return `${wireBytes[encoding]} B${typeof joules === 'number' ? `, ${formatSi(joules, 'J')}` : ''}`
    }),
  )
  return {
    name: 'keys',
    title: `Bytes on the wire${atRadio(report, ', and the energy to send them')}`,
    ...tableOf([...rows.values()], [{ title: 'Public key', cell: curveOf }, ...columns]),
  }
}

export function exchangeTable(report: Report): Table {
  const exchanges = report.results
    .filter(({ bytesSent }) => bytesSent !== undefined)
    .map((result) => ({ ...result, ...costUnder(report.settings, result) }))
  const joules = (figure: Estimate | null) =>
    report.settings.radioJoulesPerByte && figure ? formatJoules(figure, report) : undefined
  return {
    name: 'exchanges',
    title: `Whole exchanges, in both directions${atRadio(report, ', with a radio modelled')}`,
    ...tableOf<Result & Cost>(exchanges, [
      { title: 'Exchange', cell: ({ workload }) => workload },
      right('Sent', ({ bytesSent }) => `${bytesSent} B`),
      right('Computing', ({ computing }) => joules(computing)),
      right('Sending', ({ sending }) => (sending === null ? '' : formatSi(sending, 'J'))),
      right('Total', ({ total }) => joules(total)),
    ]),
  }
}

type Pair = readonly [smaller: string, larger: string]

interface Exchange {
  readonly workload: string
  readonly bytes: number
  readonly joules: number
}

const exchangesBySize = ({ results }: Report): Exchange[] =>
  results
    .flatMap(({ workload, bytesSent: bytes, energy: { grossJoulesPerOp: gross } }) =>
      bytes === undefined || !gross ? [] : { workload, bytes, joules: gross.mean },
    )
    .sort((a, b) => a.bytes - b.bytes || a.joules - b.joules)

/** Each pair between which the cheapest of all exchanges changes, as the radio gets dearer. */
export function winnerChanges(report: Report): Pair[] {
  const crossing = (small: Exchange, large: Exchange) =>
    (small.joules - large.joules) / (large.bytes - small.bytes)
  const winners: Exchange[] = []
  for (const next of exchangesBySize(report)) {
    if (next.joules >= (winners.at(-1)?.joules ?? Infinity)) continue
    // The last one never wins if the next overtakes it before it has overtaken the one before.
    for (let [a, b] = winners.slice(-2); a && b && crossing(b, next) >= crossing(a, b); ) {
      winners.pop()
      ;[a, b] = winners.slice(-2)
    }
    winners.push(next)
  }
  const names = winners.map(({ workload }) => workload)
  return names
    .slice(1)
    .map((larger, i): Pair => [names[i] as string, larger])
    .reverse()
}

/** Every pair of a few exchanges. Of many, only those between which the winner changes. */
function pairsOf(report: Report): Pair[] {
  const bySize = exchangesBySize(report)
  if (bySize.length > mostExchangesPaired) return winnerChanges(report)
  return bySize.flatMap(({ workload, bytes }) =>
    bySize.filter((other) => other.bytes > bytes).map((other): Pair => [workload, other.workload]),
  )
}

/** A run that cannot tell which of two computes for less cannot tell whether they break even. */
function breakEvenCell(report: Report, smaller: string, larger: string): string {
  const perByte = breakEvenJoulesPerByte(report, smaller, larger)
  if (perByte) return isResolved(perByte) ? formatJoules(perByte, report) : 'not resolved'
  return (ratio(report, larger, smaller, 'grossJoules')?.low ?? 0) >= 1 ? 'never' : 'not resolved'
}

export function breakEvenTable(report: Report, pairs = pairsOf(report)): Table {
  return {
    name: 'break-even',
    title: 'Break-even: on a radio that costs more a byte, the smaller exchange uses less in all',
    keyColumns: 2,
    ...tableOf(pairs, [
      { title: 'Smaller', cell: ([smaller]) => smaller },
      { title: 'Larger', cell: ([, larger]) => larger },
      { title: 'Energy/byte', align: 'right', cell: (pair) => breakEvenCell(report, ...pair) },
    ]),
  }
}
