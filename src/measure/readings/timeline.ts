/** Decides what span of time each reading stands for. */

import { lookAhead, lowMedian, remember } from './neighbours.js'
import type { Notes } from './notes.js'
import type { Legend, Reading } from './reading.js'

/** Receives the spans. Times never fall. */
export interface Spans {
  /** What came before `time` is unknown. `reading` is the one taken then, if one was. */
  resume(time: number, shiftMs: number, line: number | undefined, reading?: Reading): void
  /** `reading` ends a span that began where the last ended. Without `timed`, its length is made up. */
  step(time: number, reading: Reading, timed: boolean): void
}

/** A reading that is late by no more than this was held up by a busy machine, and follows no pause. */
const longestStallMs = { 'catches-up': 2000, steady: 500 }
/**
 * Times that differ by less than this are the same, apart from rounding. A recording that follows
 * another also starts this much later, so that no two samples share a time.
 */
const roundingMs = 0.01
/** A gap of up to this many periods is never a pause. */
const latePeriods = 3
const newRecording = 'a new recording starts here. The pause before it is not counted.'

/** The longest gap that is no pause, for a recorder that reads every `periodMs`. */
function longestGap({ legend, afterOddLine }: Reading, periodMs: number): number {
  if (legend.pace === 'irregular') return Number.POSITIVE_INFINITY
  // If the odd line was a reading, its joules are lost with it.
  if (afterOddLine && legend.channels[0]?.unit === 'joules') return 1.5 * periodMs
  return Math.max(latePeriods * periodMs, periodMs + longestStallMs[legend.pace])
}

/** The usual gap between these readings, up to the first restart among them. NaN if there is none. */
function periodAmong(readings: readonly Reading[]): number {
  const gaps: number[] = []
  for (const [i, { time, restarts }] of readings.entries()) {
    if (i > 0 && restarts) break
    const gap = time - (readings[i - 1]?.time ?? Number.NaN)
    if (gap > 0) gaps.push(gap)
  }
  return lowMedian(gaps)
}

/**
 * Handles restarts, pauses, sleep, a change of rate, a clock that steps back and a single wrong
 * time. A reading that is in line with those before it is passed on at once. Only a doubtful one
 * waits for the next few, so a live meter and a file get the same answers.
 */
export class Timeline {
  /** The line after which times are no longer the recorder's own, because its clock went back. */
  clockBreak: number | undefined
  /** The largest of any reading so far. */
  clockErrorMs = 0
  /** The first line whose length nothing states. It was given one second. */
  untimedLine: number | undefined
  /** Whether some length came from the recording, and whether some came from `intervalMs`. */
  readonly lengthsFrom = { recording: false, option: false }
  readonly #spans: Spans
  readonly #notes: Notes
  readonly #intervalMs: number | undefined
  readonly #waiting: Reading[] = []
  #gaps: number[] = []
  #last: Reading | undefined
  #lostReading = false
  #end = Number.NEGATIVE_INFINITY
  #shiftMs = 0

  /** `intervalMs` is the user's word on the time between readings. */
  constructor(spans: Spans, notes: Notes, intervalMs?: number) {
    this.#spans = spans
    this.#notes = notes
    this.#intervalMs = intervalMs
  }

