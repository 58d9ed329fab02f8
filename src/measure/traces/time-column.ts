/** Decides once what a table's times mean: their unit, what they count from, and a date's order. */

import { lowMedian } from '../readings/neighbours.js'
import { type DateOrder, dayMs, nearestDay, type Stamp, stampReader } from './dates.js'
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

/** NaN for text that is no date in this order. */
const timeOfDate = (text: string, order: DateOrder = 'day-first') =>
  unlessDamaged(() => stampReader({ order })(text, 0).time) ?? Number.NaN

/**
 * Which of these orders the dates have. A part that is too large tells, and so does a midnight,
 * which in a wrong order lasts a month or a year.
 */
function orderAmong(orders: DateOrder[], table: Table, textOf: (row: Row) => string): DateOrder {
  const { source } = table
  let left = orders
  const keep = (test: (order: DateOrder) => boolean) => {
    if (left.some(test)) left = left.filter(test)
  }
  let before = source.options.live ? new Date().toJSON() : ''
  /** A row for each date. */
  const dated: Row[] = []
  table.survey((row) => {
    const [text, earlier] = [textOf(row), before]
    before = text
    if (text.slice(0, 10) === earlier.slice(0, 10)) return false
    const days = (order: DateOrder) =>
      Math.abs(timeOfDate(text, order) - timeOfDate(earlier, order)) / dayMs
    keep((order) => timeOfDate(text, order) > 0)
    keep((order) => days(order) < 1)
    // Yearly rows may end with their year, so a step of one year counts only against the year first.
    if (left.includes('year-first')) keep((o) => days(o) < (o === 'year-first' ? 360 : 370))
    if (timeOfDate(text, left[0]) > 0) dated.push(row)
    return left.length === 1
  })
  const [likeliest = 'day-first'] = left
  const lead = (row: Row, order: DateOrder) =>
    timeOfDate(textOf(row), order) - timeOfDate(textOf(row), likeliest)
  // Most dates with a short year could begin with it. That is asked only if it changes a duration.
  const differs = (row: Row, order: DateOrder) =>
    Math.abs(lead(row, order) - (order === 'year-first' ? lead(dated[0] as Row, order) : 0)) > 0
  const open = dated.find((row) => left.some((order) => differs(row, order)))
  if (!open) return likeliest
  const parts = left.map((order) => `its ${order.replace('-first', '')}`).join(' or ')
  const problem = `the date ${shown(textOf(open).trim())} could have ${parts} first.`
  throw source.refusal(open.line, problem, { option: 'dateOrder', choices: left })
}

/** What parts a packed date such as `2603171005` or `2026031710`, by the unit that it ends with. */
const tenDigits = {
  min: (cell: string) => cell.replace(/^\s*(\d{6})(\d\d)(\d\d)\s*$/, '20$1 $2:$3'),
  h: (cell: string) => cell.replace(/^\s*(20\d{6})(\d\d)\s*$/, '$1 $2:00'),
}

/** What parts this column's dates, if they are packed. Ten digits may be Unix seconds instead. */
function unpacker(table: Table, column: Column): ((cell: string) => string) | undefined {
  const { source, header } = table
  const sample = table.sampleOf(column)
  if (timeUnitIn(column.name) || sample.length === 0) return undefined
  if (sample.every((cell) => packedDate.test(cell))) {
    return (cell) => cell.replace(packedDate, '$1 $2:$3:$4').replace(/:$/, '')
  }
  const hasTen = (cell: string) => /^\s*\d{10}\s*$/.test(cell)
  if (!most(sample, hasTen) || /unix|epoch/i.test(column.name)) return undefined
  const cells = table
    .firstRows(1000)
    .map((row) => row.cells[column.index] ?? '')
    .filter(hasTen)
  /** How many different steps the rows take. A wrong reading adds one at each carry. */
  const paces = (times: number[]) =>
    new Set(times.slice(1).map((time, i) => time - (times[i] as number))).size
  const { timeUnit } = source.options
  const fits = namesOf(tenDigits).filter((unit) => {
    const timeIn = (cell: string) => timeOfDate(tenDigits[unit](cell))
    const dates = cells.filter((cell) => timeIn(cell) > 0)
    if (dates.length < 0.95 * cells.length) return false
    if (timeUnit) return unit === timeUnit
    // As Unix seconds, dates from 2020 on would lie after 2033. Earlier ones must show a carry.
    return Number(dates[0]) >= 2e9 || paces(dates.map(timeIn)) < paces(dates.map(Number))
  })
  if (fits.length < 2) return fits[0] && tenDigits[fits[0]]
  const problem = `a date such as ${shown(cells[0] as string)} could end with minutes or with hours.`
  throw source.refusal(header.number, problem, { option: 'timeUnit', choices: fits })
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
  const unpack = usual ? undefined : unpacker(table, column)
  if (!unpack && !most(sample, (cell) => !isCount(cell))) return countedTimes(table, column, usual)
  const day = most(sample, (cell) => /^\s*\d+:/.test(cell)) ? date : undefined
  const lacksHours = !day && isStopwatch(table, column)
  function textOf({ cells }: Row): string {
    const cell = cells[column.index] ?? ''
    if (unpack) return unpack(cell)
    if (lacksHours) return withHours(cell)
    return day ? `${cells[day.index]} ${cell}` : cell
  }
  const areLike = (start: RegExp) => most(table.sample, (row) => start.test(textOf(row)))
  // Nobody who puts the month first parts a date with points.
  const orders: DateOrder[] = ['day-first']
  if (areLike(/^\D*\d\d?[-/] *\d\d?[-/]/)) orders.push('month-first')
  if (areLike(/^\D*\d\d[-/.]\w+[-/.]\d\d?(?!\d)/)) orders.push('year-first')
  const order =
    table.source.options.dateOrder ?? (orders[1] ? orderAmong(orders, table, textOf) : 'day-first')
  const read = stampReader({ order, unpadded })
  const stamps = table.sample.flatMap((row) => unlessDamaged(() => read(textOf(row), 0)) ?? [])
  const kind = stamps.find((stamp) => most(stamps, ({ clock }) => clock === stamp.clock))?.clock
  const isUtc = kind === 'local' && /utc|gmt/i.test(`${column.name} ${day?.name}`)
  const clock = isUtc ? 'utc' : (kind ?? 'local')
  const orderWords = orders[1] ? `, ${order.replace('-', ' ')}` : ''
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
        : `${clock === 'utc' ? 'UTC' : 'local'} dates${orderWords}`,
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
