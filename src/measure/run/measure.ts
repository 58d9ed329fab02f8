import { codedError } from '../../errors.js'
import type { Meter } from '../meters/meter.js'
import { psysWarnings } from '../meters/series.js'
import { type Report, reportFormat, type Settings, type Window } from '../report/report.js'
import type { Run } from '../report/rounds.js'
import { seededShuffle } from '../report/statistics.js'
import { summarize } from '../report/summary.js'
import { timerStepSeconds, wallClock } from './clock.js'
import { idleWindow, type Runner, runnersFor, type Tasks } from './runner.js'
import { badOption, resolveSettings } from './settings.js'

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

export interface RunOptions extends Partial<Settings> {
  /** Facts to record beside those that any runtime can tell. */
  readonly machine?: Report['machine']
  /** Stops the run. It then resolves to what is finished, or rejects if nothing is. */
  readonly signal?: AbortSignal
  /** Called between windows. */
  readonly onProgress?: (progress: Progress) => void
  /**
   * Called with the report so far, each time that it has grown. A promise that it returns is
   * awaited, so that drawing the report can be kept out of the next window.
   */
  readonly onReport?: (report: Report) => unknown
}

export interface MeasureOptions extends RunOptions {
  /** Without one, energy is modelled. */
  readonly meter?: Meter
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
      ...machine,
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

/**
 * Times each function, and gives its energy. After a warm-up, every round runs each function for
 * one window, in shuffled order. The window is the statistical unit.
 *
 * @example
 * const report = await measure({ sort: () => numbers.toSorted() }, { effort: 'standard' })
 */
export async function measure(tasks: Tasks, options: MeasureOptions = {}): Promise<Report> {
  const { meter, signal, onProgress, onReport } = options
  const runners = runnersFor(tasks)
  if (meter !== undefined && typeof meter?.wattsDuring !== 'function') {
    throw badOption('meter', 'a Meter, such as a LiveMeter', meter)
  }
  const settings = resolveSettings(options, meter !== undefined)
  const { rounds, windowSeconds } = settings
  const subjects = runners.map(({ name, details }) => ({ workload: name, ...details }))
  const source =
    meter &&
    ({ basis: 'measured', scope: meter.scope, ...(meter.name && { meter: meter.name }) } as const)
  const run = beginRun(settings, source ?? { basis: 'modelled' }, options.machine)
  const surroundings = { signal, poll: meter?.poll?.bind(meter) }
  const slots = settings.idle ? [...runners, null] : runners
  const shuffle = seededShuffle(settings.seed)

  const warmUpSeconds = warmUpShare(settings, runners)
  const plannedSeconds = warmUpSeconds * runners.length + rounds * slots.length * windowSeconds
  let doneSeconds = 0
  const announce = (phase: Progress['phase'], runner: Runner | null, done: number) => {
    const workload = runner?.name ?? null
    const [fraction, secondsLeft] = [doneSeconds / plannedSeconds, plannedSeconds - doneSeconds]
    onProgress?.({ phase, workload, done, of: rounds, fraction, secondsLeft })
    doneSeconds += phase === 'round' ? windowSeconds : warmUpSeconds
  }

  for (const runner of runners) {
    signal?.throwIfAborted()
    announce('warm-up', runner, 0)
    await runner.warmUp(warmUpSeconds, surroundings)
  }

  /** A round's windows, or nothing if it was cancelled. */
  async function runRound(round: number): Promise<Window[] | undefined> {
    const windows: Window[] = []
    for (const runner of shuffle(slots)) {
      if (signal?.aborted) return undefined
      announce('round', runner, round)
      const timing = await (runner
        ? runner.window(windowSeconds, surroundings)
        : idleWindow(windowSeconds, surroundings))
      windows.push({ round, workload: runner?.name ?? null, ...timing })
    }
    const metered = meter ? await meterWindows(meter, windows, signal) : windows
    return signal?.aborted ? undefined : metered
  }

  let report: Report | undefined
  for (let round = 0; round < rounds; round++) {
    const added = await runRound(round)
    if (!added) break
    const windows = [...(report?.windows ?? []), ...added]
    const complete = round === rounds - 1
    report = summarize({ ...run, complete, windows, warnings: meterWarnings(windows) }, subjects)
    if (complete && meter) requireEnergy(report)
    await onReport?.(report)
  }
  if (!report) throw signal?.reason
  return report
}

async function meterWindows(
  meter: Meter,
  windows: readonly Window[],
  signal: AbortSignal | undefined,
): Promise<Window[]> {
  const metered: Window[] = []
  for (const window of windows) {
    const { start, end, dropped } = window
    metered.push(dropped ? window : { ...window, ...(await meter.wattsDuring(start, end, signal)) })
  }
  return metered
}

function meterWarnings(windows: readonly Window[]): string[] {
  const busy = windows.filter(({ workload }) => workload !== null)
  return [
    ...new Set(busy.flatMap(({ watts, wattsApart }) => psysWarnings(watts, wattsApart?.psys))),
  ]
}

/** A meter that gave nothing in a whole run has failed, whatever the reason. */
function requireEnergy({ results, windows }: Report): void {
  const reason = windows.find((window) => window.unmetered)?.unmetered
  if (!reason || results.some(({ energy }) => energy.grossJoulesPerOp)) return
  throw codedError(
    'nothing-metered',
    `The meter gave no figure for any window. The first was refused because ${reason}. Check the meter, or use longer windows.`,
  )
}
