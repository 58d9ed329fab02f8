/** What every measuring command shares: its options, its meter, progress and Ctrl-C. */

import { type Command, Option } from 'commander'
import { codedError } from '../errors.js'
import type { Effort, Report, Settings } from '../measure/report/report.js'
import { measure, type RunOptions } from '../measure/run/measure.js'
import { measureOnBattery } from '../measure/run/measure-battery.js'
import type { Tasks } from '../measure/run/runner.js'
import { efforts } from '../measure/run/settings.js'
import { describeMachine } from '../node/machine.js'
import { codeOf, interruptedStatus } from './failure.js'
import {
  addMeterOptions,
  type EnergySource,
  type MeterOptions,
  openEnergySource,
} from './meters.js'
import { positiveNumber, wholeNumber } from './options.js'
import { printWarning } from './output.js'
import { showProgress, showStatus } from './progress.js'

export interface CostOptions {
  readonly batteryWh?: number
  readonly joulesPerByte?: number
}

export interface FormatOptions {
  readonly json?: boolean
  readonly csv?: boolean
}

export interface MeasuringOptions extends MeterOptions, CostOptions, FormatOptions {
  readonly effort: Effort
  readonly rounds?: number
  readonly window?: number
  readonly seed?: number
}

export function addCostOptions(command: Command): Command {
  return command
    .option(
      '--battery-wh <Wh>',
      'battery capacity for operations per charge (default: 60)',
      positiveNumber,
    )
    .option(
      '--joules-per-byte <J>',
      "a radio's energy per byte, to cost each key encoding",
      positiveNumber,
    )
}

export function addFormatOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON alone')
    .addOption(new Option('--csv', 'print CSV alone').conflicts('json'))
}

/** Adds every option of {@link MeasuringOptions}. */
export function addMeasuringOptions(command: Command): Command {
  const effort = new Option('--effort <level>', 'how long to measure')
  command
    .addOption(effort.choices(Object.keys(efforts)).default('quick'))
    .option('--rounds <N>', 'windows for each workload (default: by effort)', wholeNumber(1))
    .option('--window <seconds>', 'the length of a window (default: by effort)', positiveNumber)
    .option('--seed <N>', 'repeat the order of windows of an earlier report', wholeNumber(0))
  return addFormatOptions(addCostOptions(addMeterOptions(command)))
}

export interface Session {
  readonly source: EnergySource
  /** Aborts at Ctrl-C. */
  readonly signal: AbortSignal
  /**
   * Measures with the user's options, which override `defaults`. `label` leads the progress line.
   * After Ctrl-C, or if the meter fails, it resolves to the finished rounds (`complete` is false)
   * and rejects only if there are none. Print what you have and return: the exit status, and the
   * meter's error, follow.
   */
  measure(tasks: Tasks, extras?: { label?: string; defaults?: Partial<Settings> }): Promise<Report>
}

function settingsOf(options: MeasuringOptions): Partial<Settings> {
  const settings: Partial<Settings> = {
    effort: options.effort,
    rounds: options.rounds,
    windowSeconds: options.window,
    seed: options.seed,
    watts: options.watts,
    batteryWattHours: options.batteryWh,
    radioJoulesPerByte: options.joulesPerByte,
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
}

function warnOfSource(
  { meter, gauge, raplFailure }: EnergySource,
  options: MeasuringOptions,
): void {
  // Most machines have no RAPL, and the output names its basis. The rest can be put right.
  if (raplFailure && codeOf(raplFailure) !== 'rapl-absent') {
    printWarning(`Energy will be modelled. ${raplFailure.message}`)
  }
  if ((meter || gauge) && options.watts !== undefined) {
    printWarning(
      '--watts is for the model, and a meter is in use. --meter model selects the model.',
    )
  }
  if (gauge?.capacityWattHours && options.batteryWh !== undefined) {
    printWarning('The battery states its own capacity, which is used instead of --battery-wh.')
  }
}

/** Opens the meter, runs `body`, and closes it. A second Ctrl-C ends the process at once. */
export async function withSession(
  options: MeasuringOptions,
  body: (session: Session) => Promise<void>,
): Promise<void> {
  const source = await openEnergySource(options)
  warnOfSource(source, options)
  const { meter, gauge } = source
  const controller = new AbortController()
  const { signal } = controller
  let interruptedAt = Number.POSITIVE_INFINITY
  const interrupt = () => {
    // npm passes on the Ctrl-C that the terminal has already sent, so one press can arrive twice.
    if (performance.now() - interruptedAt > 500) process.exit(interruptedStatus)
    interruptedAt = Math.min(interruptedAt, performance.now())
    controller.abort(codedError('interrupted', 'Stopped before anything was finished.'))
  }
  process.on('SIGINT', interrupt)

  let failure: unknown
  const measureTasks: Session['measure'] = async (tasks, { label, defaults } = {}) => {
    if (failure) throw failure
    let latest: Report | undefined
    const shared: RunOptions = {
      ...defaults,
      ...settingsOf(options),
      machine: describeMachine(),
      signal,
      onProgress: (progress) => showProgress(progress, label),
      onReport: (report) => {
        latest = report
      },
    }
    try {
      return await (gauge
        ? measureOnBattery(tasks, { ...shared, gauge })
        : measure(tasks, { ...shared, meter }))
    } catch (error) {
      if (!latest) throw error
      failure = error
      return latest
    } finally {
      showStatus('')
    }
  }

  try {
    await body({ source, signal, measure: measureTasks })
    if (signal.aborted) process.exitCode = interruptedStatus
    else if (failure) throw failure
  } finally {
    showStatus('')
    source.close()
  }
}
