/** Dates and times of day, as recorders print them and spreadsheets save them again. */

import type { Legend } from '../readings/reading.js'
import { DamagedRow, shown } from './source.js'
import type { TraceOptions } from './trace.js'

export type DateOrder = NonNullable<TraceOptions['dateOrder']>

export interface Stamp {
  readonly time: number
  readonly clock: Legend['clock']
  /** The last unit that it states: a millisecond, a second, a minute or a day, in ms. */
  readonly unitMs: number
}

export const dayMs = 86_400_000

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']

const part = String.raw`(?:\d{1,4}|[a-z]{3,9})`
const day = String.raw`(?:[a-z]{3,9},? )??(\d{8}|${part}[-/. ]+${part}[-/., ]+\d{1,4})\.?`
const clock = String.raw`(\d{1,3}): *(\d\d?)(?:: *(\d\d?)(?:[.,:] *(\d{1,9}))?)?`
const suffix = String.raw`\s*(?:([ap])\.?m\.?)? *(?:(z|utc|gmt)? *(?:([+-])(\d\d):?(\d\d)?)?)`
const stampPattern = new RegExp(`^(?:${day}(?:[ T,_@-]+|$))?(?:${clock}${suffix})?$`, 'i')

export interface StampStyle {
  /** For dates that do not begin with a year of four digits or a month's name. */
  readonly order?: DateOrder
  /** Some recorders print milliseconds without their leading zeros, so that `4.89` is 4.089 s. */
  readonly unpadded?: boolean
}

/** Returns what reads a date with a time, or either alone. */
export function stampReader({ order, unpadded }: StampStyle = {}) {
  // Row after row has the same day, so it is worked out once.
  let latest = { date: '', midnight: 0 }
  return (cell: string, line: number): Stamp => {
    const text = cell.trim()
    const parts = text && text.length < 60 ? stampPattern.exec(text) : null
    if (!parts) throw damage(text, line, 'is not a date with a time')
    const { 1: date, 2: hour = 0, 3: minute = 0, 4: second, 5: fraction = '', 6: half } = parts
    const { 7: utc, 8: sign } = parts
    const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour
    const [minutes, seconds] = [+minute, +(second ?? 0)]
    if (date && date !== latest.date) latest = { date, midnight: midnightOf(date, order) }
    const midnight = date ? latest.midnight : 0
    // With no date, the hours may count from the start. A day may end at 24:00.
    const isPastDay = date && hours * 3600 + minutes * 60 + seconds > 86_400
    if (isPastDay || minutes > 59 || seconds > 60 || Number.isNaN(midnight)) {
      throw damage(text, line, 'is not a date')
    }
    const digits = fraction.length
    const ms = +fraction * (digits === 3 || (unpadded && digits < 3) ? 1 : 10 ** (3 - digits))
    const zoneMs = date && sign ? zoneOffsetMs(sign, parts[9], parts[10]) : 0
    return {
      time: midnight + ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms - zoneMs,
      clock: date ? (utc || sign ? 'utc' : 'local') : 'time-of-day',
      unitMs: fraction ? 1 : second ? 1000 : parts[2] ? 60_000 : dayMs,
    }
  }
}

function damage(text: string, line: number, problem: string): DamagedRow {
  const advice = 'Save dates as YYYY-MM-DD HH:MM:SS.'
  return new DamagedRow(line, `the date ${shown(text)} ${problem}. ${advice}`)
}

/** NaN for a day that no calendar has. */
function midnightOf(date: string, order: DateOrder = 'day-first'): number {
  const parts = date.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3').split(/\W+/)
  const [a = 0, b = 0, c = 0] = parts.map(
    (part) => Number(part) || months.indexOf(part.slice(0, 3).toLowerCase()) + 1,
  )
  const isYearFirst = (order === 'year-first' ? /^\d/ : /^\d{4}/).test(date)
  const isDayFirst = /[a-z]/i.test(date) ? /^\d/.test(date) : order === 'day-first'
  const [year, month, day] = isYearFirst ? [a, b, c] : isDayFirst ? [c, b, a] : [c, a, b]
  if (month < 1 || month > 12 || day < 1 || day > 31) return Number.NaN
  return Date.UTC(year < 100 ? 2000 + year : year, month - 1, day)
}

export function zoneOffsetMs(sign: string | undefined, hours?: string, minutes = '0'): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
}

/** A time of day, on the day that puts it nearest to `near`. */
export function nearestDay(timeOfDay: number, near: number): number {
  return timeOfDay + dayMs * Math.round((near - timeOfDay) / dayMs)
}

/** The first date like `Apr 25 16:00:52 2024` in the text, read as UTC. NaN if there is none. */
export function ctimeIn(text: string): number {
  const match = /\b([a-z]{3}) +(\d{1,2}) (\d\d):(\d\d):(\d\d) (\d{4})/i.exec(text)
  const month = months.indexOf(match?.[1]?.toLowerCase() ?? '')
  if (!match || month < 0) return Number.NaN
  const [date, hour, minute, second, year] = match.slice(2).map(Number)
  return Date.UTC(year as number, month, date, hour, minute, second)
}
