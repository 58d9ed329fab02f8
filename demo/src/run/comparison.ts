import type { Report, Settings } from 'curvewatt/measure'
import { server } from '../energy/server.js'
import { effort, rounds, windowSeconds } from '../selection.js'
import { run, showError, traceFile } from '../state.js'
import { button } from '../ui/dom.js'
import { effect } from '../ui/signal.js'
import { selectedWorkloads } from '../workloads/presets.js'
import { runJob, running } from './job.js'

/** At quick effort a round takes about this long, so that the first chart comes soon. */
const roundSeconds = 0.8
const manyWorkloads = 12

/** Shares a round among the workloads. A meter needs a few samples in every window. */
function quickSettings(workloads: number): Partial<Settings> {
  const [least, most] = server.get()?.meter ? [0.08, 0.2] : [0.025, 0.12]
  const share = Math.floor((100 * roundSeconds) / workloads) / 100
  return {
    rounds: 10,
    windowSeconds: Math.min(Math.max(share, least), most),
    // Each workload gets all of a warm-up that is this short.
    ...(workloads > manyWorkloads && { warmUpSeconds: 0.01 }),
  }
}

/** What the visitor chose under Method, over `defaults`. */
export function chosenSettings(defaults: Partial<Settings> = {}): Partial<Settings> {
  return {
    ...defaults,
    effort: effort.get(),
    rounds: rounds.get() ?? defaults.rounds,
    windowSeconds: windowSeconds.get() ?? defaults.windowSeconds,
  }
}

/** Makes a report the present run. A trace that was recorded earlier cannot cover it. */
export function present(report: Report): void {
  if (report.startedAt !== run.get()?.startedAt) traceFile.set(undefined)
  run.set(report)
}

export function startComparison(): void {
  const workloads = selectedWorkloads()
  if (workloads.length === 0) {
    showError('Pick at least one workload.')
    return
  }
  const settings = chosenSettings(effort.get() === 'quick' ? quickSettings(workloads.length) : {})
  void runJob('Comparison', { subject: { workloads }, settings }, present)
}

/** A button that rests while a job runs. It is never `disabled`, which would drop the focus. */
export function runButton(label: string, start: () => void, kind = 'primary'): HTMLButtonElement {
  const element = button(label, () => running.get() ?? start(), kind)
  effect(() => element.setAttribute('aria-disabled', String(running.get() !== undefined)))
  return element
}
