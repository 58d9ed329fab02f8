/** Puts the times of a running recorder on this machine's wall clock. */

import type { Legend } from '../readings/reading.js'
import { nearestDay } from '../traces/dates.js'

/** Allowed for the way through a pipe, where times are fixed by the promptest arrival. */
const arrivalErrorMs = 50
/** A sample that is later than this by the recorder's own clock does not vouch for that clock. */
const longestDelayMs = 2000
/** Samples that arrive closer together than this may be a saved file, read at full speed. */
const paceProofMs = 200
/** The offset is checked after this long and this many samples, since a recorder too can be held up. */
const driftCheck = { ms: 30_000, samples: 5 }

/** When a piece of a recorder's output was first seen. */
export interface Arrival {
  /** On the wall clock. */
  readonly at: number
  /** False if this thread was busy, and so may have seen it late. */
  readonly wasIdle: boolean
}

/** What to add to a time on the recorder's clock, if that clock is right. NaN if it has no date. */
function ownOffset({ clock }: Legend, time: number, now: number): number {
  const toUtc = () => new Date(now).getTimezoneOffset() * 60_000
  if (clock === 'utc') return 0
  if (clock === 'local') return toUtc()
  return clock === 'time-of-day' ? nearestDay(time + toUtc(), now) - time : Number.NaN
}

/**
 * A recorder's own clock is used where it is precise and agrees with ours. Otherwise its times keep
 * their spacing, and the sample that arrived most promptly fixes the offset. A sample's own arrival
 * never stamps it: a busy thread sees samples late.
 */
export class ClockLink {
  /** Undefined until the samples have shown that the recorder is running now. */
  basis: 'own clock' | 'arrival' | undefined
  readonly #legend: Legend
  readonly #roundingMs: number
  /** The least lag from a time to its arrival, and when such a lag was first seen. */
  #best = { lag: Number.POSITIVE_INFINITY, at: Number.NaN }
  #recent = { lag: Number.POSITIVE_INFINITY, since: Number.NaN, samples: 0 }

  constructor(legend: Legend) {
    this.#legend = legend
    this.#roundingMs = legend.timesAreRounded ? 2 * legend.clockErrorMs : 0
  }

  get errorMs(): number {
    return this.basis === 'own clock' ? this.#legend.clockErrorMs : this.#arrivalErrorMs
  }

  get #arrivalErrorMs(): number {
    return arrivalErrorMs + this.#roundingMs
  }

  /** Whether `time` is long past by the recorder's own clock. */
  isStale(time: number, now: number): boolean {
    return now - time - ownOffset(this.#legend, time, now) > 60_000
  }

  /** Takes note of a sample stamped `time` by the recorder. */
  observe(time: number, { at: arrival, wasIdle }: Arrival): void {
    const lag = arrival - time
    const { clockErrorMs } = this.#legend
    const delay = lag - ownOffset(this.#legend, time, arrival)
    const agrees = delay > -clockErrorMs - arrivalErrorMs && delay < longestDelayMs + clockErrorMs
    if (agrees && clockErrorMs <= this.#arrivalErrorMs) this.basis ??= 'own clock'

    const best = this.#best
    if (Math.abs(lag - best.lag) > arrivalErrorMs / 2 + this.#roundingMs) {
      if (lag < best.lag) best.at = arrival
    } else if (arrival - best.at >= paceProofMs) this.basis ??= 'arrival'
    best.lag = Math.min(best.lag, lag)
    if (wasIdle) this.#followDrift(lag, arrival)
  }

  /** For a recorder that has started its clock again. */
  forgetOffset(): void {
    this.#best.lag = Number.POSITIVE_INFINITY
  }

  /** A recorder's time on our clock. NaN while the offset is unknown. */
  wallTime(time: number, now: number): number {
    if (this.basis === 'own clock') return time + ownOffset(this.#legend, time, now)
    return Number.isFinite(this.#best.lag) ? time + this.#best.lag : Number.NaN
  }

  /** A clock that runs slow makes every sample look later than the best so far. */
  #followDrift(lag: number, arrival: number): void {
    const recent = this.#recent
    recent.lag = Math.min(recent.lag, lag)
    recent.since ||= arrival
    if (++recent.samples < driftCheck.samples || arrival - recent.since < driftCheck.ms) return
    if (recent.lag - this.#best.lag > arrivalErrorMs / 2) this.#best.lag = recent.lag
    this.#recent = { lag: Number.POSITIVE_INFINITY, since: arrival, samples: 0 }
  }
}
