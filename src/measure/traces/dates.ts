/** Dates and times of day, as recorders print them and spreadsheets save them again. */

import type { Legend } from '../readings/reading.js'
import { DamagedRow, shown } from './source.js'

export interface Stamp {
  readonly time: number
  readonly clock: Legend['clock']
  /** The last unit that it states: 1, 1,000 or 60,000 ms. */
  readonly unitMs: number
}

const dayMs = 86_400_000

const day = String.raw`(\d{1,4}[-/.] *\d{1,2}[-/.] *\d{1,4})\.?[ T,_]+`
const clock = String.raw`(\d\d?): *(\d\d?)(?:: *(\d\d?)(?:[.,:] *(\d{1,9}))?)?`
const suffix = String.raw` *(?:([ap])\.?m\.?)? *(?:(z|utc|gmt)? *(?:([+-])(\d\d):?(\d\d)?)?)`
const stampPattern = new RegExp(`^(?:${day})?${clock}${suffix}$`, 'i')

/** Row after row has the same day, so it is worked out once. */
let latestDay = { text: '', midnight: 0 }

/**
 * A date with a time, or a time of day alone. Some recorders print milliseconds without their
 * leading zeros, so that `4.89` is 4.089 s: `unpadded` says so.
 */
export function readStamp(cell: string, line: number, unpadded = false): Stamp {
  const text = cell.trim()
  const parts = text.length < 60 ? stampPattern.exec(text) : null
  if (!parts) throw damage(text, line, 'is not a date with a time')
  const { 1: date, 2: hour, 3: minute, 4: second, 5: fraction, 6: half, 7: utc, 8: sign } = parts
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  const [minutes, seconds] = [Number(minute), Number(second ?? 0)]
  if (hours > 23 || minutes > 59 || seconds > 60) throw damage(text, line, 'is not a date')
  const digits = fraction?.length ?? 0
  const ms =
    Number(fraction ?? 0) * (digits === 3 || (unpadded && digits < 3) ? 1 : 10 ** (3 - digits))
  const sinceMidnight = ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms
  const unitMs = fraction ? 1 : second ? 1000 : 60_000
  if (!date) return { time: sinceMidnight, clock: 'time-of-day', unitMs }

  if (date !== latestDay.text) latestDay = { text: date, midnight: midnightOf(date, text, line) }
  const zoneMs = sign ? zoneOffsetMs(sign, parts[9], parts[10]) : 0
  const time = latestDay.midnight + sinceMidnight - zoneMs
  return { time, clock: utc || sign ? 'utc' : 'local', unitMs }
}

function damage(text: string, line: number, problem: string): DamagedRow {
  const advice = 'Save dates as YYYY-MM-DD HH:MM:SS.'
  return new DamagedRow(line, `the date ${shown(text)} ${problem}. ${advice}`)
}

function midnightOf(date: string, text: string, line: number): number {
  const [a = 0, b = 0, c = 0] = date.split(/\D+/).map(Number)
  let [year, month, day] = [a, b, c]
  if (!/^\d{4}/.test(date)) {
    const dayFirst = date.includes('.') || a > 12 || a === b
    if (!dayFirst && b <= 12) throw damage(text, line, 'could have its day or its month first')
    ;[year, month, day] = dayFirst ? [c, b, a] : [c, a, b]
  }
  if (month < 1 || month > 12 || day < 1 || day > 31) throw damage(text, line, 'is not a date')
  return Date.UTC(year < 100 ? 2000 + year : year, month - 1, day)
}

export function zoneOffsetMs(sign: string | undefined, hours?: string, minutes = '0'): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
}

/** A time of day, on the day that puts it nearest to `near`. */
export function nearestDay(timeOfDay: number, near: number): number {
  return timeOfDay + dayMs * Math.round((near - timeOfDay) / dayMs)
}

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']

/** The first date like `Apr 25 16:00:52 2024` in the text, read as UTC. NaN if there is none. */
export function ctimeIn(text: string): number {
  const match = /\b([a-z]{3}) +(\d{1,2}) (\d\d):(\d\d):(\d\d) (\d{4})/i.exec(text)
  const month = months.indexOf(match?.[1]?.toLowerCase() ?? '')
  if (!match || month < 0) return Number.NaN
  const [date, hour, minute, second, year] = match.slice(2).map(Number)
  return Date.UTC(year as number, month, date, hour, minute, second)
}
