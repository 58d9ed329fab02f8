/** Runs one job, or answers the Lab's questions. The page ends it when it is done, or to cancel it. */

import {
  type BatteryReading,
  LiveMeter,
  measure,
  measureOnBattery,
  type Progress,
  type Report,
  type RunOptions,
  type Tasks,
} from 'curvewatt/measure'
import type { Workload, WorkloadEntry } from 'curvewatt/workloads'
import type { RelayedMeter } from '../energy/server.js'
import { messageOf } from '../ui/format.js'
import { workloadWithId } from '../workloads/catalog.js'
import type { FromWorker, Job, Subject, ToWorker } from './protocol.js'

const tell = (message: FromWorker) => postMessage(message)
const fail = (error: unknown) => tell({ kind: 'failed', message: messageOf(error) })

// Vite's wrapper round import() reports a failure on `window`, which a worker lacks.
Object.assign(globalThis, { window: globalThis })

/** Each message repaints the page, which takes time and power from what is being measured. */
const progressMs = 500

/** Longer than the server's own, since the server can tell why its meter fell silent. */
const patienceFor = ({ periodSeconds = 0 }: RelayedMeter) => 15 + 5 * periodSeconds

let meter: LiveMeter | undefined
let battery: BatteryReading | undefined
let onDrawn: (() => void) | undefined
let told: { at: number; progress: Progress } | undefined

function showProgress(progress: Progress): void {
  const sameStage = told?.progress.phase === progress.phase && told.progress.done === progress.done
  if (told && sameStage && performance.now() - told.at < progressMs) return
  told = { at: performance.now(), progress }
  tell({ kind: 'progress', progress })
}

/** Resolves once the page has drawn the report, so that no window shares the processor with that. */
function showReport(report: Report): Promise<void> {
  tell({ kind: 'report', report })
  return new Promise((resolve) => {
    onDrawn = resolve
  })
}

async function entriesOf(subject: Subject): Promise<WorkloadEntry[]> {
  if ('paper' in subject) {
    return (await import('../workloads/of-papers.js')).workloadsOfPaper(subject.paper)
  }
  const entries: WorkloadEntry[] = []
  for (const id of subject.workloads) {
    const texts = subject.definitions?.[id]
    const entry = texts?.length
      ? (await import('../workloads/defined.js')).definedWorkload(id, texts)
      : workloadWithId(id)
    if (entry) entries.push(entry)
  }
  return entries
}

/** Leaves out what this browser lacks, such as a curve in WebCrypto, and says so. */
async function load(
  entries: readonly WorkloadEntry[],
): Promise<{ tasks: Tasks; warnings: string[] }> {
  const tasks: Record<string, Workload> = {}
  const warnings: string[] = []
  for (const entry of entries) {
    try {
      tasks[entry.id] = await entry.load()
    } catch (error) {
      if ((error as { code?: string }).code !== 'workload-unavailable') throw error
      warnings.push(messageOf(error))
    }
  }
  if (Object.keys(tasks).length === 0) throw new Error(warnings.join(' '))
  return { tasks, warnings }
}

async function perform(job: Job): Promise<void> {
  meter = job.meter && new LiveMeter({ ...job.meter, patienceSeconds: patienceFor(job.meter) })
  const { tasks, warnings } = await load(await entriesOf(job.subject))
  const options: RunOptions = {
    ...job.settings,
    machine: job.machine,
    onProgress: showProgress,
    onReport: (report) => showReport({ ...report, warnings: [...report.warnings, ...warnings] }),
  }
  if (job.gauge) {
    const { first, ...gauge } = job.gauge
    await measureOnBattery(tasks, { ...options, gauge: { ...gauge, read: () => battery ?? first } })
  } else await measure(tasks, { ...options, meter })
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === 'samples') for (const sample of data.samples) meter?.push(sample)
  else if (data.kind === 'drawn') onDrawn?.()
  else if (data.kind === 'battery') battery = data.reading
  else if (data.kind === 'start') perform(data.job).then(() => tell({ kind: 'done' }), fail)
  else {
    import('../lab/worker/answers.js')
      .then(({ answer }) => tell({ kind: 'answer', answer: answer(data.question) }))
      .catch(fail)
  }
})