  add(reading: Reading): void {
    const before = this.#waiting.at(-1) ?? this.#last
    const changed = before !== undefined && before.legend !== reading.legend
    this.#waiting.push(changed ? { ...reading, restarts: true } : reading)
    while (this.#waiting.length > 0 && this.#place(false)) this.#waiting.shift()
  }

  end(): void {
    while (this.#waiting.length > 0 && this.#place(true)) this.#waiting.shift()
  }

  /** Places the oldest waiting reading. False if that takes more readings. */
  #place(ended: boolean): boolean {
    const first = this.#waiting[0] as Reading
    const reading = this.#lostReading ? { ...first, afterOddLine: true } : first
    const { time, seconds, legend } = reading
    const continues = this.#last !== undefined && !reading.restarts
    if (seconds !== undefined || Number.isNaN(time)) return this.#placeByLength(reading, continues)
    if (!continues && !legend.firstReadingCounts) return this.#begin(reading, false, newRecording)

    const gap = time - (this.#last?.time ?? Number.NaN)
    const periodBefore = () => lowMedian(this.#gaps) || legend.intervalMs || 0
    const isPlain = gap <= (this.#gaps.at(-1) ?? 0) * 1.4
    if (continues && gap >= 0 && (isPlain || gap <= longestGap(reading, periodBefore()))) {
      return this.#step(reading, gap)
    }
    if (!ended && this.#waiting.length <= lookAhead) return false
    if (!continues) return this.#begin(reading, true, newRecording)
    return this.#placeDoubtful(reading, gap, periodBefore())
  }

  #placeDoubtful(reading: Reading, gap: number, periodBefore: number): boolean {
    const next = this.#waiting[1]?.restarts ? undefined : this.#waiting[1]
    const period = Math.max(periodBefore, periodAmong(this.#waiting) || 0)
    const nextGap = (next?.time ?? Number.NaN) - reading.time
    // The next reading carries on from the one before this, so this one alone has a wrong time.
    const across = gap + nextGap
    if (across >= 0 && across <= latePeriods * period && (gap < 0 || nextGap < 0)) {
      this.#notes.warn('the time is out of order, so this row was left out.', reading.line)
      this.#lostReading = true
      return true
    }
    if (gap >= 0 && (period === 0 || gap <= longestGap(reading, period))) {
      return this.#step(reading, gap)
    }
    if (gap < 0 && (nextGap < 0 || period === 0)) {
      throw this.#notes.error(
        reading.line,
        'the time is earlier than on the row before. Put the rows in order of time, oldest first.',
      )
    }
    // Joules since a reading that may be missing could be those of any length of time.
    const { firstReadingCounts = false, channels } = reading.legend
    const counts = firstReadingCounts && channels[0]?.unit !== 'joules'
    const warning =
      gap < 0
        ? 'the clock steps back here. The time across the step is not counted.'
        : 'a pause ends here, as after sleep or a restart. It is not counted.'
    return this.#begin(reading, counts, warning)
  }

  /** Starts a stretch of readings. If the first `counts`, it stands for the stretch's usual gap. */
  #begin(reading: Reading, counts: boolean, warning: string): boolean {
    if (this.#last) this.#notes.warn(warning, reading.line)
    if (counts) {
      const measured = periodAmong(this.#waiting) || lowMedian(this.#gaps)
      const lengthMs = measured || this.#statedLength(reading)
      this.#resume(reading.time - (lengthMs ?? 1000), reading)
      this.#gaps = measured ? [measured] : []
      return this.#pass(reading, reading.time + this.#shiftMs, lengthMs !== undefined)
    }
    this.#resume(reading.time, reading, reading)
    if (reading.restarts) this.#gaps = []
    this.#last = reading
    this.#lostReading = false
    return true
  }

  /** For a reading that states its own length, or has no time. */
  #placeByLength(reading: Reading, continues: boolean): boolean {
    const { time, seconds } = reading
    if (seconds !== undefined) this.lengthsFrom.recording = true
    const stated = seconds === undefined ? this.#statedLength(reading) : seconds * 1000
    const lengthMs = stated ?? 1000
    const start = Number.isNaN(time) ? Math.max(this.#end, 0) - this.#shiftMs : time - lengthMs
    if (!continues || Math.abs(start + this.#shiftMs - this.#end) > roundingMs) {
      if (this.#last) this.#notes.warn(newRecording, reading.line)
      this.#resume(start, reading)
    }
    return this.#pass(reading, this.#end + lengthMs, stated !== undefined)
  }

  #statedLength({ legend, line }: Reading): number | undefined {
    if (this.#intervalMs !== undefined) this.lengthsFrom.option = true
    const lengthMs = this.#intervalMs ?? legend.intervalMs
    if (lengthMs === undefined) this.untimedLine ??= line
    return lengthMs
  }

  #resume(time: number, { legend, line }: Reading, opening?: Reading): void {
    this.#shiftMs = Math.max(0, this.#end + roundingMs - time)
    if (this.#isOffClock(legend)) this.clockBreak ??= line
    this.#end = time + this.#shiftMs
    this.#spans.resume(this.#end, this.#shiftMs, line, opening)
  }

  #isOffClock({ clock, clockErrorMs }: Legend): boolean {
    return (
      this.#shiftMs > 2 * clockErrorMs + roundingMs || clock !== (this.#last?.legend.clock ?? clock)
    )
  }

  #step(reading: Reading, gap: number): boolean {
    if (gap > 0) remember(this.#gaps, gap)
    this.lengthsFrom.recording = true
    return this.#pass(reading, reading.time + this.#shiftMs, true)
  }

  #pass(reading: Reading, end: number, timed: boolean): boolean {
    this.clockErrorMs = Math.max(this.clockErrorMs, reading.legend.clockErrorMs)
    this.#end = end
    this.#last = reading
    this.#lostReading = false
    this.#spans.step(end, reading, timed)
    return true
  }
}
