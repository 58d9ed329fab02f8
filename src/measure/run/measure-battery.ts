import { codedError } from '../../errors.js'
import {
  BatteryEstimator,
  type BatteryOptions,
  type BatteryReading,
  noDischargingBattery,
} from '../meters/battery.js'
import type { Energy, Report, Window } from '../report/report.js'
import { sum } from '../report/statistics.js'
import { type Subject, summarize } from '../report/summary.js'
import { beginRun, type RunOptions, warmUpShare } from './measure.js'
import { type Runner, runnersFor, type Tasks } from './runner.js'
import { efforts, resolveSettings } from './settings.js'

/** A battery that can be asked for its level. */
export interface BatteryGauge extends Omit<BatteryOptions, 'steps'> {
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
const caveat =
  'Battery figures are for the whole device, screen included, and gauges are not linear: compare only runs made at similar levels.'

/**
 * Runs each function in turn until the battery has fallen by enough steps, and for `rounds` windows
 * at least. With a gauge of whole percents that takes some ten minutes a function.
 */
export async function measureOnBattery(tasks: Tasks, options: BatteryRunOptions): Promise<Report> {
  const { gauge, signal, onProgress, onReport } = options
  const runners = runnersFor(tasks)
  const batteryWattHours = gauge.capacityWattHours ?? options.batteryWattHours
  const settings = resolveSettings({ ...options, batteryWattHours, idle: false }, true)
  const steps = options.steps ?? efforts[settings.effort].batterySteps
  if (gauge.read().charging) throw noDischargingBattery()
  const run = beginRun(settings, { basis: 'battery', scope }, options.machine)

  /** One workload's windows and energy, or nothing if it was cancelled. */
  async function drain(runner: Runner, index: number) {
    const { capacityDoubt, latencySeconds } = gauge
    const estimator = new BatteryEstimator({
      capacityWattHours: batteryWattHours,
      capacityDoubt,
      latencySeconds,
      steps,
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
    if (gauge.read().charging) throw noDischargingBattery()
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
    return { windows, energy: energyOf(estimator, windows) }
  }

  const subjects: Subject[] = []
  let report: Report | undefined
  for (const [index, runner] of runners.entries()) {
    const drained = await drain(runner, index)
    if (!drained) break
    subjects.push({ workload: runner.name, ...runner.details, energy: drained.energy })
    const windows = [...(report?.windows ?? []), ...drained.windows]
    const complete = subjects.length === runners.length
    report = summarize({ ...run, complete, windows, warnings: [caveat] }, subjects)
    await onReport?.(report)
  }
  if (!report) throw signal?.reason
  return report
}

function energyOf(estimator: BatteryEstimator, windows: readonly Window[]): Energy {
  // The battery drains between windows too, so the pace is taken over the whole span.
  const seconds = ((windows.at(-1)?.end ?? 0) - (windows[0]?.start ?? 0)) / 1000
  const drain = estimator.estimate(sum(windows.map(({ operations }) => operations)) / seconds)
  return {
    basis: 'battery',
    scope,
    grossJoulesPerOp: drain.joulesPerOp,
    ...(drain.watts && { watts: drain.watts }),
    operationsPerPercent: drain.operationsPerPercent,
    operationsPerCharge: drain.operationsPerCharge.mean,
  }
}
