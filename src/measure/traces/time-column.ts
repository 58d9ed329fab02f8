/** Decides once what a table's times mean: their unit, what they count from, and a date's order. */

import { lowMedian } from '../readings/neighbours.js'
import { dayMs, nearestDay, type Stamp, stampReader } from './dates.js'
import { DamagedRow, shown, unlessDamaged } from './source.js'
import type { Column, Row, Table } from './table.js'
import {
  factorProblem,
  hasFactor,
  namesOf,
  partsOf,
  type TimeUnit,
  timeUnitIn,
  timeUnits,
} from './units.js'

export interface TimeColumn extends Omit<Stamp, 'time'> {
  /** In words, such as `ms from the start`. */
  readonly meaning: string
  /** In ms on `clock`, or throws a damaged row. Ask in the rows' order, which tells the day. */
  timeOf(row: Row): number
}

/** A count is a date if it falls between these, in 2001 and 2049. */
const isRecent = (ms: number) => ms >= 1e12 && ms < 2.5e12
/** Spreadsheets count days from the end of 1899. */
const spreadsheetEpochMs = -25_569 * dayMs

/** Such as `2026-02-17` or `17.2.2026`, but not `1.234.567`. */
const isDay = /\d-\d+-\d|\d\.\d\d?\.\d/

/** Such as `12:30` or `12:30.5`. */
const twoParts = /^\s*(\d+)(:\d\d(?:[.,]\d+)?)\s*$/
/** A date and a time with nothing between their parts, such as `20260217093000`. */
const packedDate = /^\s*(20\d\d(?:0[1-9]|1[0-2])[0-3]\d)([0-2]\d)([0-5]\d)([0-5]\d)?\s*$/

const most = <Item>(items: readonly Item[], test: (item: Item) => boolean) =>
  items.filter(test).length * 2 > items.length

/** The unit in which these counts are recent dates, at a pace that a logger might keep. */
function unitOfDates(counts: readonly number[]): TimeUnit | undefined {
  // Day numbers could be seconds since midnight, but that each of them falls on a whole second.
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 0.01
  const isDayNumber = (days: number) =>
    isRecent(days * dayMs + spreadsheetEpochMs) && isWhole(days * 86_400) && !isWhole(days * 1000)
  if (most(counts, isDayNumber)) return 'days'
  const step = lowMedian(counts.slice(1).map((count, i) => count - (counts[i] as number))) || 0
  // Microseconds of uptime pass through the range of Unix seconds too, but in far larger steps.
  const isPace = (ms: number) => ms < 950_000 || ms === 1_800_000 || ms === 3_600_000
  return (['s', 'ms', 'us', 'ns'] as const).find(
    (unit) =>
      isPace(step * timeUnits[unit]) && most(counts, (count) => isRecent(count * timeUnits[unit])),
  )
}

