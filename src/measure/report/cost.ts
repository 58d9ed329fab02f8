/** The one total: what an operation costs in joules, computing and sending together. */

import { codedError } from '../../errors.js'
import { positive } from '../../options.js'
import { joulesPerWattHour } from '../meters/battery.js'
import { type Estimate, mapEstimate } from '../statistics.js'
import type { Assumptions, Report, Result } from './report.js'

export interface Cost {
  /** Gross joules per operation. Null if no window was metered, or a battery's capacity is unknown. */
  readonly computing: Estimate | null
  /** The modelled joules of `bytesSent`. Null without those bytes, or without a radio. */
  readonly sending: number | null
  /** Computing plus sending: the figure to show, rank and compare. Null where `computing` is. */
  readonly total: Estimate | null
  /** The battery's joules over the total. An upper bound, unless the basis is `battery`. */
  readonly operationsPerCharge: number | null
}

/** The joules to send a message in each of its encodings, modelled as bytes × joules per byte. */
export function radioEnergy<Encoding extends string>(
  wireBytes: Readonly<Record<Encoding, number>>,
  joulesPerByte: number,
): Record<Encoding, number> {
  positive('joulesPerByte', joulesPerByte)
  const joules = Object.entries<number>(wireBytes).map(([name, bytes]) => [
    name,
    bytes * joulesPerByte,
  ])
  return Object.fromEntries(joules)
}

/** The radio's cost is stated and not measured, so it moves the interval without widening it. */
export function costUnder(
  { radioJoulesPerByte, batteryWattHours }: Assumptions,
  { bytesSent, energy }: Pick<Result, 'bytesSent' | 'energy'>,
): Cost {
  const computing = energy.grossJoulesPerOp
  const sending =
    bytesSent !== undefined && radioJoulesPerByte
      ? radioEnergy({ bytesSent }, radioJoulesPerByte).bytesSent
      : null
  const total = computing && mapEstimate(computing, (joules) => joules + (sending ?? 0))
  // A drain counts operations per charge with no capacity, but joules of sending cannot join it.
  const drained = !sending && energy.operationsPerPercent && 100 * energy.operationsPerPercent.mean
  const operationsPerCharge = total ? (batteryWattHours * joulesPerWattHour) / total.mean : drained
  return { computing, sending, total, operationsPerCharge: operationsPerCharge || null }
}

export function resultOf({ results }: Report, name: string): Result {
  const result = results.find(({ workload }) => workload === name)
  if (result) return result
  const message = `The report has no result for ${JSON.stringify(name)}.`
  throw codedError('unknown-workload', message, RangeError)
}

/** One workload's joules per operation under the report's radio, with their parts. */
export function costOf(report: Report, workload: string): Cost {
  return costUnder(report.settings, resultOf(report, workload))
}
