/** Power over time, from any source, and the one rule for a window's watts. */

/** Mean power over the step that ends at `time`. */
export interface Sample {
  /** Milliseconds, by the recorder's own clock. */
  readonly time: number
  /** Null where the step is unknown: before the first reading, and across a gap. */
  readonly watts: number | null
  /** The same for scopes that are never added to the main one. */
  readonly apart?: Readonly<Record<string, number>>
}

/** Samples in columns, in order of time. NaN stands for an unknown step. */
export interface Series {
  readonly times: readonly number[]
  readonly watts: readonly number[]
  readonly apart: Readonly<Record<string, readonly number[]>>
}

/** A window's power, or the reason why it has none. */
export interface Metering {
  /** The meter's mean power. */
  readonly watts?: number
  /** The same for scopes that are never added to the main one, such as `dram` and `psys`. */
  readonly wattsApart?: Readonly<Record<string, number>>
  /** Why the meter has no figure for this window. Its time still counts. */
  readonly unmetered?: string
}

export class GrowingSeries implements Series {
  readonly times: number[] = []
  readonly watts: number[] = []
  readonly apart: Record<string, number[]> = Object.create(null)
  readonly #scopes: string[] = []
  #count = 0

  get lastTime(): number {
    return this.times[this.#count - 1] ?? Number.NEGATIVE_INFINITY
  }

  /** `time` must be later than `lastTime`. */
  add({ time, watts, apart }: Sample): void {
    const known = this.#count > 0 && watts !== null
    for (const scope in apart) {
      if (scope in this.apart) continue
      this.apart[scope] = Array(this.#count).fill(Number.NaN)
      this.#scopes.push(scope)
    }
    for (const scope of this.#scopes) {
      this.apart[scope]?.push(known ? (apart?.[scope] ?? Number.NaN) : Number.NaN)
    }
    this.times[this.#count] = time
    this.watts[this.#count++] = known ? watts : Number.NaN
  }

  /** Makes room for this many more samples, since an array that grows is copied. End with `fit(0)`. */
  fit(more: number): void {
    for (const column of [this.times, this.watts]) {
      // V8 would also copy an array of whole numbers when its first fraction came.
      column[this.#count] = Number.NaN
      column.length = this.#count + more
    }
  }

  /** Forgets the oldest samples. */
  shift(count: number): void {
    for (const column of [this.times, this.watts, ...Object.values(this.apart)]) {
      column.splice(0, count)
    }
    this.#count -= count
  }
}

/** The energy and length of the known steps between two samples, by default of all. */
export function integrate(
  times: readonly number[],
  watts: readonly number[],
  first = 0,
  last = times.length - 1,
): { joules: number; seconds: number; gaps: number } {
  const totals = { joules: 0, seconds: 0, gaps: 0 }
  for (let i = first + 1; i <= last; i++) {
    const seconds = ((times[i] as number) - (times[i - 1] as number)) / 1000
    if (Number.isNaN(watts[i])) totals.gaps++
    else {
      totals.joules += (watts[i] as number) * seconds
      totals.seconds += seconds
    }
  }
  return totals
}

/** How many of the ascending `times` satisfy `early`, which holds for a leading run of them. */
function countEarly(times: readonly number[], early: (time: number) => boolean): number {
  let [low, high] = [0, times.length]
  while (low < high) {
    const middle = Math.floor((low + high) / 2)
    if (early(times[middle] as number)) low = middle + 1
    else high = middle
  }
  return low
}

export function covers({ times }: Series, start: number, end: number): boolean {
  return times.length > 0 && (times[0] as number) <= start && (times.at(-1) as number) >= end
}

/**
 * Mean power from the steps that lie wholly inside the window, less the clocks' disagreement at
 * each end. Interpolating at the edges would mix in the neighbours' power, a bias that no interval
 * over rounds can show.
 */
export function wattsWithin(
  series: Series,
  start: number,
  end: number,
  clockErrorMs: number,
): Metering {
  if (!covers(series, start, end)) return { unmetered: 'it lies outside the recording' }
  const { times } = series
  const first = countEarly(times, (time) => time < start + clockErrorMs)
  const last = countEarly(times, (time) => time <= end - clockErrorMs) - 1
  const touched = [
    countEarly(times, (time) => time <= start) - 1,
    countEarly(times, (time) => time < end),
  ]
  if (integrate(times, series.watts, ...touched).gaps > 0) {
    return { unmetered: 'it crosses a gap in the recording' }
  }
  if (last <= first) return { unmetered: 'it holds too few samples' }

  const meanOf = (column: readonly number[]) => {
    const { joules, seconds, gaps } = integrate(times, column, first, last)
    return gaps > 0 ? Number.NaN : joules / seconds
  }
  const watts = meanOf(series.watts)
  if (!(watts > 0)) return { unmetered: 'the meter did not advance' }
  const apart = Object.entries(series.apart)
    .map(([scope, column]) => [scope, meanOf(column)] as const)
    .filter(([, mean]) => mean > 0)
  return { watts, ...(apart.length > 0 && { wattsApart: Object.fromEntries(apart) }) }
}

/** The platform's scope includes the package, so firmware that reports less is wrong. */
export function psysWarnings(watts?: number | null, psysWatts?: number | null): string[] {
  return watts && psysWatts && psysWatts < watts
    ? ['psys reads below the package, which it should include: do not trust it on this firmware.']
    : []
}