/** A column of plain numbers. `usual` is the unit in which a tool writes it. */
export function countedTimes(table: Table, column: Column, usual?: TimeUnit): TimeColumn {
  const { source, header } = table
  const { name } = column
  const sample = table.sampleOf(column).map(partsOf)
  const counts = sample.flatMap(
    ([figure]) => unlessDamaged(() => table.number(figure, header.number, column)) ?? [],
  )
  const inCells = timeUnitIn(sample[0]?.[1] ?? '')
  const stated = inCells ?? (usual || hasFactor(name) ? undefined : timeUnitIn(name))
  const unit = source.statedOr('timeUnit', stated) ?? unitOfDates(counts) ?? usual
  if (!unit) {
    const problem = hasFactor(name)
      ? `${shown(name)} ${factorProblem}`
      : `${shown(name)} does not state its unit. It could count from the start, or hold a spreadsheet's day numbers.`
    throw source.refusal(header.number, problem, {
      option: 'timeUnit',
      choices: namesOf(timeUnits),
    })
  }
  const scale = timeUnits[unit]
  const middle = lowMedian(counts) * scale
  const epoch = unit === 'days' && isRecent(middle + spreadsheetEpochMs) ? spreadsheetEpochMs : 0
  const isUnix = !epoch && middle >= 1e12
  return {
    clock: epoch ? 'local' : isUnix ? 'utc' : 'elapsed',
    unitMs: epoch ? 1000 : isUnix && counts.every(Number.isInteger) ? Math.max(scale, 1) : 1,
    meaning: epoch ? "a spreadsheet's day numbers" : `${unit} from ${isUnix ? 1970 : 'the start'}`,
    timeOf({ cells, line }) {
      const cell = cells[column.index] ?? ''
      const [figure, spelt] = inCells ? partsOf(cell) : [cell]
      const count = table.number(figure, line, column)
      if (Number.isNaN(count)) throw new DamagedRow(line, `there is no value under ${name}.`)
      if (count > 1e9 && /e/i.test(figure) && figure.replace(/e.*|\D/gi, '').length < 12) {
        const problem = `a spreadsheet has rounded the time to ${shown(cell)}. Use the file as it was recorded.`
        throw new DamagedRow(line, problem)
      }
      const time = count * (spelt ? timeUnits[timeUnitIn(spelt) ?? unit] : scale) + epoch
      // Later times would be too coarse to tell the following rows apart.
      if (Math.abs(time) < 1e13) return epoch ? Math.round(time) : time
      throw new DamagedRow(line, `the time under ${name} is centuries away.`)
    },
  }
}

/**
 * Whether dates that end with their year begin with their day. A part above 12 tells, and so does
 * a midnight, which in the wrong order lasts a month.
 */
function isDayFirst(table: Table, textOf: (row: Row) => string): boolean {
  const { source } = table
  const readers = [true, false].map((dayFirst) => stampReader({ dayFirst }))
  const timesOf = (text: string) =>
    readers.map((read) => unlessDamaged(() => read(text, 0).time) ?? Number.NaN)
  let before = source.options.live ? new Date().toJSON() : ''
  let dayFirst: boolean | undefined
  let open: Row | undefined
  table.survey((row) => {
    const [text, earlier] = [textOf(row), before]
    before = text
    if (text.slice(0, 6) === earlier.slice(0, 6)) return false
    const [times, earlierTimes] = [timesOf(text), timesOf(earlier)]
    const exists = times.map((time) => !Number.isNaN(time))
    const follows = times.map((time, i) => Math.abs(time - (earlierTimes[i] as number)) < dayMs)
    dayFirst = [exists, follows].find(([a, b]) => a !== b)?.[0]
    if (exists[0] && times[0] !== times[1]) open ??= row
    return dayFirst !== undefined
  })
  if (dayFirst !== undefined || !open) return dayFirst ?? true
  const problem = `the date ${shown(textOf(open).trim())} could have its day or its month first.`
  const choices = ['day-first', 'month-first']
  throw source.refusal(open.line, problem, { option: 'dateOrder', choices })
}

/** Whether times such as `12:30`, with no date, are minutes and seconds. */
function isStopwatch(table: Table, column: Column): boolean {
  const { source, header } = table
  const { name, index } = column
  const sample = table.sampleOf(column)
  if (!most(sample, (cell) => twoParts.test(cell))) return false
  if (/\bh(h|rs?|ours?)?:m/i.test(name)) return false
  if (/\bm(m|ins?)?:s/i.test(name)) return true
  const { timeUnit } = source.options
  if (timeUnit === 's' || timeUnit === 'min') return timeUnit === 's'
  const hasFraction = most(sample, (cell) => /[.,]/.test(cell))
  let highest = 0
  table.survey(({ cells }) => {
    highest = Math.max(highest, Number(twoParts.exec(cells[index] ?? '')?.[1] ?? 0))
  })
  // A clock's hours end at 23, or at 24:00, and it seldom starts at 0 unless it logs a whole day.
  const startsAtZero = /^\s*0+:/.test(sample[0] as string)
  const isClock = highest <= 24 && (highest >= 23 || !startsAtZero)
  if (isClock && !hasFraction && !/elapsed|uptime/i.test(name)) return false
  const problem = `a time such as ${shown(sample.at(-1) as string)} could end with minutes or with seconds.`
  throw source.refusal(header.number, problem, { option: 'timeUnit', choices: ['min', 's'] })
}

