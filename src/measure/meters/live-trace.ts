/** A running recorder's output, read by the readers of files, as a meter. */

import { codedError } from '../../errors.js'
import { lookAhead, lowMedian } from '../readings/neighbours.js'
import { silenceError } from '../readings/rapl.js'
import type { Legend, Step } from '../readings/reading.js'
import { sampleOf } from '../readings/stage.js'
import { type Line, LineSplitter } from '../traces/lines.js'
import { readerOf, searchedLines } from '../traces/readers.js'
import { type Parser, type Reader, Source, shown } from '../traces/source.js'
import type { TraceFormat, TraceOptions } from '../traces/trace.js'
import { type Arrival, ClockLink } from './clock-link.js'
import { LiveMeter } from './meter.js'

/** Of the recorder's own time, for its counters to be seen to move. */
const startMs = 1500
/** For the samples to show their pace: this long, and this many. */
const paceTrial = { ms: 20_000, steps: 10 }
/** The reader may hold a sample for one period, and the timeline and the spike filter for more. */
const heldPeriods = 2 + 2 * lookAhead
/** For a table's rows to show their units, and whether devices take turns. */
const tableTrial = { ms: 2500, rows: 4 }
const rememberedPieces = 1000

const badStream = (message: string) => codedError('bad-companion-stream', message)
const recordedEarlier = () =>
  badStream(
    'These samples were recorded earlier. Join a saved trace to its report with curvewatt energy FILE --report REPORT.',
  )

/** Feed it the output as it comes. Its methods throw once the recorder cannot serve as a meter. */
export class LiveTrace {
  /** Set once the samples have shown their period, and that they are being taken now. */
  meter: LiveMeter | undefined
  readonly #source: Source
  readonly #splitter = new LineSplitter()
  #reading: { format: TraceFormat; parser: Parser } | undefined
  /** Until the format is known, and enough of a table's rows to show what they mean. */
  readonly #preamble: Line[] = []
  #found: { reader: Reader; marked: Line; at: number } | undefined
  #firstTextAt = Number.NaN
  /** When each recent piece came, and the last line that it ended. */
  readonly #arrivals: (Arrival & { lastLine: number })[] = []
  #link: ClockLink | undefined
  /** The latest steps before the meter opened. */
  readonly #early: Step[] = []
  #trial = { since: Number.NaN, steps: 0 }
  #shiftMs = 0
  #gapIsOpen = false

  constructor({ column }: Pick<TraceOptions, 'column'> = {}) {
    const lines = () => this.#preamble
    this.#source = new Source({ column, lines, live: true }, (step) => this.#take(step))
  }

