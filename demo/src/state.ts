/** The reports that the page holds, and what it has to say. */

import {
  joinTrace,
  type Report,
  readTrace,
  type Trace,
  traceShift,
  withAssumptions,
} from 'curvewatt/measure'
import { server } from './energy/server.js'
import { watts } from './selection.js'
import type { Quantity } from './ui/fields.js'
import { messageOf } from './ui/format.js'
import { computed, signal } from './ui/signal.js'

export interface Named<Content> {
  readonly name: string
  readonly content: Content
}

export const notice = signal<{ text: string; isError?: boolean } | undefined>(undefined)
export const showError = (error: unknown) => notice.set({ text: messageOf(error), isError: true })

/** The package power in Banerjee and Hasan's study. */
const usualWatts = 25
export const defaultWatts = () => server.get()?.watts ?? usualWatts
export const modelWatts = () => watts.get() ?? defaultWatts()
export const withModelWatts = (report: Report) => withAssumptions(report, { watts: modelWatts() })

/** The latest comparison or drain test, as it came from the worker. */
export const run = signal<Report | undefined>(undefined)
export const saved = signal<Named<Report> | undefined>(undefined)
/** The report behind the verdicts on screen, and whether this page ran it. */
export const paperRun = signal<{ report: Report; own: boolean } | undefined>(undefined)
/** The reports of a saved reproduction, by paper. */
export const savedPapers = signal<Named<ReadonlyMap<string, Report>> | undefined>(undefined)

export const traceFile = signal<Named<Uint8Array> | undefined>(undefined)
const seconds = (min: number): Quantity => ({
  ...signal<number | undefined>(undefined),
  range: { min, max: 1e6 },
})
export const traceInterval = seconds(0.0001)
export const traceOffset = seconds(-1e6)

export function attempt<Value>(compute: () => Value): { value?: Value; problem?: string } {
  try {
    return { value: compute() }
  } catch (error) {
    return { problem: messageOf(error) }
  }
}

export const trace = computed((): { value?: Trace; problem?: string } => {
  const file = traceFile.get()
  if (!file) return {}
  return attempt(() => readTrace(file.content, { intervalSeconds: traceInterval.get() }))
})

/** This page's run or, until there is one, the saved report, which keeps its own assumptions. */
const unjoined = computed(() => {
  const own = run.get()
  return own ? withModelWatts(own) : saved.get()?.content
})

/** That report metered by the trace, with what to add to the trace's times to line them up. */
export const joined = computed(() => {
  const [report, recorded] = [unjoined(), trace().value]
  if (!report || !recorded) return {}
  const options = { offsetSeconds: traceOffset.get() }
  return attempt(() => ({
    report: joinTrace(report, recorded, options),
    shift: traceShift(report, recorded, options),
  }))
})

/** The report that Compare and Energy show. */
export const shown = computed(() => joined().value?.report ?? unjoined())

/** The saved report, where there is a run to set it beside. */
export const beside = computed(() => run.get() && saved.get())
