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
