/** Turns the values of readings into the mean power of each span. */

import { type Counted, checkRepeats, chooseChannels } from './channels.js'
import type { Notes } from './notes.js'
import type { Channel, Legend, Reading, Step } from './reading.js'
import type { Spans } from './timeline.js'

/** More than one counter's hardware draws, and more than a sum over sockets does. */
const mostCounterWatts = 3000
const mostSummedWatts = 10_000
/** Counters move in ticks, so a very short span may hold more than its share. */
const tickSeconds = 0.05
/** Over a longer silence the counters may have been reset, or have stood still. */
const longestOutageMs = 1000

/** A counter of the main scope that gives no news. */
export interface Silence {
  readonly channel: Channel
  readonly cause: 'unread' | 'stalled'
  /** For how long, by the recorder's clock. */
  readonly ms: number
  readonly line: number | undefined
}

/** Handles wraps, resets, missing values, rows that share a time, and impossible power. */
export class Power implements Spans {
  silence: Silence | undefined
  readonly #notes: Notes
  readonly #onStep: (step: Step) => void
  #legend: Legend | undefined
  #main: readonly Counted[] = []
  #apart: readonly (readonly [string, readonly Counted[]])[] = []
  #time = Number.NEGATIVE_INFINITY
  #shiftMs = 0
  /** The values at `#time`, if a reading was taken then. */
  #before: readonly number[] | undefined
  #silentSince = Number.NaN
  /** The sums of the further readings stamped `#time`. They belong to the span that follows. */
  #shared: { sums: readonly number[]; count: number; line: number | undefined } | undefined
  /** By column, where a counter stood before it jumped in the last span. */
  readonly #jumpedFrom = new Map<number, number>()

  constructor(notes: Notes, onStep: (step: Step) => void) {
    this.#notes = notes
    this.#onStep = onStep
  }

