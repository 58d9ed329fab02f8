/** Builds a series from a file's steps of energy. */

import { GrowingSeries } from '../meters/series.js'
import { median } from '../report/statistics.js'
import { lineError, type Source } from './source.js'

/** Joules by scope, for the scopes that are never added to the main one. */
export type Apart = Readonly<Record<string, number>>

export function backwardsError(line: number): Error {
  return lineError(
    line,
    'the time is earlier than on the row before. Put the rows in order of time or, if a second recording starts here, split the file.',
  )
}

export class Steps {
  readonly series = new GrowingSeries()
  readonly #source: Source
  /** Energy from steps of no length, which joins the next step. */
  #carried = 0
  #carriedApart: Apart | undefined

  constructor(source: Source) {
    this.#source = source
  }

  /** Starts or resumes at `time`. Whatever came between is unknown. */
  skipTo(time: number, line: number): void {
    if (time < this.series.lastTime) throw backwardsError(line)
    if (time > this.series.lastTime) this.series.add({ time, watts: null })
    this.#carried = 0
    this.#carriedApart = undefined
  }

  /** The energy between the last time and this. NaN is a missing value. */
  add(time: number, joules: number, line: number, apart: Apart = {}): void {
    if (!(joules >= 0)) {
      const problem = joules < 0 ? 'negative' : 'missing'
      this.#source.warn(`the value is ${problem}, so its time and energy were left out.`, line)
      this.skipTo(time, line)
      return
    }
    const seconds = (time - this.series.lastTime) / 1000
    if (seconds < 0) throw backwardsError(line)
    const total = joules + this.#carried
    const perSecond: Record<string, number> = {}
    for (const scope in apart) {
      const scopeJoules = (apart[scope] as number) + (this.#carriedApart?.[scope] ?? 0)
      perSecond[scope] = scopeJoules >= 0 ? scopeJoules / (seconds || 1) : Number.NaN
    }
    if (seconds > 0) this.series.add({ time, watts: total / seconds, apart: perSecond })
    this.#carried = seconds > 0 ? 0 : total
    this.#carriedApart = seconds > 0 ? undefined : perSecond
  }

  /**
   * For rows that are stamped at the end of their interval. Calls `addRow` for each with the
   * seconds that it stands for: the gap before it or, for the first of a recording, the median gap.
   * A pause of over ten median gaps starts a new recording.
   */
  overGaps(
    times: readonly number[],
    lines: readonly number[],
    addRow: (index: number, seconds: number) => void,
    onlyGapMs = 1000,
  ): void {
    const gaps = times.slice(1).map((time, i) => time - (times[i] as number))
    const backwards = gaps.findIndex((gap) => gap < 0)
    if (backwards >= 0) throw backwardsError(lines[backwards + 1] as number)
    const usual = median(gaps.filter((gap) => gap > 0)) || onlyGapMs
    for (const [i, time] of times.entries()) {
      const gap = gaps[i - 1] ?? Number.POSITIVE_INFINITY
      const resumes = gap > 10 * usual
      if (resumes) this.skipTo(time - usual, lines[i] as number)
      if (resumes && i > 0) this.#source.warn(pauseWarning, lines[i])
      addRow(i, (resumes ? usual : gap) / 1000)
    }
  }
}

export const pauseWarning = 'a new recording starts here. The pause before it is not counted.'

/** RAPL's 32 bits of its usual 61 µJ unit, in joules. Some tools leave its wraps in their files. */
export const usualRaplRange = 262_144

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']

/** The first date like `Apr 25 16:00:52 2024` in the text, read as UTC. NaN if there is none. */
export function ctimeIn(text: string): number {
  const match = /\b([a-z]{3}) +(\d{1,2}) (\d\d):(\d\d):(\d\d) (\d{4})/i.exec(text)
  const month = months.indexOf(match?.[1]?.toLowerCase() ?? '')
  if (!match || month < 0) return Number.NaN
  const [day, hour, minute, second, year] = match.slice(2).map(Number)
  return Date.UTC(year as number, month, day, hour, minute, second)
}
