import { codedError } from '../../errors.js'
import { packageVersion } from '../../generated/package-version.js'
import { assertOptions, badOption } from '../../options.js'
import { timerStepSeconds, wallClock } from '../clock.js'
import type { Meter } from '../meters/meter.js'
import { formatSi, listSome } from '../report/figures.js'
import { type Report, reportFormat, type Settings, type Window } from '../report/report.js'
import type { Run } from '../report/rounds.js'
import { checked, machineSchema } from '../report/schema.js'
import {
  assumptionNames,
  refuseOption,
  resolveSettings,
  shortestWindowSeconds,
} from '../report/settings.js'
import { summarize } from '../report/summary.js'
import { seededShuffle } from '../statistics.js'
import { checkMeter, meterWarnings, meterWindows, psysDoubts, requireEnergy } from './metering.js'
import { idleWindow, type Runner, runnersFor, type Tasks } from './runner.js'

export interface Progress {
  readonly phase: 'warm-up' | 'round' | 'battery'
  /** What is about to run. Null for an idle window. */
  readonly workload: string | null
  /** Rounds finished or, on a battery, steps seen. */
  readonly done: number
  readonly of: number
  /** Of the whole run, from 0 to 1. */
  readonly fraction: number
  /** Null until it can be told. */
  readonly secondsLeft: number | null
}

export interface RunOptions extends Partial<Omit<Settings, 'processes'>> {
  /** Facts to record beside those that any runtime can tell. */
  readonly machine?: Report['machine']
  /** Stops the run. It then resolves to what is finished, or rejects if nothing is. */
  readonly signal?: AbortSignal
  /** Called between windows. */
  readonly onProgress?: (progress: Progress) => void
  /**
   * Called with the report so far, each time that it has grown. A promise that it returns is
   * awaited, so that drawing the report can be kept out of the next window. Its results are worked
   * out when they are first read.
   */
  readonly onReport?: (report: Report) => unknown
}

export const runOptionNames = [
  ...(['effort', 'rounds', 'windowSeconds', 'warmUpSeconds', 'idle', 'seed'] as const),
  ...assumptionNames,
  ...(['machine', 'signal', 'onProgress', 'onReport'] as const),
]

export interface MeasureOptions extends RunOptions {
  /** Without one, energy is modelled. */
  readonly meter?: Meter
  /**
   * Workloads for which it gives the same text have their windows in a row, so that a slow spell of
   * the machine hits rivals alike. Each round shuffles the groups, and the workloads within each.
   */
  readonly groupOf?: (workload: string) => string
}

/** How runners that live elsewhere are moved to a fresh process between rounds. */
export interface Spread {
  /** From 2 to the number of rounds. The first is already running. */
  readonly processes: number
  restart(): Promise<void>
}

/** Enough for WebAssembly to be recompiled as hot code. */
const leastWarmUpSeconds = 0.06

/** A report's head, before any window. */
export function beginRun(
  settings: Settings,
  source: Pick<Report, 'basis' | 'scope' | 'meter'>,
  machine: Report['machine'] = {},
): Run {
  const { navigator, process } = globalThis
  return {
    format: reportFormat,
    startedAt: wallClock(),
    utcOffsetMinutes: 0 - new Date().getTimezoneOffset(),
    complete: false,
    ...source,
    machine: {
      runtime: navigator?.userAgent ?? `Node.js ${process?.version}`,
      ...(navigator?.hardwareConcurrency && { cores: navigator.hardwareConcurrency }),
      timerStepSeconds: timerStepSeconds(),
      curvewatt: packageVersion,
      ...checked(machineSchema, machine ?? {}, 'machine', refuseOption),
    },
    settings,
    windows: [],
    warnings: [],
  }
}

/** Each workload's share of the warm-up. */
export function warmUpShare({ warmUpSeconds }: Settings, runners: readonly Runner[]): number {
  return Math.max(warmUpSeconds / runners.length, Math.min(warmUpSeconds, leastWarmUpSeconds))
}

/** The settings with windows that the meter can resolve, and a notice if they had to grow. */
export function fitToMeter(settings: Settings, meter: Meter | undefined): [Settings, string?] {
  const windowSeconds = meter ? shortestWindowSeconds(meter) : 0
  if (!meter?.periodSeconds || settings.windowSeconds >= windowSeconds) return [settings]
  const [period, from, to] = [meter.periodSeconds, settings.windowSeconds, windowSeconds].map(
    (seconds) => formatSi(seconds, 's'),
  )
  const notice = `The meter gives a sample every ${period}, so windows last ${to} instead of ${from}.`
  return [{ ...settings, windowSeconds }, notice]
}

/**
 * The report, summarised only when its figures are first read. Summarising takes longer with every
 * round, so doing it after each one would make a long run quadratic.
 */
function lazyReport(run: Run, summary: () => Report): Report {
  const { windows: _windows, warnings: _warnings, ...head } = run
  const figures = ['results', 'windows', 'warnings'] as const
  let made: Report | undefined
  for (const name of figures) {
    const get = () => {
      made ??= summary()
      // From here on it is plain data, unless a caller has frozen it.
      for (const each of figures) {
        Reflect.defineProperty(head, each, { value: made[each], writable: true })
      }
      return made[name]
    }
    Object.defineProperty(head, name, { get, enumerable: true, configurable: true })
  }
  return head as Report
}