  resume(time: number, shiftMs: number, line: number | undefined, reading?: Reading): void {
    this.end()
    this.#shiftMs = shiftMs
    this.#jumpedFrom.clear()
    this.silence = undefined
    this.#before = undefined
    if (reading) this.#adopt(reading)
    const isRead = reading && !this.#isSilent(time, reading)
    if (isRead) checkRepeats(this.#main, reading.values, true)
    this.#emit(time, line, isRead ? reading.values : undefined, Number.NaN)
  }

  step(time: number, reading: Reading, timed: boolean): void {
    const { values, line } = reading
    this.#adopt(reading)
    if (time === this.#time) {
      this.#share(reading)
      return
    }
    const outage = this.silence
    // Counters are running totals, so a later span makes up for a reading with no news.
    if (this.#isSilent(time, reading)) return
    checkRepeats(this.#main, values, !this.#before)
    if (outage && (!this.#before || outage.ms >= longestOutageMs)) {
      this.#warnOfSilence(outage)
      this.#emit(time, line, values, Number.NaN)
      return
    }

    const wasReset = this.#passMidnight(time, reading)
    if (wasReset && time === this.#time) return
    const seconds = (time - this.#time) / 1000
    const isEnergy = !this.#main[0]?.channel.unit.endsWith('watts')
    const slackSeconds = isEnergy ? (timed ? tickSeconds : Number.POSITIVE_INFINITY) : 0
    const watts = this.#wattsOf(this.#main, reading, seconds, slackSeconds)
    // A polled counter has no rows, and loses nothing.
    if (outage?.cause === 'unread' && line !== undefined && !wasReset && !Number.isNaN(watts)) {
      const warning = `${outage.channel.name} has no value, so the row was left out. The next makes up for it.`
      this.#notes.warn(warning, outage.line)
    }
    let apart: Record<string, number> | undefined
    for (const [scope, channels] of this.#apart) {
      const scopeWatts = this.#wattsOf(channels, reading, seconds, slackSeconds)
      if (!Number.isNaN(scopeWatts)) apart = Object.assign(apart ?? {}, { [scope]: scopeWatts })
    }
    this.#emit(time, line, values, watts, apart, slackSeconds)
  }

  /** Says what the end of a recording leaves unused. */
  end(): void {
    const { silence } = this
    if (silence && (silence.cause === 'unread' || silence.ms >= longestOutageMs)) {
      this.#warnOfSilence(silence)
    }
    if (this.#shared && this.#main[0]?.channel.unit === 'joules') {
      this.#notes.warn('no time passes here, so this row was left out.', this.#shared.line)
    }
  }

  #adopt(reading: Reading): void {
    const { legend, line } = reading
    if (legend === this.#legend) return
    if (this.#legend && this.#legend.scope !== legend.scope) {
      const problem = `this recording is of ${legend.scope}, and the one before is of ${this.#legend.scope}. Split the file here.`
      throw this.#notes.error(line, problem)
    }
    this.#legend = legend
    const byScope = chooseChannels(reading, this.#notes)
    this.#main = byScope.get(legend.scope) ?? []
    this.#apart = [...byScope].filter(([scope]) => scope !== legend.scope)
  }

  /** The first time from `#time` on that may be the meter's midnight. */
  #nextMidnight({ clock }: Legend): number {
    if (clock === 'elapsed') return this.#time
    const everyMs = clock === 'utc' ? 3_600_000 : 86_400_000
    return Math.ceil((this.#time - this.#shiftMs) / everyMs) * everyMs + this.#shiftMs
  }

  /** If a day's total was reset in the span that ends at `time`, goes on from zero at midnight. */
  #passMidnight(time: number, { legend, values, line }: Reading): boolean {
    if (!legend.outside?.resets || legend.clock === 'elapsed') return false
    const fell = values.map((value, column) => value < (this.#before?.[column] ?? 0) / 2)
    if (!fell.includes(true) || values.some((value, i) => value > 0 && !fell[i])) return false
    // In UTC any whole hour may be the meter's midnight, and so a zero may well be a misreading.
    if (legend.clock === 'utc' && !values.some(Boolean)) return false
    const midnight = this.#nextMidnight(legend)
    if (midnight > time) return false
    const zeros = values.map(() => 0)
    if (midnight > this.#time) {
      const warning = `${legend.scope} was reset at midnight. No row holds the energy from the last reading until then, so that time was left out.`
      this.#notes.warn(warning, line)
      this.#emit(midnight, line, zeros, Number.NaN)
    }
    this.#before = zeros
    return true
  }

  #isSilent(time: number, { legend, values, line }: Reading): boolean {
    for (const { channel, column } of this.#main) {
      if (channel.unit !== 'counter') continue
      // Recorders print zero for a counter that they failed to read.
      const fellToZero = values[column] === 0 && (this.#before?.[column] ?? 0) > 0
      const mayBeReset =
        legend.outside?.resets && (this.silence || this.#nextMidnight(legend) <= time)
      const unread = Number.isNaN(values[column]) || (fellToZero && !mayBeReset)
      if (!unread && (legend.outside || values[column] !== this.#before?.[column])) continue
      if (!this.silence) this.#silentSince = time
      const [cause, ms] = [unread ? 'unread' : 'stalled', time - this.#silentSince] as const
      this.silence = { channel, cause, ms, line: this.silence?.line ?? line }
      return true
    }
    this.silence = undefined
    return false
  }

  #warnOfSilence({ channel, cause, line }: Silence): void {
    const problem = cause === 'unread' ? 'has no value' : 'is not advancing'
    this.#notes.warn(`${channel.name} ${problem} from here, so that time was left out.`, line)
  }

  #share({ values, line }: Reading): void {
    const shared = this.#shared
    if (!shared && values.every((value, column) => Object.is(value, this.#before?.[column]))) {
      if (this.#main[0]?.channel.unit !== 'joules') return
      this.#notes.warn('this row repeats the one before, and was counted once.', line)
      return
    }
    const sums = values.map((value, column) => value + (shared?.sums[column] ?? 0))
    this.#shared = { sums, count: (shared?.count ?? 0) + 1, line }
  }

  /** NaN, with a warning, if any of the channels has no sound value. */
  #wattsOf(channels: readonly Counted[], reading: Reading, seconds: number, slack: number): number {
    const { legend, line } = reading
    let total = 0
    for (const counted of channels) {
      if (counted.repeats !== undefined) continue
      const { name, unit } = counted.channel
      const usualMost = unit === 'counter' ? mostCounterWatts : mostSummedWatts
      const mostJoules = (legend.outside?.mostWatts ?? usualMost) * (seconds + slack)
      const joules = this.#joulesOf(counted, reading, seconds, mostJoules)
      if (joules >= 0 && joules <= mostJoules) {
        total += joules
        continue
      }
      const fault =
        unit === 'counter' ? 'jumps or was reset' : joules < 0 ? 'is negative' : undefined
      const problem = Number.isNaN(joules) ? 'has no value' : (fault ?? 'is impossibly high')
      const from = channels === this.#main ? '' : ` of ${counted.channel.scope}`
      const warning = `${name} ${problem}, so this step's time and energy were left out${from}.`
      this.#notes.warn(warning, line)
      return Number.NaN
    }
    return total / seconds
  }

  #joulesOf(counted: Counted, { values, line }: Reading, seconds: number, most: number): number {
    const { channel, column } = counted
    const [now, before] = [values[column] as number, this.#before?.[column] ?? Number.NaN]
    const [shared, count] = [this.#shared?.sums[column] ?? 0, (this.#shared?.count ?? 0) + 1]
    switch (channel.unit) {
      case 'joules':
        return now + shared
      case 'watts':
        return ((this.#unwrapped(channel, now, mostCounterWatts, line) + shared) / count) * seconds
      case 'held-watts':
        return ((before + shared) / count) * seconds
      case 'counter': {
        const jumpedFrom = this.#jumpedFrom.get(column)
        const joules = this.#unwrapped(channel, now - before, most, line)
        if (joules < 0 || joules > most) this.#jumpedFrom.set(column, before)
        else if (jumpedFrom !== undefined) this.#jumpedFrom.delete(column)
        // A counter that was misread, and not reset, now jumps back: that is no energy either.
        const jumpsBack =
          jumpedFrom !== undefined && (now < before || (before < jumpedFrom && now >= jumpedFrom))
        return jumpsBack ? Number.POSITIVE_INFINITY : joules
      }
    }
  }

  /** A fall is a wrap if adding the range leaves a possible rise. Otherwise it stays a fall. */
  #unwrapped(channel: Channel, rise: number, most: number, line: number | undefined): number {
    const { name, range = Number.NaN, rangeIsInferred } = channel
    if (!(rise < 0 && rise + range >= 0 && rise + range <= most)) return rise
    if (rangeIsInferred) {
      this.#notes.warn(`${name} wrapped here. Its range was inferred: ${range} J.`, line)
    }
    return rise + range
  }

  #emit(
    time: number,
    line: number | undefined,
    values: readonly number[] | undefined,
    watts: number,
    apart?: Step['apart'],
    slackSeconds = 0,
  ): void {
    const seconds = (time - this.#time) / 1000
    this.#time = time
    this.#before = values
    this.#shared = undefined
    this.#onStep({ time, seconds, watts, apart, shiftMs: this.#shiftMs, line, slackSeconds })
  }
}
