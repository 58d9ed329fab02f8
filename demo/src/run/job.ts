/** Runs one job at a time, each in a fresh worker. */

import type { Progress, Report } from 'curvewatt/measure'
import workerUrl from 'worker-url'
import { battery } from '../energy/battery.js'
import { alignClocks, relayEvents } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { notice, showError } from '../state.js'
import { painted } from '../ui/dom.js'
import { messageOf } from '../ui/format.js'
import { effect, signal } from '../ui/signal.js'
import type { FromWorker, Job, ToWorker } from './protocol.js'
import { withoutHiddenWindows } from './visibility.js'

export interface Running {
  readonly title: string
  readonly onBattery: boolean
  /** Ends it at once. What has been reported stays. An error says that it did not end by choice. */
  stop(error?: Error): void
}

export const running = signal<Running | undefined>(undefined)
export const progress = signal<Progress | undefined>(undefined)
/** Whether the screen is being kept awake for the job. */
export const screenHeld = signal(false)

let worker: Worker | undefined
const tell = (message: ToWorker) => worker?.postMessage(message)

effect(() => {
  const reading = battery()
  const job = running.get()
  if (!reading || !job?.onBattery) return
  if (reading.charging) job.stop(new Error('The drain test is void: the battery was charging.'))
  else tell({ kind: 'battery', reading })
})
relayEvents.addEventListener('samples', (event) =>
  tell({ kind: 'samples', samples: (event as MessageEvent).data }),
)
relayEvents.addEventListener('lost', (event) =>
  running.get()?.stop(new Error(`The meter was lost. ${(event as MessageEvent).data}`)),
)
document.addEventListener('visibilitychange', () => {
  if (!document.hidden || !running.get()?.onBattery) return
  const why =
    'The drain test is void: the tab was hidden, and a hidden page gets no news of the battery.'
  running.get()?.stop(new Error(why))
})

/** A screen that sleeps hides the tab. */
async function holdScreen(signal: AbortSignal): Promise<void> {
  const lock = await navigator.wakeLock?.request('screen').catch(() => undefined)
  if (!lock) return
  if (signal.aborted) return lock.release()
  screenHeld.set(true)
  lock.addEventListener('release', () => screenHeld.set(false))
  signal.addEventListener('abort', () => lock.release())
}

async function withMeter(job: Job): Promise<Job> {
  const { meter, machine } = server.get() ?? {}
  if (!meter || job.gauge) return { ...job, machine }
  const { errorMs } = await alignClocks()
  return { ...job, machine, meter: { scope: meter.scope, clockErrorMs: errorMs } }
}

function runInWorker(job: Job, signal: AbortSignal, onReport: (report: Report) => void) {
  return new Promise<void>((resolve, reject) => {
    signal.throwIfAborted()
    signal.addEventListener('abort', () => reject(signal.reason))
    worker = new Worker(workerUrl, { type: 'module' })
    worker.onerror = ({ message }) =>
      reject(new Error(message ?? 'The worker could not be loaded. Is the server still running?'))
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === 'progress') progress.set(data.progress)
      else if (data.kind === 'report') {
        onReport(withoutHiddenWindows(data.report))
        void painted().then(() => signal.aborted || tell({ kind: 'drawn' }))
      } else if (data.kind === 'done') resolve()
      else reject(new Error(data.message))
    }
    tell({ kind: 'start', job })
  })
}

const cancelled = Symbol('cancelled')

/** Resolves to whether the job ran to its end. If it did not, the page has said why. */
export async function runJob(
  title: string,
  job: Job,
  onReport: (report: Report) => void,
): Promise<boolean> {
  if (running.get()) return false
  const controller = new AbortController()
  const { signal } = controller
  const stop = (error?: Error) => controller.abort(error ?? cancelled)
  running.set({ title, onBattery: job.gauge !== undefined, stop })
  notice.set(undefined)
  void holdScreen(signal)
  let reported = false
  try {
    await runInWorker(await withMeter(job), signal, (report) => {
      reported = true
      onReport(report)
    })
    return true
  } catch (error) {
    const kept = reported ? ' The finished rounds are kept.' : ''
    if (error === cancelled) notice.set({ text: `Cancelled.${kept}` })
    else showError(messageOf(error) + kept)
    return false
  } finally {
    controller.abort()
    worker?.terminate()
    worker = undefined
    running.set(undefined)
    progress.set(undefined)
  }
}
