/** Runs jobs one at a time, each in a fresh worker, and makes each an entry of the list. */

import { effect, signal } from '@preact/signals'
import type { Progress, Report } from 'curvewatt/measure'
import workerUrl from 'worker-url'
import { notesForNewRun } from '../assumptions.js'
import { battery } from '../energy/battery.js'
import { alignClocks, relayEvents, relayHeard, relayNeeded, samples } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { pairNote } from '../list/beside.js'
import { madeUpName, moment, newId } from '../list/entry.js'
import { Run, type RunContent } from '../list/run.js'
import { toReveal } from '../list/shown.js'
import { dismissAll, say, showError } from '../notices.js'
import { messageOf } from '../ui/format.js'
import { painted } from '../ui/painted.js'
import type { FromWorker, Job, ToWorker } from './protocol.js'
import { withoutHiddenWindows } from './visibility.js'
import { holdScreen } from './wake-lock.js'

/** A job, and the entry that it is to become. */
export interface Order {
  readonly name: string
  readonly job: Job
  readonly paper?: RunContent['paper']
  /** The saved result that it repeats, and is to stand beside. */
  readonly repeats?: Run
  /** Its length, in any unit that the other orders of the same run share. Default: 1. */
  readonly length?: number
}

export interface Running {
  readonly title: string
  readonly onBattery: boolean
  /** Ends it at once. What has been reported stays. An error says that it did not end by choice. */
  stop(error?: Error): void
}

export const running = signal<Running | undefined>(undefined)
/** The present job's stage, with the share done and the time left of all the jobs together. */
export const progress = signal<Progress | undefined>(undefined)

let worker: Worker | undefined
const tell = (message: ToWorker) => worker?.postMessage(message)

effect(() => {
  const [reading, job] = [battery.value, running.value]
  if (!reading || !job?.onBattery) return
  if (reading.charging) job.stop(new Error('The drain test is void: the battery was charging.'))
  else tell({ kind: 'battery', reading })
})
relayEvents.addEventListener('samples', (event) =>
  tell({ kind: 'samples', samples: (event as MessageEvent).data }),
)
relayEvents.addEventListener('lost', () => {
  if (relayNeeded.value) running.value?.stop(new Error('The run ended with its meter.'))
})
document.addEventListener('visibilitychange', () => {
  if (!document.hidden || !running.value?.onBattery) return
  const why =
    'The drain test is void: the tab was hidden, and a hidden page gets no news of the battery.'
  running.value.stop(new Error(why))
})

/** Gives the job the server's meter or battery, if it can use one, once that is heard from. */
async function withRelay(job: Job, signal: AbortSignal): Promise<Job> {
  const { meter, gauge, machine } = server.value ?? {}
  relayNeeded.value = Boolean(job.gauge ? gauge : meter)
  while (relayNeeded.value && !relayHeard.value && !signal.aborted) await painted()
  if (job.gauge) {
    return { ...job, machine, gauge: { ...job.gauge, first: battery.value ?? job.gauge.first } }
  }
  if (!meter || signal.aborted) return { ...job, machine }
  const { errorMs } = await alignClocks()
  return { ...job, machine, meter: { ...meter, clockErrorMs: errorMs + (meter.clockErrorMs ?? 0) } }
}

interface Listeners {
  onProgress(progress: Progress): void
  onReport(report: Report): Promise<void>
}

function runInWorker(job: Job, signal: AbortSignal, { onProgress, onReport }: Listeners) {
  return new Promise<void>((resolve, reject) => {
    signal.throwIfAborted()
    signal.addEventListener('abort', () => reject(signal.reason))
    worker = new Worker(workerUrl, { type: 'module' })
    worker.onerror = ({ message }) =>
      reject(new Error(message ?? 'The worker could not be loaded. Is the server still running?'))
    worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === 'progress') onProgress(data.progress)
      else if (data.kind === 'report') {
        // Neither storing nor drawing may share the processor with a window.
        await onReport(withoutHiddenWindows(data.report)).then(painted, reject)
        if (!signal.aborted) tell({ kind: 'drawn' })
      } else if (data.kind === 'done') resolve()
      else if (data.kind === 'failed') reject(new Error(data.message))
    }
    tell({ kind: 'start', job })
  }).finally(() => {
    worker?.terminate()
    worker = undefined
  })
}

/** The meter's samples from just before a report's first window. */
function powerOf({ meter }: Job, { startedAt }: Report): RunContent['power'] {
  const since = samples.findLastIndex(({ time }) => time < startedAt)
  return meter && { samples: samples.slice(Math.max(since, 0)), clockErrorMs: meter.clockErrorMs }
}

/** Turns one job's progress into that of all: `before` and `after` are the others' lengths. */
function overall(own: Progress, before: number, length: number, after: number): Progress {
  const { fraction, secondsLeft } = own
  const ownSeconds = (secondsLeft ?? 0) / (1 - fraction || 1)
  return {
    ...own,
    fraction: (before + fraction * length) / (before + length + after),
    secondsLeft: secondsLeft && secondsLeft + (ownSeconds * after) / length,
  }
}

/** The entry for an order's first report. It takes the assumptions as they stand by now. */
async function addRun(order: Order, measured: Pick<RunContent, 'report' | 'power'>): Promise<Run> {
  const { name, job, paper, repeats } = order
  const id = newId()
  const notes = {
    ...madeUpName(name),
    ...notesForNewRun(job.gauge !== undefined),
    ...(repeats && { pair: pairNote([repeats.id, id]) }),
  }
  const run = new Run({ kind: 'run', addedAt: moment(), paper, ...measured }, notes, id)
  run.isUnderWay.value = true
  await run.add()
  run.choose()
  return run
}

/** Other tabs hear of a run's first round and of its last. Their reading waits for our writing. */
function endRun(run: Run): void {
  run.isUnderWay.value = false
  run.announce()
}

const cancelled = Symbol('cancelled')

/** Carries out the orders in turn. If they do not run to their end, the page says why. */
export async function runOrders(orders: readonly Order[]): Promise<void> {
  if (running.value) return
  const controller = new AbortController()
  const { signal } = controller
  const stop = (error?: Error) => controller.abort(error ?? cancelled)
  const lengthOf = (some: readonly Order[]) => some.reduce((sum, { length = 1 }) => sum + length, 0)
  let reported = false
  dismissAll()
  holdScreen(signal)
  try {
    for (const [index, order] of orders.entries()) {
      const { name, length = 1 } = order
      const title = orders.length > 1 ? `${name} (${index + 1} of ${orders.length})` : name
      running.value = { title, onBattery: order.job.gauge !== undefined, stop }
      const job = await withRelay(order.job, signal)
      const [before, after] = [lengthOf(orders.slice(0, index)), lengthOf(orders.slice(index + 1))]
      let run: Promise<Run> | undefined
      const end = () => void run?.then(endRun)
      addEventListener('pagehide', end, { signal })
      await runInWorker(job, signal, {
        onProgress(own) {
          progress.value = overall(own, before, length, after)
        },
        async onReport(report) {
          reported = true
          const measured = { report, power: powerOf(job, report) }
          if (run) return (await run).revise(measured)
          run = addRun(order, measured)
          const added = await run
          if (index === 0) toReveal.value = added
        },
      }).finally(end)
    }
  } catch (error) {
    const kept = reported ? ' The finished rounds are kept.' : ''
    if (error === cancelled) say({ text: `Cancelled.${kept}` })
    else showError(messageOf(error) + kept)
  } finally {
    controller.abort()
    relayNeeded.value = false
    running.value = undefined
    progress.value = undefined
  }
}
