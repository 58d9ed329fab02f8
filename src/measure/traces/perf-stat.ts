import type { Channel, Legend } from '../readings/reading.js'
import { ctimeIn } from './dates.js'
import type { Line } from './lines.js'
import { printedNumber } from './numbers.js'
import { type PerfRow, perfRow } from './perf-rows.js'
import type { Parser, Reader, Source } from './source.js'

const scopes = new Map([
  ['energy-pkg', 'package'],
  ['energy-ram', 'dram'],
  ['energy-psys', 'psys'],
])

/** The rows of one interval, or of one whole run. */
interface Count {
  /** When the interval ended. NaN for a whole run. */
  readonly seconds: number
  readonly line: number
  readonly afterOddLine: boolean
  readonly rows: PerfRow[]
  /** How long a whole run took, where perf says. */
  duration?: number
}

/** One start of perf. */
interface Run {
  /** The middle of the second that `-o` names in its first line. NaN without that line. */
  readonly start: number
  /** Counts that wait until it is known which rows each should have. */
  readonly held: Count[]
  legend?: Legend
  lastSeconds: number
  firstSeconds: number
}

const nameOf = ({ event, place }: PerfRow) => (place ? `${event} of ${place}` : event)
const shapeOf = ({ rows }: Count) => rows.map(nameOf).join()
const runFrom = (start: number): Run => ({ start, held: [], lastSeconds: 0, firstSeconds: 0 })

class Counts implements Parser {
  readonly #source: Source
  #run = runFrom(Number.NaN)
  #open: Count | undefined
  #afterOddLine = false

  constructor(source: Source) {
    this.#source = source
  }

  line(line: Line): void {
    const afterOddLine = this.#afterOddLine
    // This stands unless the line proves to be perf's own.
    this.#afterOddLine = true
    const row = perfRow(line)
    if (row) this.#add(row, line.number, afterOddLine)
    else if (!this.#readOther(line)) return
    this.#afterOddLine = row ? false : afterOddLine
  }

  end(): void {
    const [open, { legend, held }] = [this.#open, this.#run]
    const expected = legend?.channels.length ?? held[0]?.rows.length ?? 0
    if (open && open.rows.length < expected) {
      this.#source.warnCutOff(open.line)
      this.#open = undefined
    }
    this.#restart(Number.NaN)
  }

  /** Lines with no energy in them. False for one that perf may not have written as it stands. */
  #readOther({ text, number, ended }: Line): boolean {
    if (!ended && /^\W*\d/.test(text)) this.#source.warnCutOff(number)
    if (/started on/i.test(text)) this.#restart(ctimeIn(text) + 500)
    const elapsed = /^\W*([\d.,]+)(?: \+- [\d.,]+)? seconds time elapsed/i.exec(text)?.[1]
    if (elapsed && this.#open && Number.isNaN(this.#open.seconds)) {
      this.#open.duration = printedNumber(elapsed, number, 'time elapsed')
    }
    if (elapsed) this.#restart(Number.NaN)
    return /^\W*#/.test(text)
  }

  #add(row: PerfRow, line: number, afterOddLine: boolean): void {
    const { seconds } = row
    const isWholeRun = Number.isNaN(seconds)
    // With --summary, the total of the intervals follows them.
    if (isWholeRun && this.#run.lastSeconds > 0) return
    if (!Object.is(this.#open?.seconds, seconds)) {
      const { lastSeconds, firstSeconds } = this.#run
      const startsAgain =
        firstSeconds < lastSeconds && seconds < lastSeconds && seconds < 1.5 * firstSeconds
      if (startsAgain || Number.isNaN(this.#open?.seconds)) this.#restart(Number.NaN)
      this.#close()
      this.#open = { seconds, line, afterOddLine, rows: [] }
      this.#run.firstSeconds ||= seconds
      this.#run.lastSeconds = seconds || 0
    }
    const open = this.#open as Count
    if (scopes.has(row.event)) open.rows.push(row)
    if (row.event === 'duration_time') open.duration = row.value / 1e9 || undefined
    if (row.isMean && isWholeRun) {
      this.#source.notes.warn('perf repeated the command (-r): these are the means of one run.')
    }
  }

  #restart(start: number): void {
    this.#close()
    const { held } = this.#run
    const [fullest] = held.toSorted((a, b) => b.rows.length - a.rows.length)
    if (fullest) this.#handOn(fullest)
    this.#run = runFrom(start)
  }

  /** The rows that two intervals agree on are the run's, so that one damaged interval sets nothing. */
  #close(): void {
    const [count, { held, legend }] = [this.#open, this.#run]
    this.#open = undefined
    if (!count) return
    const isSettled = legend || held.some((other) => shapeOf(other) === shapeOf(count))
    if (held.push(count) > 10 || isSettled) this.#handOn(count)
  }

  #handOn(model: Count): void {
    const run = this.#run
    const start = run.start || 0
    for (const { seconds, line, afterOddLine, rows, duration } of run.held.splice(0)) {
      const isWholeRun = Number.isNaN(seconds)
      const isFirst = !run.legend
      run.legend ??= this.#legendOf(model, !isWholeRun && start > 0)
      const { legend } = run
      const values = valuesOf(legend.channels, rows)
      // The clock starts at zero, one interval before the first row.
      if (isFirst && !isWholeRun) this.#source.add({ legend, values, time: start, line })
      const timing = isWholeRun ? { seconds: duration } : { afterOddLine }
      this.#source.add({ legend, values, time: start + seconds * 1000, line, ...timing })
    }
  }

  #legendOf({ rows, line }: Count, isDated: boolean): Legend {
    const channels = rows.map(
      (row): Channel => ({ scope: scopes.get(row.event) ?? '', name: nameOf(row), unit: 'joules' }),
    )
    const scope = ['package', 'psys'].find((name) => channels.some((c) => c.scope === name))
    if (!scope) {
      const problem = 'no package energy was recorded. Add -e power/energy-pkg/ to perf stat.'
      throw this.#source.notes.error(line, problem)
    }
    const clock = isDated ? 'local' : 'elapsed'
    return { channels, scope, clock, clockErrorMs: 500, pace: 'catches-up' }
  }
}

/** Each channel's value, from the first unused row of its name. */
function valuesOf(channels: readonly Channel[], rows: readonly PerfRow[]): number[] {
  const unused = [...rows]
  return channels.map(({ name }) => {
    const at = unused.findIndex((row) => nameOf(row) === name)
    return at < 0 ? Number.NaN : (unused.splice(at, 1)[0] as PerfRow).value
  })
}

/** `perf stat`. Each row holds the joules of one event, in one interval or in the whole run. */
export const perfStat: Reader = {
  format: 'perf-stat',
  recognises: (text) =>
    /joules\W{1,40}(power\/)?energy-\w|"event"\s*:\s*"(power\/)?energy-\w/i.test(text),
  open(source) {
    source.clockAdvice = 'Record with perf stat -I 100, or add -e duration_time.'
    return new Counts(source)
  },
}
