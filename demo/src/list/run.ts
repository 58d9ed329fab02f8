import { computed } from '@preact/signals'
import {
  joinTrace,
  type Report,
  type Sample,
  traceShift,
  withAssumptions,
  withCapacity,
} from 'curvewatt/measure'
import { capacityIn, radio, usualMicrojoulesPerByte, watts } from '../assumptions.js'
import { type Attempt, attempt } from '../ui/attempt.js'
import { refusalOf } from '../ui/quantity.js'
import { withWholeExchanges } from '../workloads/whole-exchanges.js'
import { Entry, entries, moment, type Origin } from './entry.js'
import { type TraceFile, traceFiles } from './trace-file.js'

export interface RunContent extends Origin {
  readonly kind: 'run'
  /** As it was measured or read. What the visitor says later is in the notes. */
  readonly report: Report
  /** For a paper's run: the paper, and a name shared by the papers that were run or saved with it. */
  readonly paper?: { readonly id: string; readonly reproduction: string }
  /** The meter's samples, for the power chart. They are never part of a download. */
  readonly power?: { readonly samples: readonly Sample[]; readonly clockErrorMs: number }
}

export interface Joined {
  readonly trace: TraceFile
  readonly report: Report
  /** What to add to the trace's times to line them up with the report's. */
  readonly shift: number
}

/** The value of `Run.traceId` that keeps the joules which the run was made with. */
export const noTrace = 'none'

/** A comparison, a drain test or a paper's run, made here or opened from a file. */
export class Run extends Entry<RunContent> {
  readonly watts = watts.keptIn(this.note('watts'))
  readonly radio = radio.keptIn(this.note('radio'))
  readonly capacityText = this.note('capacity')
  readonly capacityUnit = this.note('capacityUnit')
  /** The trace that the visitor chose. Empty leaves it to the page. */
  readonly traceId = this.note('trace')
  readonly #besideSince = this.note('besideSince')

  /** Its report metered by a trace, or why it cannot be. */
  joinWith(trace: TraceFile): Attempt<Joined> {
    const { value: recorded, problem } = trace.reading.value
    const hasOffset = trace.offsetRun.value === this.id
    const refusal = hasOffset ? refusalOf(trace.offset) : undefined
    if (!recorded || refusal) return { problem: refusal ?? problem }
    const options = { offsetSeconds: hasOffset ? trace.offset.value : undefined }
    const { report } = this.content.value
    return attempt(() => ({
      trace,
      report: joinTrace(report, recorded, options),
      shift: traceShift(report, recorded, options),
    }))
  }

  /** Every trace that covers it, oldest first. */
  readonly joins = computed(() =>
    traceFiles.value.toReversed().flatMap((trace) => this.joinWith(trace).value ?? []),
  )

  /** The first trace to cover it stays until another is chosen. A drain test takes none unasked. */
  readonly joined = computed((): Joined | undefined => {
    const chosen = this.joins.value.find(({ trace }) => trace.id === this.traceId.value)
    const keepsOwn = this.traceId.value === noTrace || this.content.value.report.basis === 'battery'
    return chosen ?? (keepsOwn ? undefined : this.joins.value[0])
  })

  /** A drain test's report for the capacity that was typed, or why no battery could have it. */
  readonly recharged = computed((): Attempt<Report> => {
    const { report } = this.content.value
    const { wattHours } = capacityIn(this.capacityText, this.capacityUnit.value)
    if (report.basis !== 'battery' || !wattHours) return {}
    return attempt(() => withCapacity(report, wattHours))
  })

  /** The report with its trace and the visitor's assumptions: what a download holds. */
  readonly report = computed((): Report => {
    const report =
      this.joined.value?.report ?? this.recharged.value.value ?? this.content.value.report
    const [watts, microjoules] = [this.watts.value, this.radio.value]
    if (watts === undefined && microjoules === undefined) return report
    return withAssumptions(report, { watts, radioJoulesPerByte: microjoules && microjoules / 1e6 })
  })

  /** That report as it is drawn and tabulated: whole exchanges are added up, and have a radio. */
  readonly figures = computed((): Report => {
    const report = withWholeExchanges(this.report.value)
    const sends = report.results.some(({ bytesSent }) => bytesSent !== undefined)
    if (!sends || report.settings.radioJoulesPerByte) return report
    return withAssumptions(report, { radioJoulesPerByte: usualMicrojoulesPerByte / 1e6 })
  })

  /** When it was set side by side with others, or 0 if it is not. */
  get besideSince(): number {
    return Number(this.#besideSince.value)
  }

  setBeside(beside: boolean): void {
    this.#besideSince.value = beside ? String(moment()) : ''
  }
}

export const runs = computed(() => entries.value.filter((entry) => entry instanceof Run))

/** The runs that are side by side. The first is the one that the others are divided by. */
export const sideBySide = computed(() =>
  runs.value.filter((run) => run.besideSince).sort((a, b) => a.besideSince - b.besideSince),
)

export function setSideBySide(chosen: readonly Run[]): void {
  for (const run of sideBySide.peek()) run.setBeside(false)
  for (const run of chosen) run.setBeside(true)
}