/** Minutes and seconds, such as `75:30.5`, with the hours before them. */
const withHours = (cell: string): string =>
  cell.replace(twoParts, (_, minutes, rest) => `${Math.floor(minutes / 60)}:${minutes % 60}${rest}`)

export interface TimeCells {
  readonly column: Column
  /** The column of days, where `column` holds only the time of day. */
  readonly date?: Column | undefined
  readonly unpadded?: boolean
  readonly usual?: TimeUnit
}

/** A column of dates, times of day or plain numbers. */
export function timeColumn(table: Table, { column, date, unpadded, usual }: TimeCells): TimeColumn {
  const sample = table.sampleOf(column)
  const isCount = (cell: string) =>
    /^[^:/a-z]*(e[+-]?\d+| ?[a-zµμ]+)?\s*$/i.test(cell) && !isDay.test(cell)
  const isPacked =
    !usual &&
    !timeUnitIn(column.name) &&
    sample.length > 0 &&
    sample.every((cell) => packedDate.test(cell))
  if (!isPacked && !most(sample, (cell) => !isCount(cell)))
    return countedTimes(table, column, usual)
  const day = most(sample, (cell) => /^\s*\d+:/.test(cell)) ? date : undefined
  const lacksHours = !day && isStopwatch(table, column)
  function textOf({ cells }: Row): string {
    const cell = cells[column.index] ?? ''
    if (isPacked) return cell.replace(packedDate, '$1 $2:$3:$4').replace(/:$/, '')
    if (lacksHours) return withHours(cell)
    return day ? `${cells[day.index]} ${cell}` : cell
  }
  // Only those who put the day first part a date with points, so those need no deciding.
  const hasOrder = most(table.sample, (row) => /^\D*\d\d?[-/] *\d\d?[-/]/.test(textOf(row)))
  const { dateOrder } = table.source.options
  const dayFirst = dateOrder ? dateOrder === 'day-first' : !hasOrder || isDayFirst(table, textOf)
  const read = stampReader({ dayFirst, unpadded })
  const stamps = table.sample.flatMap((row) => unlessDamaged(() => read(textOf(row), 0)) ?? [])
  const kind = stamps.find((stamp) => most(stamps, ({ clock }) => clock === stamp.clock))?.clock
  const isUtc = kind === 'local' && /utc|gmt/i.test(`${column.name} ${day?.name}`)
  const clock = isUtc ? 'utc' : (kind ?? 'local')
  const order = hasOrder ? `, ${dayFirst ? 'day' : 'month'} first` : ''
  let latest: number | undefined
  /** By line. Dates are slow to read, and a table that is surveyed has each asked for twice. */
  const known: number[] = []
  const remembers = !usual && !table.source.options.live
  return {
    clock,
    unitMs: Math.min(dayMs, ...stamps.map(({ unitMs }) => unitMs)),
    meaning:
      clock === 'time-of-day'
        ? lacksHours
          ? 'minutes and seconds'
          : 'times of day'
        : `${clock === 'utc' ? 'UTC' : 'local'} dates${order}`,
    timeOf(row) {
      const at = row.line - table.header.number
      if (known[at] !== undefined) return known[at]
      const stamp = read(textOf(row), row.line)
      if (stamp.clock !== (kind ?? stamp.clock)) {
        throw new DamagedRow(row.line, `${shown(textOf(row))} is not written like the other times.`)
      }
      // Hours past 24 count from the start, and so need no day.
      const needsDay = clock === 'time-of-day' && stamp.time <= dayMs
      latest = needsDay ? nearestDay(stamp.time, latest ?? stamp.time) : stamp.time
      if (remembers) known[at] = latest
      return latest
    },
  }
}