  write(piece: string, arrival: Arrival): void {
    const lines = [...this.#splitter.split(piece, false)]
    const arrivals = this.#arrivals
    if (arrivals.push({ ...arrival, lastLine: this.#splitter.count }) > rememberedPieces) {
      arrivals.shift()
    }
    for (const line of lines) this.#read(line)
    this.#firstTextAt ||= arrival.at
    this.#beginIfReady(false)
    if (!this.meter) this.#checkStart()
  }

  /** Call this some seconds after the first text: every recorder has ended a line by then. */
  checkLineEnded(): void {
    if (this.#splitter.count > 0) return
    throw badStream('The piped text has no line ends, so it is not the output of a known recorder.')
  }

  /** Takes the last samples of a recorder that has ended, and says why no more will come. */
  end(): Error {
    const wasOpen = this.meter !== undefined
    for (const line of this.#splitter.split('', true)) this.#read(line)
    this.#beginIfReady(true)
    this.#source.end(this.#reading?.parser)
    const { stage, firstDamage } = this.#source
    const recorder = this.#recorder
    if (wasOpen) {
      const remedy = this.#isCompanion
        ? 'no --duration, or a longer one'
        : 'no limit on its samples'
      const message = `${recorder} ended or was killed while it was still needed. Run it with ${remedy}.`
      return codedError('meter-lost', message)
    }
    if (!this.#reading && this.#preamble.length > 0) return this.#unknownStream()
    const { latest, power } = stage
    const isStale = latest && new ClockLink(latest.legend).isStale(latest.time, this.#now)
    if (isStale || this.#trial.steps > lookAhead) return recordedEarlier()
    const advice = this.#reading
      ? 'Run it alone to see what it prints.'
      : 'Its own message, or that of sudo, says why. perf prints its samples to standard error, so it needs 2>&1.'
    const message = `${recorder} ended before it sent a usable sample. ${advice}`
    if (power.silence) return silenceError(power.silence)
    return firstDamage ?? codedError('meter-lost', message)
  }

  get #now(): number {
    return this.#arrivals.at(-1)?.at ?? Number.NaN
  }

  get #isCompanion(): boolean {
    return this.#reading?.format === 'curvewatt-rapl'
  }

  get #recorder(): string {
    if (!this.#reading) return 'The recorder or companion'
    return this.#isCompanion ? 'The companion' : `The recorder (${this.#reading.format})`
  }

  #read(line: Line): void {
    if (this.#reading) {
      this.#source.feed(this.#reading.parser, line)
      return
    }
    const reader = this.#found ? undefined : readerOf(line.text)
    if (reader) this.#found = { reader, marked: line, at: this.#now }
    this.#preamble.push(this.#found ? line : { ...line, text: line.text.slice(0, 200) })
    if (this.#preamble.length <= searchedLines) return
    if (!this.#found) throw this.#unknownStream()
    this.#beginIfReady(true)
  }

  #beginIfReady(cannotWait: boolean): void {
    if (this.#reading || !this.#found) return
    const { reader, marked, at } = this.#found
    const rows = this.#splitter.count - marked.number
    const isSeen = rows >= tableTrial.rows && this.#now - at >= tableTrial.ms
    if (!cannotWait && !(reader.surveys ? isSeen : rows > 0)) return
    this.#reading = { format: reader.format, parser: reader.open(this.#source, marked) }
    for (const each of this.#preamble.splice(0)) this.#read(each)
  }

  #unknownStream(): Error {
    // This is often a recorder's complaint, whose cause may come after its first line.
    const lines = this.#preamble.map(({ text }) => text.trim()).filter((text) => text !== '')
    const start = lines
      .slice(0, 3)
      .map((text) => shown(text, 80))
      .join(', ')
    return badStream(
      `The piped text is not the output of curvewatt-rapl or of another known recorder: it begins ${start || 'with blank lines'}.`,
    )
  }

  #checkStart(): void {
    const { stage, clockAdvice, notes } = this.#source
    if (!this.#found && this.#now - this.#firstTextAt > paceTrial.ms) throw this.#unknownStream()
    const { silence } = stage.power
    if (silence && silence.ms > startMs) throw silenceError(silence)
    if (stage.latest && Number.isNaN(stage.latest.time)) {
      throw badStream(`${this.#recorder} gives its samples no times. ${clockAdvice}`)
    }
    if (stage.latest?.legend.modelled) {
      const message = `${this.#recorder} gives a model's figures (${stage.latest.legend.scope}), not a meter's. Record the whole processor.`
      throw codedError('trace-not-measured', message)
    }
    const { since, steps } = this.#trial
    if (steps < paceTrial.steps || this.#now - since < paceTrial.ms) return
    const problem = `${this.#recorder} sends no usable samples at a steady pace. If it buffers its output, turn that off.`
    throw badStream([problem, ...notes.warnings].join(' '))
  }

  #take(step: Step): void {
    const legend = this.#source.stage.first?.legend as Legend
    this.#link ??= new ClockLink(legend)
    if (step.shiftMs !== this.#shiftMs) this.#link.forgetOffset()
    this.#shiftMs = step.shiftMs
    if (step.watts >= 0) this.#link.observe(step.time - step.shiftMs, this.#arrivalOf(step))
    if (this.meter) {
      this.#push(step)
      return
    }

    this.#trial = { since: this.#trial.since || this.#now, steps: this.#trial.steps + 1 }
    if (this.#early.push(step) > paceTrial.steps) this.#early.shift()
    const sound = this.#early.filter(({ watts }) => watts > 0)
    if (!this.#link.basis || sound.length < 2) return
    this.meter = this.#open(legend, this.#link, lowMedian(sound.map(({ seconds }) => seconds)))
    for (const early of this.#early) this.#push(early)
  }

  #arrivalOf({ line = 0 }: Step): Arrival {
    const before = this.#arrivals.findLastIndex(({ lastLine }) => lastLine < line)
    return this.#arrivals[before + 1] ?? { at: this.#now, wasIdle: false }
  }

  #push(step: Step): void {
    const time = this.#link?.wallTime(step.time - step.shiftMs, this.#now) ?? Number.NaN
    // After a restart the offset is unknown until the next sample, so the gap ends at that one.
    const afterGap = this.#gapIsOpen
    this.#gapIsOpen = Number.isNaN(time)
    if (!this.#gapIsOpen) this.meter?.push(afterGap ? { time, watts: null } : sampleOf(step, time))
  }

  #open(legend: Legend, link: ClockLink, periodSeconds: number): LiveMeter {
    const { notes, stage } = this.#source
    if (link.isStale(stage.latest?.time ?? Number.NaN, this.#now)) {
      notes.warn("Its dates are not this machine's, so its samples were timed by their arrival.")
    }
    const name = this.#reading?.format
    const patienceSeconds = 5 + heldPeriods * periodSeconds
    const paused = `${this.#recorder} has sent no sample for ${Math.round(patienceSeconds)} s: it may be paused.`
    return new LiveMeter({
      name,
      scope: legend.scope,
      periodSeconds,
      clockErrorMs: link.errorMs,
      patienceSeconds,
      warnings: () => notes.warnings.map((warning) => `${name}: ${warning}`),
      explainSilence() {
        const { silence } = stage.power
        return silence && silence.ms > startMs
          ? silenceError(silence)
          : codedError('meter-lost', paused)
      },
    })
  }
}
