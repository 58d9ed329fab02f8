import { codedError } from '../../errors.js'
import { assertOptions, badOption } from '../../options.js'
import {
  type BatteryEstimate,
  BatteryEstimator,
  type BatteryOptions,
  type BatteryReading,
  capacityJoules,
  costOfDrain,
  disagreement,
  noDischargingBattery,
} from '../meters/battery.js'
import type { Energy, Report, Window } from '../report/report.js'
import { efforts, resolveSettings } from '../report/settings.js'
import { type Subject, summarize } from '../report/summary.js'
import { mapEstimate, sum } from '../statistics.js'
import { beginRun, type RunOptions, runOptionNames, warmUpShare } from './measure.js'
import { type Runner, runnersFor, type Tasks } from './runner.js'

/** A battery that can be asked for its level. */
export interface BatteryGauge extends Omit<BatteryOptions, 'steps' | 'justUnplugged'> {
  /** What gives the level. Reports record it. */
  readonly name?: string
  /** The latest state. Throw to void the run, as when the page has been hidden. */
  read(): BatteryReading
}

export interface BatteryRunOptions extends RunOptions {
  readonly gauge: BatteryGauge
  /** Whole steps of the gauge for each workload. Default: 5, 10 or 20, by effort. */
  readonly steps?: number
}

const scope = 'whole device'
const stuckSeconds = 30 * 60
/** Leads the warnings that hold only for the capacity with which the run was made. */
const capacityInDoubt = 'The capacity is in doubt:'
const caveat =
  'Battery figures are for the whole device, screen included, and gauges are not linear: compare only runs made at similar levels.'

/**
 * Runs each function in turn until the battery has fallen by enough steps, and for `rounds` windows
 * at least. With a gauge of whole percents that takes some ten minutes a function.
 */
export async function measureOnBattery(tasks: Tasks, options: BatteryRunOptions): Promise<Report> {
  assertOptions(options, [...runOptionNames, 'gauge', 'steps'])
  return measureRunnersOnBattery(runnersFor(tasks), options)
}

/** As {@link measureOnBattery}, for tasks that may run in another process. */
export async function measureRunnersOnBattery(
  runners: readonly Runner[],
  options: BatteryRunOptions,
): Promise<Report> {
  const { gauge, signal, onProgress, onReport } = options
  if (typeof gauge?.read !== 'function') throw badOption('gauge', 'an object with read()', gauge)
  const batteryWattHours = gauge.capacityWattHours ?? options.batteryWattHours
  const settings = resolveSettings({ ...options, batteryWattHours, idle: false }, true)
  const steps = options.steps ?? efforts[settings.effort].batterySteps
  requireDischarge(gauge)
  const meter = gauge.name ?? 'battery gauge'
  const run = beginRun(settings, { basis: 'battery', scope, meter }, options.machine)
  const warnings = [caveat]

  /** One workload's windows and energy, or nothing if it was cancelled. */
  async function drain(runner: Runner, index: number) {
    const { capacityDoubt, latencySeconds } = gauge
    const estimator = new BatteryEstimator({
      capacityWattHours: batteryWattHours,
      capacityDoubt,
      latencySeconds,
      steps,
      // A run cannot start on mains power, so it never sees how long ago the plug was pulled.
      justUnplugged: index === 0,
    })
    const announce = () => {
      const done = Math.min(estimator.steps, steps)
      const left = estimator.secondsLeft
      const workloadsLeft = runners.length - index - 1
      const stepSeconds = left === null || done === steps ? null : left / (steps - done)
      onProgress?.({
        phase: 'battery',
        workload: runner.name,
        done,
        of: steps,
        fraction: (index + done / steps) / runners.length,
        secondsLeft: stepSeconds && stepSeconds * (steps - done + workloadsLeft * (steps + 1)),
      })
    }
    announce()
    await runner.warmUp(warmUpShare(settings, runners), { signal })

    const windows: Window[] = []
    const look = () => estimator.observe(gauge.read())
    let lastStep = { steps: 0, at: performance.now() }
    // Plugged in during the warm-up: the estimator would wait for an unplugging.
    requireDischarge(gauge)
    look()
    while (estimator.steps < steps || windows.length < settings.rounds) {
      const timing = await runner.window(settings.windowSeconds, { signal, poll: look })
      if (signal?.aborted) return undefined
      if (timing.dropped) estimator.interrupt(timing.dropped)
      if (estimator.failure) throw estimator.failure
      if (estimator.steps > lastStep.steps)
        lastStep = { steps: estimator.steps, at: performance.now() }
      if (performance.now() - lastStep.at > stuckSeconds * 1000) {
        const message = `The battery's level has not fallen by a step in ${stuckSeconds / 60} minutes. Use another meter.`
        throw codedError('battery-not-advancing', message)
      }
      windows.push({ round: windows.length, workload: runner.name, ...timing })
      announce()
    }
    return { windows, energy: energyOf(estimateOf(runner.name, estimator, paceOf(windows))) }
  }

  /** A capacity that cannot be right costs the joules, but not the drain that took minutes to see. */
  function estimateOf(
    workload: string,
    estimator: BatteryEstimator,
    pace: number,
  ): BatteryEstimate {
    try {
      const estimate = estimator.estimate(pace)
      warnings.push(...powerWarnings(workload, estimate))
      return estimate
    } catch (error) {
      const drained = estimator.estimateWithoutCapacity(pace)
      // Where the battery itself gives both capacity and power, it is the level that is in doubt.
      if (gauge.capacityWattHours && drained.reportedWatts) throw error
      warnings.push(`${capacityInDoubt} ${workload} has no joules. ${(error as Error).message}`)
      return drained
    }
  }

  const subjects: Subject[] = []
  let report: Report | undefined
  for (const [index, runner] of runners.entries()) {
    const drained = await drain(runner, index)
    if (!drained) break
    subjects.push({ workload: runner.name, ...runner.details, energy: drained.energy })
    const windows = [...(report?.windows ?? []), ...drained.windows]
    const complete = subjects.length === runners.length
    report = summarize({ ...run, complete, windows, warnings: [...warnings] }, subjects)
    await onReport?.(report)
  }
  if (!report) throw signal?.reason
  return report
}

