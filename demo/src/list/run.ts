import { computed, signal } from '@preact/signals'
import {
  joinTrace,
  type Report,
  type Result,
  type Sample,
  traceShift,
  withAssumptions,
  withCapacity,
} from 'curvewatt/measure'
import type { ReproducedPaper } from 'curvewatt/papers'
import { capacityIn, radioIn, usualMicrojoulesPerByte, wattsIn } from '../assumptions.js'
import { type Attempt, attempt } from '../ui/attempt.js'
import { refusalOf } from '../ui/quantity.js'
import { Entry, entries, type Origin } from './entry.js'
import { type TraceFile, traceFiles } from './trace-file.js'

/** A run's place among the papers that were run or saved together. */
export interface PaperPlace {
  readonly id: string
  /** A name that they all share. */
  readonly reproduction: string
  /** How many there were to be. */
  readonly planned?: number
  /** Whether their file said that it was cut short. */
  readonly isCutShort?: boolean
  /** The verdicts and tables of their file. */
  readonly saved?: Omit<ReproducedPaper, 'report'>
}

export interface RunContent extends Origin {
  readonly kind: 'run'
  /** As it was measured or read. What the visitor says later is in the notes. */
  readonly report: Report
  readonly paper?: PaperPlace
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

/** A drain's count of operations needs no capacity, and so it stays. */
function withoutJoules(result: Result): Result {
  const { basis, scope, operationsPerPercent } = result.energy
  return { ...result, energy: { basis, scope, grossJoulesPerOp: null, operationsPerPercent } }
}

/**
 * A comparison, a drain test or a paper's run, made here or opened from a file. Its watts, radio and
 * capacity are its own: they start as those for new runs, and from then on the two are apart.
 */
export class Run extends Entry<RunContent> {
  readonly watts = wattsIn(this.note('watts'), 'Power of this result (W)')
  readonly radio = radioIn(this.note('radio'))
  readonly capacityUnit = this.note('capacityUnit')
  readonly #capacity = this.note('capacity')
  /** The trace that the visitor chose. Empty leaves it to the page. */
  readonly traceId = this.note('trace')
  /** When it was ticked for Side by side. Empty if it is not. */
  readonly besideSince = this.note('besideSince')
  /** For a run that repeats a saved one: the ids of both, in the order of their columns. */
  readonly pairIds = this.note('pair')
  /** Whether this tab is still adding rounds to it. */
  readonly isUnderWay = signal(false)

  get capacity() {
    return capacityIn(this.#capacity, this.capacityUnit.value, 'Capacity in this test')
  }

  /** Its report metered by a trace, or why it cannot be. */
  joinWith(trace: TraceFile): Attempt<Joined> {
    const { value: recorded, problem } = trace.reading.value
    const offset = trace.offsetOf(this)
    const refusal = refusalOf(offset)
    if (!recorded || refusal) return { problem: refusal ?? problem }
    const options = { offsetSeconds: offset.value }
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

  /** Unasked, a trace replaces a model and nothing else, and the first to do so stays. */
  readonly joined = computed((): Joined | undefined => {
    const wanted = this.traceId.value
    if (wanted === noTrace || traceFiles.value.some(({ id }) => id === wanted)) {
      return this.joins.value.find(({ trace }) => trace.id === wanted)
    }
    return this.content.value.report.basis === 'modelled' ? this.joins.value[0] : undefined
  })

  /** A drain test's report for the capacity that was typed, or why no battery could have it. */
  readonly recharged = computed((): Attempt<Report> => {
    const { report } = this.content.value
    const { wattHours } = this.capacity
    if (report.basis !== 'battery' || !wattHours) return {}
    return attempt(() => withCapacity(report, wattHours))
  })

  /** Whether a radio's cost changes any of its figures. Antão's paper is about what keys cost to send. */
  get sends(): boolean {
    const { report, paper } = this.content.value
    return paper?.id === 'antao' || report.results.some(({ bytesSent }) => bytesSent !== undefined)
  }

  /** The radio's joules per byte while none is typed. A saved paper stays as it was judged. */
  get usualRadio(): number | undefined {
    const { report, paper } = this.content.value
    const usual = this.sends && !paper?.saved ? usualMicrojoulesPerByte / 1e6 : undefined
    return report.settings.radioJoulesPerByte ?? usual
  }

  /** The report with its trace and the visitor's assumptions. */
  readonly report = computed((): Report => {
    const report =
      this.joined.value?.report ?? this.recharged.value.value ?? this.content.value.report
    const watts = this.watts.value ?? report.settings.watts
    const radioJoulesPerByte = this.radio.value ? this.radio.value / 1e6 : this.usualRadio
    const isAsStated =
      watts === report.settings.watts && radioJoulesPerByte === report.settings.radioJoulesPerByte
    return isAsStated ? report : withAssumptions(report, { watts, radioJoulesPerByte })
  })

  /** What its JSON holds. A made-up name is left out, so that the file's serves when it is opened. */
  get namedReport(): Report {
    return { ...this.report.value, name: this.givenName }
  }

  /** Why its joules are withheld, if they rest on a number that is refused. */
  readonly whyNoJoules = computed((): string | undefined => {
    const { basis } = this.report.value
    if (basis === 'battery') return refusalOf(this.capacity.field) ?? this.recharged.value.problem
    return basis === 'modelled' ? refusalOf(this.watts) : undefined
  })

  /** That report as it is drawn and tabulated, without the figures that need a refused number. */
  readonly figures = computed((): Report => {
    const report = this.report.value
    // A total without its sending would reverse winners, so a refused radio withholds it whole.
    const isWithheld = ({ bytesSent }: Result) =>
      this.whyNoJoules.value || (bytesSent !== undefined && this.radio.refusal)
    if (!report.results.some(isWithheld)) return report
    const results = report.results.map((each) => (isWithheld(each) ? withoutJoules(each) : each))
    return { ...report, results }
  })
}

export const runs = computed(() => entries.value.filter((entry) => entry instanceof Run))
