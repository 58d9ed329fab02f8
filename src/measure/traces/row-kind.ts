/** Decides from all of a table's rows how they were logged, and so what a long gap means. */

import { Notes } from '../readings/notes.js'
import type { Legend, Reading } from '../readings/reading.js'
import { Timeline } from '../readings/timeline.js'
import { dayMs } from './dates.js'
import type { DeviceChoice } from './devices.js'
import { shown } from './source.js'
import type { Column, Table } from './table.js'
import type { TraceOptions } from './trace.js'

export type RowKind = NonNullable<TraceOptions['rows']>

/** What the rows would show if they were samples taken by a clock. Only the first device counts. */
export class Habits {
  /** From one row to the next, with no pause between. */
  steps = 0
  ms = 0
  /** Steps much longer or shorter than the one before. */
  uneven = 0
  rises = 0
  falls = 0
  /** Falls that the next change does not undo, as it would a misreading. */
  resets = 0
  /** The sizes of those rises and falls, added. */
  change = 0
  /** The longest step over which the value stayed the same. */
  longestRepeatMs = 0
  /** Gaps that would be left out: the largest change across one, and how many have none. */
  readonly pauses = { count: 0, line: 0, longestMs: 0, change: 0, repeats: 0 }

  constructor(table: Table, devices: DeviceChoice, legend: Legend) {
    const last = { time: Number.NaN, value: Number.NaN, gapMs: Number.NaN, shiftMs: 0 }
    let fellFrom = Number.NaN
    const pass = (time: number, { values, restarts, line = 0 }: Reading, isPause: boolean) => {
      const [gapMs, change] = [time - last.time, (values[0] as number) - last.value]
      if (change) {
        this.resets += Number((values[0] as number) < fellFrom / 2)
        fellFrom = change < 0 ? last.value : Number.NaN
      }
      last.time = time
      last.value = values[0] as number
      this.rises += Number(change > 0 && !restarts)
      this.falls += Number(change < 0 && !restarts)
      if (restarts || !(gapMs > 0)) return
      if (isPause) return this.#pause(gapMs, Math.abs(change), line)
      this.steps++
      this.ms += gapMs
      this.uneven += Number(gapMs > 1.5 * last.gapMs || last.gapMs > 1.5 * gapMs)
      this.change += Math.abs(change) || 0
      if (change === 0) this.longestRepeatMs = Math.max(this.longestRepeatMs, gapMs)
      last.gapMs = gapMs
    }
    const timeline = new Timeline(
      {
        step: (time, reading) => pass(time, reading, false),
        resume(time, shiftMs, _line, reading) {
          if (shiftMs !== last.shiftMs) last.time = Number.NaN
          last.shiftMs = shiftMs
          if (reading) pass(time, reading, true)
        },
      },
      new Notes(),
    )
    table.survey(
      devices.rounds(({ line, afterHeader }, time, values) =>
        timeline.add({ legend, values, time, line, restarts: afterHeader }),
      ),
    )
    timeline.end()
  }

  get isEven(): boolean {
    return this.uneven <= 0.1 * this.steps
  }

  #pause(gapMs: number, change: number, line: number): void {
    const { pauses } = this
    pauses.count++
    pauses.line ||= line
    pauses.longestMs = Math.max(pauses.longestMs, gapMs)
    pauses.change = Math.max(pauses.change, change || 0)
    pauses.repeats += Number(change === 0)
  }
}

/** In a sampled log a long gap is a pause. In one written on change, the power held through it. */
function kindOfPower(habits: Habits): RowKind | undefined {
  const { steps, rises, falls, pauses, isEven } = habits
  if (pauses.count === 0) return 'sampled'
  // A plug that reports on change also repeats itself now and then, and is never silent for longer.
  if (pauses.longestMs <= 1.1 * habits.longestRepeatMs) return 'on-change'
  // Only a clock often writes the same value again at once.
  const repeated = (steps + pauses.count - rises - falls - pauses.repeats) / steps
  const repeatedLate = pauses.repeats / pauses.count
  if (pauses.repeats > 2 && repeatedLate > 3 * repeated && repeated < 0.15) return 'on-change'
  if (repeated > 0.02) return isEven && steps > 4 * pauses.count ? 'sampled' : undefined
  if (pauses.count > 2) return isEven ? undefined : 'on-change'
  const endsWithJump = pauses.change > (5 * habits.change) / steps
  return isEven && steps > 4 * pauses.count && !endsWithJump ? 'sampled' : undefined
}

export const dailyTitle = /daily|today|per.?day/i

/** A running total only rises, but for a rare reset. Rows that `haveEnds` seldom hold one. */
function kindOfEnergy(habits: Habits, title: string, haveEnds: boolean): RowKind | undefined {
  const { steps, ms, rises, falls } = habits
  // Today's energy so far is reset at every few rows, if those are hours apart.
  if (/today/i.test(title) && rises > falls && ms < 0.9 * dayMs * steps) return 'running-total'
  if (falls > 1 && 3 * falls >= rises) return 'per-row'
  // One row a day under such a title is that day's energy, even if it happens to rise all week.
  if (dailyTitle.test(title) && ms > 0.9 * dayMs * steps) return 'per-row'
  if (/cumul|counter|lifetime|running/i.test(title)) return 'running-total'
  if (haveEnds) return rises > 3 * falls ? undefined : 'per-row'
  if (rises > 3 && 10 * falls <= rises) return 'running-total'
  // A total that is read this seldom would have moved.
  return rises + falls === 0 && ms >= 300_000 * steps && !/total/i.test(title)
    ? 'per-row'
    : undefined
}

export function rowKind(
  table: Table,
  column: Column,
  isPower: boolean,
  habits: Habits,
  haveEnds: boolean,
): RowKind {
  const { source, header } = table
  const choices: RowKind[] = isPower ? ['sampled', 'on-change'] : ['per-row', 'running-total']
  const question = { option: 'rows', choices } as const
  const { rows, live } = source.options
  if (rows && choices.includes(rows)) return rows
  if (rows) source.warnUnused('rows', `This column holds ${isPower ? 'power' : 'energy'}`)
  if (isPower && live) return 'sampled'
  const kind = isPower ? kindOfPower(habits) : kindOfEnergy(habits, column.name, haveEnds)
  const { count, line } = habits.pauses
  if (kind === 'sampled' && count > 0) {
    source.doubt(line, 'the rows seem sampled by a clock, so a long gap is a pause.', question)
  }
  if (kind) return kind
  const problem = isPower
    ? 'a long gap ends here. It is a pause if the rows are sampled, and steady power if they are logged on change.'
    : `${shown(column.name)} could hold each row's energy, or a running total.`
  throw source.refusal(isPower ? line : header.number, problem, question)
}