function requireDischarge(gauge: BatteryGauge): void {
  const reading = gauge.read()
  if (reading.charging) throw noDischargingBattery(reading)
}

/** The battery drains between windows too, so the pace is taken over their whole span. */
function paceOf(windows: readonly Window[]): number {
  const seconds = ((windows.at(-1)?.end ?? 0) - (windows[0]?.start ?? 0)) / 1000
  return sum(windows.map(({ operations }) => operations)) / seconds
}

function powerWarnings(workload: string, { watts, reportedWatts }: BatteryEstimate): string[] {
  if (!watts || !reportedWatts || disagreement(watts, reportedWatts) <= 1) return []
  return [
    `${capacityInDoubt} during ${workload} the battery reported ${reportedWatts.toFixed(1)} W, outside the bounds of the ${watts.mean.toFixed(1)} W that its level implies. One of the two is off.`,
  ]
}

function energyOf(drain: BatteryEstimate): Energy {
  return {
    basis: 'battery',
    scope,
    grossJoulesPerOp: drain.joulesPerOp,
    ...(drain.watts && { watts: drain.watts }),
    operationsPerPercent: drain.operationsPerPercent,
  }
}

/** The same battery run, with the joules and watts of a pack of this capacity, give or take 10%. */
export function withCapacity(report: Report, wattHours: number): Report {
  const capacity = capacityJoules(wattHours)
  if (report.basis !== 'battery') {
    throw codedError('invalid-option', 'Only a run on a battery takes its joules from a capacity.')
  }
  const subjects = report.results.map((result) => {
    const { workload, energy } = result
    if (!energy.operationsPerPercent) return result
    const perCharge = mapEstimate(energy.operationsPerPercent, (count) => count * 100)
    const pace = paceOf(report.windows.filter((window) => window.workload === workload))
    const { watts, joulesPerOp } = costOfDrain(capacity, perCharge, pace)
    return { ...result, energy: { ...energy, grossJoulesPerOp: joulesPerOp, watts } }
  })
  const settings = { ...report.settings, batteryWattHours: wattHours }
  const warnings = report.warnings.filter((warning) => !warning.startsWith(capacityInDoubt))
  return summarize({ ...report, settings, warnings }, subjects)
}
