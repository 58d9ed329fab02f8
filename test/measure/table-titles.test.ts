/** Tables whose titles or times could be taken for something else. */

import { expect, test } from 'vitest'
import { readTrace } from '../../src/entries/measure.js'
import { expectWithin, withCode } from './support.js'

const table = (header, row, count = 61) =>
  `${header}\n${Array.from({ length: count }, (_, i) => row(i)).join('\n')}\n`
const start = Date.UTC(2026, 2, 17, 10)
const date = (seconds) => new Date(start + seconds * 1000).toJSON().slice(0, 19)
const twoParts = (count) => `${Math.floor(count / 60)}:${String(count % 60).padStart(2, '0')}`

test.each([
  ['Time (US/Eastern),Power (W)', (i) => `${start / 1000 + i},10`, 1],
  ['CPU time (s),Elapsed (s),Power (W)', (i) => `${i / 2},${i},10`, 1],
  ['Date,Time remaining (min),Power (W)', (i) => `${date(i)},${100 + i},10`, 1],
  ['Interval time,Power (W)', (i) => `${date(i)},10`, 1],
  ['Time (min:sec),Power (W)', (i) => `${twoParts(i * 100)},10`, 100],
  ['Time,Power (W)', (i) => `${twoParts(600 + i)},10`, 60],
  ['Time,Power (W)', (i) => `${twoParts(i * 24)},10`, 24 * 60],
  ['Elapsed,Power (W)', (i) => `${i * 2}:00:00,10`, 7200],
  ['Elapsed,Power (W)', (i) => `${i * 25}:00:00,10`, 90_000, 31],
  ['timestamp,Power (W)', (i) => `${date(i * 7).replace(/\D/g, '')},10`, 7],
  ['timestamp,Power (W)', (i) => `${date(i * 420).replace(/\D|00$/g, '')},10`, 420],
  ['Time (s),Power,TDP (W)', (i) => `${i},10 W,65`, 1],
  ['Time (s),Value,Unit', (i) => `${i},${i < 30 ? '10,W' : '10000,mW'}`, 1],
])('reads %s', (header, row, stepSeconds, rows = 61) => {
  const trace = readTrace(table(header, row, rows))
  expectWithin(trace.joules, 10 * (rows - 1) * stepSeconds, 1e-9)
  expect(trace.warnings).toEqual([])
})

test.each([
  ['Time,Power (W)', (i) => `${twoParts(i)},10`, { timeUnit: 's' }, 600],
  ['Elapsed,Power (W)', (i) => `${twoParts(600 + i)},10`, { timeUnit: 'min' }, 36_000],
  ['Time,Power (W)', (i) => `${twoParts(1500 + i)}.0,10`, { timeUnit: 's' }, 600],
  ['Time (10 ms),Power (W)', (i) => `${i * 10},10`, { timeUnit: 'ms' }, 6],
  ['Time (s),Power (0.1 W)', (i) => `${i},10`, { unit: 'W' }, 600],
  ['Time (s),Power,Rated (W)', (i) => `${i},10,65`, { unit: 'W' }, 600],
  ['Time (s),power.limit [W]', (i) => `${i},10`, { column: 2 }, 600],
])('asks about %s', (header, row, options, joules) => {
  const question = expect.objectContaining({ option: Object.keys(options)[0] })
  expect(() => readTrace(table(header, row))).toThrow(expect.objectContaining({ question }))
  expectWithin(readTrace(table(header, row), options).joules, joules, 1e-9)
})

test('the time between rows is not their time', () => {
  const text = table('Time delta (ms),Power (W)', (i) => `${1000 + (i % 2)},10`)
  expect(() => readTrace(text)).toThrow(withCode('bad-trace', /when each row was taken/))
})

test('a zero needs no unit where the other cells have one', () => {
  const text = table('Time (s),Power', (i) => `${i},${i === 0 ? '0' : '500 mW'}`)
  expectWithin(readTrace(text).joules, 29.5, 1e-9)
})

test("a week of days' energies is added, even if each is higher than the last", () => {
  const text = table('Date,Daily energy (Wh)', (i) => `2026-03-1${i},${10 + i}`, 7)
  expectWithin(readTrace(text).joules, 91 * 3600, 1e-9)
})

/** The digits of a date, from the century's to the second's. */
const digits = (seconds, from, to, yearsAgo = 0) =>
  date(seconds)
    .replace('2026', `${2026 - yearsAgo}`)
    .replace(/\D/g, '')
    .slice(from, to)
const short = (seconds, order, mark = '/') => {
  const [y, m, d, clock] = date(seconds).slice(2).split(/[-T]/)
  return `${[...order].map((part) => ({ y, m, d })[part]).join(mark)} ${clock}`
}

