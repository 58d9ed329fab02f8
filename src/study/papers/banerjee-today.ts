/**
 * Banerjee and Hasan's question, asked again: what does a post-quantum exchange cost beside ECDH?
 * Their candidate has been broken since, and ML-KEM chosen. None of this is in the paper.
 */
import { costOf } from '../../measure/report/cost.js'
import type { Readings } from './readings.js'
import type { FindingsTable } from './types.js'
import {
  joules,
  noFigure,
  ratiosAreMeans,
  seconds,
  showEnergy,
  showMean,
  times,
} from './wording.js'

/** The first is the one that the others are compared with. */
const exchanges = [
  { name: 'P-256', kind: 'ECDH' },
  { name: 'P-384', kind: 'ECDH' },
  { name: 'X25519', kind: 'ECDH' },
  { name: 'p503', kind: 'SIDH, broken' },
  { name: 'p751', kind: 'SIDH, broken' },
  { name: 'ML-KEM-768', kind: 'post-quantum' },
  { name: 'ML-KEM-1024', kind: 'post-quantum' },
  { name: 'MLKEM768-X25519', kind: 'hybrid' },
] as const

const workloadOf = ({ name }: { readonly name: string }): string => `${name}/exchange`

export const workloadsSince: readonly string[] = exchanges.map(workloadOf)

export function thenAndNow(readings: Readings): FindingsTable {
  const { report, modelled } = readings
  const [base] = exchanges
  const radio = report?.settings.radioJoulesPerByte
  const counted = radio
    ? `computing plus sending at ${joules(radio)} a byte`
    : 'computing alone, since no radio was given'
  return {
    title: `Then and now. This table is ours, not the paper's: all that both sides compute and send. The ${modelled ? 'modelled ' : ''}energy is ${counted}. ${ratiosAreMeans}`,
    columns: [
      ...['Exchange', 'Time', 'Energy', `Against ${base.name}`, 'Bytes sent'],
      ...(radio ? ['Computing', 'Sending'] : []),
    ],
    rows: exchanges.map((exchange) => {
      const workload = workloadOf(exchange)
      const result = report?.results.find((each) => each.workload === workload)
      const { computing = null, sending } = report && result ? costOf(report, workload) : {}
      const ratio = readings.ratio(workload, workloadOf(base), 'joules')
      return [
        `${exchange.name} (${exchange.kind})`,
        showMean(readings.total(workload), seconds),
        showEnergy(readings.total(workload, 'joules'), modelled),
        ratio && exchange === base ? times(1) : showMean(ratio, times),
        result?.bytesSent?.toLocaleString('en-US') ?? noFigure,
        ...(radio ? [showEnergy(computing, modelled), sending ? joules(sending) : noFigure] : []),
      ]
    }),
  }
}
