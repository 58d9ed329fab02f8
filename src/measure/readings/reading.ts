/** What every source of power hands to the shared stage, be it a file, a pipe or the kernel. */

/** One thing that a recorder meters, such as a socket's package. */
export interface Channel {
  /** Channels of one scope are added. Scopes are never added to each other. */
  readonly scope: string
  /** For messages. A name that stands twice is one counter, listed twice. */
  readonly name: string
  /**
   * - `counter`: a running total of joules.
   * - `joules`: the energy since the reading before.
   * - `watts`: the mean power since the reading before.
   * - `held-watts`: the power at this moment, which is taken to hold until the next reading.
   */
  readonly unit: 'counter' | 'joules' | 'watts' | 'held-watts'
  /** The joules at which the counter behind it wraps. */
  readonly range?: number
  /** True where the range is the usual one, and the recording does not state it. */
  readonly rangeIsInferred?: boolean
  /** Channels with the same hardware are views of one counter. The first readable one counts. */
  readonly hardware?: string
  /** Names the socket of a die, whose counter may only repeat that of the socket's first die. */
  readonly socket?: string | undefined
}

/** What a recorder's readings mean. Readings that mean the same share one object. */
export interface Legend {
  readonly channels: readonly Channel[]
  /** The scope of the totals. Any other is given apart. */
  readonly scope: string
  /**
   * What times count milliseconds from: 1970 in UTC, 1970 in an unstated time zone, a local
   * midnight, or the start of the recording.
   */
  readonly clock: 'utc' | 'local' | 'time-of-day' | 'elapsed'
  /** How far a time may be from the moment of its reading. */
  readonly clockErrorMs: number
  /** True where that error comes from rounding each time, and so differs from one to the next. */
  readonly timesAreRounded?: boolean
  /** True where a recording's first reading ends an interval. Otherwise it only marks the start. */
  readonly firstReadingCounts?: boolean
  /** The interval, where the format or the file states it. */
  readonly intervalMs?: number | undefined
  /**
   * How a late reading is taken. With `steady`, it follows a pause. With `catches-up`, its energy
   * is whole unless it is seconds late. With `irregular`, no reading is late.
   */
  readonly pace: 'steady' | 'catches-up' | 'irregular'
  /**
   * For a meter outside the processor, as at the wall, where the rules for a processor's counters
   * do not hold: any burst up to `mostWatts` is real, and a running total may stand still.
   * One that `resets` starts again from zero, as a day's total does, so its zero may be a reading.
   */
  readonly outside?: { readonly mostWatts: number; readonly resets: boolean } | undefined
  /** True where the figures are a model's, not a meter's. */
  readonly modelled?: boolean
  /** True where the scope is wider than the processor, and the format usually has the processor. */
  readonly wholeSystem?: boolean
}

export interface Reading {
  readonly legend: Legend
  /** One for each channel. NaN where it was not read. */
  readonly values: readonly number[]
  /** When it was taken, in milliseconds. NaN where the recorder has no clock. */
  readonly time: number
  /** The length of the interval that it ends, where the recorder states that. */
  readonly seconds?: number | undefined
  /** Where it stands in its file or stream. */
  readonly line?: number
  /** True where the recorder says that it has started again. */
  readonly restarts?: boolean
  /** True after a line that could not be read, and so may have been a reading. */
  readonly afterOddLine?: boolean
}

/** The span from one reading to the next, with its mean power. */
export interface Step {
  /** On the recorder's clock, plus `shiftMs`. */
  readonly time: number
  /** Infinity for the first, which only marks the start. */
  readonly seconds: number
  /** NaN where the span is left out. */
  readonly watts: number
  readonly apart?: Readonly<Record<string, number>> | undefined
  /** What was added to keep times rising where the recorder's clock went back. */
  readonly shiftMs: number
  readonly line: number | undefined
  /** How long a span's energy may have built up for, beyond the span itself. */
  readonly slackSeconds: number
}