test.each([
  ['YYMMDDhhmm within an hour', (s) => digits(s, 2, 12, 2), 60, 30],
  ['YYMMDDhhmm', (s) => digits(s, 2, 12), 900, 200],
  ['YYMMDDhhmm of 2017', (s) => digits(s, 2, 12, 9), 60, 200],
  ['YYYYMMDDhh', (s) => digits(s, 0, 10), 3600, 10],
  ['YYYYMMDDhh past a month', (s) => digits(s, 0, 10), 3600, 500],
  ['Unix seconds that could be dates', (s) => 1_703_171_000 + s, 1, 30],
  ['Unix seconds that begin like dates', (s) => 1_801_101_000 + s, 1, 200],
  ['Unix seconds by the hundred', (s) => 1_703_170_000 + s, 100, 20],
  ['YY/MM/DD', (s) => short(s, 'ymd'), 3600, 61],
  ['YY.MM.DD', (s) => short(s, 'ymd', '.'), 3600, 61],
  ['YY-MM-DD, daily', (s) => short(s, 'ymd', '-'), 86_400, 20],
  ['DD/MM/YY', (s) => short(s, 'dmy'), 3600, 61],
  ['DD/MM/YY within a day', (s) => short(s, 'dmy'), 60, 61],
  ['DD/MM/YY, daily', (s) => short(s, 'dmy'), 86_400, 5],
  ['MM/DD/YY', (s) => short(s, 'mdy'), 3600, 61],
])('reads times as %s', (_, write, step, rows) => {
  const trace = readTrace(table('Time,Power (W)', (i) => `${write(i * step)},10`, rows))
  expectWithin(trace.joules, 10 * (rows - 1) * step, 1e-9)
  expect(trace.warnings).toEqual([])
})

test.each([
  ['Time,W\n2012031710,1\n2012031711,1\n', { timeUnit: 'h' }, 3600],
  ['Time,W\n2012031710,1\n2012031711,1\n', { timeUnit: 'min' }, 60],
  ['Date,W\n26/03/17,1\n26/03/18,1\n', { dateOrder: 'year-first' }, 86_400],
  ['Date,W\n26/03/17,1\n26/03/18,1\n', { dateOrder: 'day-first' }, 365 * 86_400],
  ['Time (s);W\n0;1.250\n4;1.250\n', { decimalMark: 'point' }, 5],
  ['Time (s);W\n0;1.250\n4;1.250\n', { decimalMark: 'comma' }, 5000],
  ['Time (s)\tW\n0\t999\n1\t1.001\n2\t0\n', { decimalMark: 'comma' }, 2000],
  ['Start (s),End (s),J\n0,1,5\n1,2,6\n2,3,7\n', { rows: 'per-row' }, 18],
  [
    `,result,table,_start,_stop,_time,_value,_field\n${[0, 5].map((s) => `,_result,0,${date(0)}Z,${date(9)}Z,${date(s)}Z,2,power\n`).join('')}`,
    { unit: 'W' },
    10,
  ],
])('asks of %j', (text, options, joules) => {
  const [[option, choice]] = Object.entries(options)
  const question = { option, choices: expect.arrayContaining([choice]) }
  expect(() => readTrace(text)).toThrow(expect.objectContaining({ question }))
  expectWithin(readTrace(text, options).joules, joules, 1e-9)
})

// Hourly rows from 10:00 span 60 hours and two midnights. `hours` counts from the first day's start.
test.each([
  ['that is whole at midnight', 'Today kWh', 0, (hours) => hours % 24 || 24, 60, 60],
  ['that is zero at midnight', 'Today kWh', 0, (hours) => hours % 24, 58, 58],
  ['under any title', 'kWh', 0, (hours) => hours % 24, 58, 58],
  ['that is read at half past', 'kWh', 0.5, (hours) => hours % 24, 59, 59],
  ['that is idle until six', 'kWh', 0, (hours) => Math.max((hours % 24) - 6, 0), 13 + 17 + 16, 58],
  ['with a misread zero', 'kWh', 0, (hours) => (hours === 40 ? 0 : hours % 24 || 24), 60, 60],
])("a day's total %s keeps what its rows hold", (_, title, late, total, kWh, hours) => {
  const row = (i) => `${date((i + late) * 3600)},${total(10 + i + late)}`
  const { joules, seconds, warnings } = readTrace(table(`Time,${title}`, row))
  expectWithin(joules, kWh * 36e5, 1e-9)
  expect(seconds).toBe(hours * 3600)
  if (hours < 60) expect(warnings).toEqual([expect.stringMatching(/reset at midnight/)])
})

test("today's total is a running one, however seldom it is read", () => {
  const row = (i) => `${date((14 + 6 * i) * 3600)},${(6 * i) % 24 || 24}`
  expectWithin(readTrace(table('Time,Today kWh', row, 13)).joules, 72 * 36e5, 1e-9)
})

test.each([
  ['_time,Power (W)', (i) => `${date(i)}Z,10`, 600],
  ['Time (s),Power (nW)', (i) => `${i},5000`, 3e-4],
  ['Time (s),Energy (W·h)', (i) => `${i},${i}`, 60 * 3600],
  ['Time (h),Energy (kW h)', (i) => `${i},${i}`, 60 * 36e5],
  ['Time (h),Energy', (i) => `${i},${i} kW·h`, 60 * 36e5],
  ['Start,End,Power (W)', (i) => `${date(i * 60)},${date(i * 60 + 60)},10`, 61 * 600],
  ['Start,End,Power (W)', (i) => `${date(i * 60)},${date(i * 60 + 20)},10`, 61 * 200],
  ['Start,End,Energy (J)', (i) => `${date(i)},${date(i + 1)},10`, 610],
  [
    'Date,Start,End,W',
    (i) => `${date(i * 3600).replace('T', ',')},${date(i * 3600 + 3600).slice(11)},1`,
    61 * 3600,
  ],
])('knows %s', (header, row, joules) => {
  expectWithin(readTrace(table(header, row)).joules, joules, 1e-9)
})
