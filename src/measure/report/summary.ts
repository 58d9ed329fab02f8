/** Results are a pure function of a report's windows, so a report can be revised after its run. */

import { codedError } from '../../errors.js'
import { assertOptions } from '../../options.js'
import { isResolved } from '../statistics.js'
import { costUnder, radioEnergy } from './cost.js'
import { withDoubts } from './doubts.js'
import type { Assumptions, Details, Energy, Estimate, Report, Result, Window } from './report.js'
import { detailsOf } from './report.js'
import { type ByRound, type Measured, Rounds, type Run } from './rounds.js'
import { assumptionNames, resolveAssumptions } from './settings.js'

export interface Subject extends Details {
  readonly workload: string
  /** Kept as it is where the basis is `battery`, whose figures do not come from windows. */
  readonly energy?: Energy
}

function energyApart(rounds: Rounds, workload: string): Energy['apart'] {
  const joules = new Map<string, ByRound>()
  for (const { round, wattsApart = {}, seconds, operations } of rounds.windowsOf(workload)) {
    for (const [scope, watts] of Object.entries(wattsApart)) {
      joules.set(scope, (joules.get(scope) ?? new Map()).set(round, (watts * seconds) / operations))
    }
  }
  if (joules.size === 0) return undefined
  return Object.fromEntries(
    [...joules].map(([scope, values]) => [scope, rounds.estimate(values) as Estimate]),
  )
}

function energyOf(run: Run, rounds: Rounds, workload: string): Energy {
  const over = (quantity: Measured) => rounds.estimate(rounds.values(workload, quantity))
  const [gross, net, watts] = [over('grossJoules'), over('netJoules'), over('watts')]
  const apart = energyApart(rounds, workload)
  return {
    basis: run.basis,
    ...(run.basis === 'modelled' ? { assumedWatts: run.settings.watts } : { scope: run.scope }),
    grossJoulesPerOp: gross,
    ...(net && { netJoulesPerOp: net, netResolved: isResolved(net) }),
    ...(watts && { watts }),
    ...(apart && { apart }),
  }
}

/** The subject's energy, with the figures that follow from its total worked out afresh. */
function withTotal(settings: Assumptions, { bytesSent }: Subject, measured: Energy): Energy {
  const { withRadioJoulesPerOp: _total, operationsPerCharge: _count, ...energy } = measured
  const { sending, total, operationsPerCharge } = costUnder(settings, { bytesSent, energy })
  return {
    ...energy,
    ...(operationsPerCharge && { operationsPerCharge }),
    ...(total && sending !== null && { withRadioJoulesPerOp: total }),
  }
}

/** Completes a report with a result for each subject that has a window left. */
export function summarize(run: Run, subjects: readonly Subject[]): Report {
  const { radioJoulesPerByte } = run.settings
  const rounds = new Rounds(run)
  const results = subjects.flatMap((subject): Result[] => {
    const { workload, wireBytes } = subject
    const seconds = rounds.values(workload, 'seconds')
    const secondsPerOp = rounds.estimate(seconds)
    if (!secondsPerOp) return []
    const energy = (run.basis === 'battery' && subject.energy) || energyOf(run, rounds, workload)
    const radioJoules =
      wireBytes && radioJoulesPerByte && radioEnergy(wireBytes, radioJoulesPerByte)
    return [
      {
        workload,
        rounds: seconds.size,
        secondsPerOp,
        energy: withTotal(run.settings, subject, energy),
        ...detailsOf(subject),
        ...(radioJoules && { radioJoules }),
      },
    ]
  })
  const { windows, warnings, ...head } = run
  const report = { ...head, results, windows, warnings }
  return { ...report, warnings: withDoubts(report, rounds) }
}

/** The same run under other assumptions. Only a model uses watts; a battery keeps its capacity. */
export function withAssumptions(report: Report, assumptions: Partial<Assumptions>): Report {
  assertOptions(assumptions, assumptionNames)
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
