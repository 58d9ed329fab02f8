/** Results are a pure function of a report's windows, so a report can be revised after its run. */

import { codedError } from '../../errors.js'
import { detailsOf } from '../run/runner.js'
import { positive, resolveAssumptions } from '../run/settings.js'
import type { Assumptions, Details, Energy, Report, Result, Window } from './report.js'
import { estimate } from './statistics.js'

export const joulesPerWattHour = 3600

/** `seconds`, `grossJoules` and `netJoules` are per operation. */
export type Quantity = 'seconds' | 'grossJoules' | 'netJoules' | 'watts'

export type Run = Omit<Report, 'results'>

export interface Subject extends Details {
  readonly workload: string
  /** Kept as it is where the basis is `battery`, whose figures do not come from windows. */
  readonly energy?: Energy
}

function keptWindows({ windows }: Run, workload: string | null): Window[] {
  return windows.filter((window) => window.workload === workload && window.dropped === undefined)
}

/** One workload's value in each round that has one. A model has no watts and no net energy. */
export function valuesByRound(run: Run, workload: string, quantity: Quantity): Map<number, number> {
  const idleWatts = new Map(keptWindows(run, null).map(({ round, watts }) => [round, watts]))
  const valueIn = ({ round, seconds, operations, watts = Number.NaN }: Window): number => {
    const secondsPerOp = seconds / operations
    switch (quantity) {
      case 'seconds':
        return secondsPerOp
      case 'watts':
        return watts
      case 'grossJoules':
        return (run.basis === 'modelled' ? run.settings.watts : watts) * secondsPerOp
      case 'netJoules':
        return (watts - (idleWatts.get(round) ?? Number.NaN)) * secondsPerOp
    }
  }
  const values = keptWindows(run, workload).map(
    (window) => [window.round, valueIn(window)] as const,
  )
  return new Map(values.filter(([, value]) => Number.isFinite(value)))
}

function energyApart(windows: readonly Window[]): Energy['apart'] {
  const joules = new Map<string, number[]>()
  for (const { wattsApart = {}, seconds, operations } of windows) {
    for (const [scope, watts] of Object.entries(wattsApart)) {
      joules.set(scope, [...(joules.get(scope) ?? []), (watts * seconds) / operations])
    }
  }
  if (joules.size === 0) return undefined
  return Object.fromEntries([...joules].map(([scope, values]) => [scope, estimate(values)]))
}

function energyOf(run: Run, workload: string): Energy {
  const over = (quantity: Quantity) => {
    const values = [...valuesByRound(run, workload, quantity).values()]
    return values.length > 0 ? estimate(values) : null
  }
  const [gross, net, watts] = [over('grossJoules'), over('netJoules'), over('watts')]
  const apart = energyApart(keptWindows(run, workload))
  const chargeJoules = run.settings.batteryWattHours * joulesPerWattHour
  return {
    basis: run.basis,
    ...(run.basis === 'modelled' ? { assumedWatts: run.settings.watts } : { scope: run.scope }),
    grossJoulesPerOp: gross,
    ...(net && { netJoulesPerOp: net, netResolved: net.low !== null && net.low > 0 }),
    ...(watts && { watts }),
    ...(apart && { apart }),
    ...(gross && { operationsPerCharge: chargeJoules / gross.mean }),
  }
}

/** The joules to send a message in each of its encodings, modelled as bytes × joules per byte. */
export function radioEnergy(
  wireBytes: Readonly<Record<string, number>>,
  joulesPerByte: number,
): Record<string, number> {
  positive('joulesPerByte', joulesPerByte)
  return Object.fromEntries(
    Object.entries(wireBytes).map(([encoding, bytes]) => [encoding, bytes * joulesPerByte]),
  )
}

/** Completes a report with a result for each subject that has a window left. */
export function summarize(run: Run, subjects: readonly Subject[]): Report {
  const { radioJoulesPerByte } = run.settings
  const results = subjects.flatMap((subject): Result[] => {
    const { workload, wireBytes, energy } = subject
    const seconds = [...valuesByRound(run, workload, 'seconds').values()]
    if (seconds.length === 0) return []
    const radioJoules =
      wireBytes && radioJoulesPerByte && radioEnergy(wireBytes, radioJoulesPerByte)
    return [
      {
        workload,
        rounds: seconds.length,
        secondsPerOp: estimate(seconds),
        energy: run.basis === 'battery' && energy ? energy : energyOf(run, workload),
        ...detailsOf(subject),
        ...(radioJoules && { radioJoules }),
      },
    ]
  })
  const { windows, warnings, ...head } = run
  return { ...head, results, windows, warnings }
}

/** The same run under other assumptions. Only a model uses watts; a battery keeps its capacity. */
export function withAssumptions(report: Report, assumptions: Partial<Assumptions>): Report {
  const settings = { ...report.settings, ...resolveAssumptions(assumptions, report.settings) }
  if (report.basis === 'battery') settings.batteryWattHours = report.settings.batteryWattHours
  return summarize({ ...report, settings }, report.results)
}

/** The same run without each window for which `reasonToDrop` gives a reason. It stays listed. */
export function dropWindows(
  report: Report,
  reasonToDrop: (window: Window) => string | undefined,
): Report {
  const windows = report.windows.map((window) => {
    const dropped = window.dropped ?? reasonToDrop(window)
    if (!dropped || window.dropped) return window
    if (report.basis !== 'battery') return { ...window, dropped }
    throw codedError(
      'battery-interrupted',
      `A battery's drain cannot be split by window, so the whole run is void: ${dropped}.`,
    )
  })
  return summarize({ ...report, windows }, report.results)
}