/** The windows of a round, in lists that stay together. The idle window, null, stands alone. */
function groupsOf(
  slots: readonly (Runner | null)[],
  groupOf: MeasureOptions['groupOf'] = (workload) => workload,
): (Runner | null)[][] {
  if (typeof groupOf !== 'function') throw badOption('groupOf', 'a function', groupOf)
  const groups = new Map<string | null, (Runner | null)[]>()
  for (const slot of slots) {
    const name = slot && groupOf(slot.name)
    groups.set(name, [...(groups.get(name) ?? []), slot])
  }
  return [...groups.values()]
}

/** Throws if a run came to its end with no result for some of these workloads. */
export function requireResults(
  { complete, results, windows }: Report,
  runners: readonly Runner[],
): void {
  const timed = new Set(results.map(({ workload }) => workload))
  const lost = runners.map(({ name }) => name).filter((name) => !timed.has(name))
  if (!complete || lost.length === 0) return
  const reason = windows.find(({ workload }) => workload === lost[0])?.dropped
  throw codedError(
    'nothing-timed',
    `Every window of ${listSome(lost)} was dropped: ${reason}. If a task replaces Date.now, restore it.`,
  )
}

/**
 * Times each function, and gives its energy. After a warm-up, every round runs each function for
 * one window, in shuffled order. The window is the statistical unit.
 *
 * @example
 * const report = await measure({ sort: () => numbers.toSorted() }, { effort: 'standard' })
 */
export async function measure(tasks: Tasks, options: MeasureOptions = {}): Promise<Report> {
  assertOptions(options, [...runOptionNames, 'meter', 'groupOf'])
  return measureRunners(runnersFor(tasks), options)
}

/** `measure`, for runners on this thread or elsewhere. */
export async function measureRunners(
  runners: readonly Runner[],
  options: MeasureOptions,
  spread?: Spread,
): Promise<Report> {
  const { meter, signal, onProgress, onReport } = options
  if (meter !== undefined) checkMeter(meter)
  const [settings, notice] = fitToMeter(resolveSettings(options, meter !== undefined), meter)
  const { rounds, windowSeconds } = settings
  const processes = spread?.processes ?? 1
  const subjects = runners.map(({ name, details }) => ({ workload: name, ...details }))
  const run = beginRun(
    spread ? { ...settings, processes } : settings,
    meter
      ? { basis: 'measured', scope: meter.scope, ...(meter.name && { meter: meter.name }) }
      : { basis: 'modelled' },
    options.machine,
  )
  const surroundings = { signal, poll: meter?.poll?.bind(meter) }
  const groups = groupsOf(settings.idle ? [...runners, null] : runners, options.groupOf)
  const shuffle = seededShuffle(settings.seed)
  const processOf = (round: number) => Math.floor((round * processes) / rounds)

  const firstWarmUp = warmUpShare(settings, runners)
  // A later process finds the processor warm, and has only its code to compile.
  const laterWarmUp = Math.max(firstWarmUp / processes, Math.min(firstWarmUp, leastWarmUpSeconds))
  const plannedSeconds =
    (firstWarmUp + (processes - 1) * laterWarmUp) * runners.length +
    rounds * groups.flat().length * windowSeconds
  let doneSeconds = 0
  function announce(phase: Progress['phase'], runner: Runner | null, done: number, takes: number) {
    const workload = runner?.name ?? null
    const [fraction, secondsLeft] = [doneSeconds / plannedSeconds, plannedSeconds - doneSeconds]
    onProgress?.({ phase, workload, done, of: rounds, fraction, secondsLeft })
    doneSeconds += takes
  }

  /** Readies the process whose first round this is. */
  async function beginProcess(round: number): Promise<void> {
    if (round > 0) await spread?.restart()
    const seconds = round > 0 ? laterWarmUp : firstWarmUp
    for (const runner of runners) {
      if (signal?.aborted) return
      announce('warm-up', runner, round, seconds)
      await runner.warmUp(seconds, surroundings)
    }
  }

  /** A round's windows, or nothing if it was cancelled. */
  async function runRound(round: number): Promise<Window[] | undefined> {
    const windows: Window[] = []
    const place = spread ? { round, process: processOf(round) } : { round }
    for (const runner of shuffle(groups).flatMap((group) =>
      group.length > 1 ? shuffle(group) : group,
    )) {
      if (signal?.aborted) return undefined
      announce('round', runner, round, windowSeconds)
      const timing = await (runner
        ? runner.window(windowSeconds, surroundings)
        : idleWindow(windowSeconds, surroundings))
      windows.push({ ...place, workload: runner?.name ?? null, ...timing })
    }
    if (signal?.aborted) return undefined
    return meter ? meterWindows(meter, windows, signal) : windows
  }

  const windows: Window[] = []
  const ofPsys = new Set<string>()
  let report: Report | undefined
  for (let round = 0; round < rounds && !signal?.aborted; round++) {
    if (round === 0 || processOf(round) > processOf(round - 1)) await beginProcess(round)
    const added = await runRound(round)
    if (!added) break
    const count = windows.push(...added)
    for (const warning of psysDoubts(added)) ofPsys.add(warning)
    const ofMeter = meter ? meterWarnings(meter) : []
    const warnings = [...new Set([...(notice ? [notice] : []), ...ofMeter, ...ofPsys])]
    const head = { ...run, complete: round === rounds - 1 }
    const summary = () =>
      summarize({ ...head, windows: windows.slice(0, count), warnings }, subjects)
    report = lazyReport(head, summary)
    await onReport?.(report)
  }
  if (!report) throw signal?.reason
  if (report.results.length === 0) requireResults(report, runners)
  if (report.complete && meter) requireEnergy(report)
  return report
}
