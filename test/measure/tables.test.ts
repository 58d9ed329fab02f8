/** Plain tables, as meters, GPU tools and spreadsheets write them. */

import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readTrace } from '../../src/entries/measure.js'
import { runCli, scratchPath } from '../support/cli.js'
import { IN_CI } from '../support/sweeps.js'
import { expectWithin, withCode } from './support.js'

/** Reads, and gives the true answer to each question. Returns the trace and what was asked. */
function readAnswering(text, answers) {
  const options = {}
  for (;;) {
    try {
      return { trace: readTrace(text, options), asked: Object.keys(options) }
    } catch (error) {
      const { option, choices } = error.question ?? {}
      if (!option || option in options) throw error
      expect(choices, `${error.message}\n${text}`).toContain(answers[option])
      expect(error.message).toContain(`(--${option.replace(/[A-Z]/, '-$&').toLowerCase()})`)
      options[option] = answers[option]
    }
  }
}

const fault = (name) => readFileSync(new URL(`faults/tables/${name}`, import.meta.url))

test.each(Object.entries(JSON.parse(fault('expected.json'))))('%s', (name, totals) => {
  const { trace, asked } = readAnswering(fault(name), { device: 'CPU Package' })
  expect(asked).toEqual(name === 'row-per-reading.csv' ? ['device'] : [])
  for (const key of ['seconds', 'joules', 'meanWatts'].filter((key) => key in totals)) {
    expectWithin(trace[key], totals[key], 1e-6)
  }
  expect(trace.warnings).toEqual([])
})

describe('a known load, written in any way,', () => {
  const iso = (ms) => new Date(ms).toJSON()
  const dated = (order) => (ms) => {
    const [year, month, day, clock] = iso(ms).split(/[-TZ]/)
    return `${order === 'day-first' ? `${+day}/${+month}` : `${+month}/${+day}`}/${year} ${clock}`
  }
  const perMs = { s: 1e-3, ms: 1, us: 1e3, ns: 1e6 }
  const counts = Object.entries(perMs).flatMap(([timeUnit, scale]) =>
    [`Time (${timeUnit})`, `time_${timeUnit}`, 'Time'].flatMap((title) =>
      // From zero, from some minutes of uptime, and from 1970.
      [0, 3_000_000, undefined].map((from) => ({
        title,
        write: (ms, start) => ((from === undefined ? ms : ms - start + from) * scale).toFixed(0),
        answers: title === 'Time' && from !== undefined ? { timeUnit } : {},
      })),
    ),
  )
  const dates = [
    { title: 'Timestamp', write: iso },
    { title: 'Time', write: (ms) => iso(ms).slice(11, 23) },
    { title: 'Date', write: (ms) => `"${new Date(ms).toUTCString()}"` },
    { title: 'Time', write: (ms) => (ms / 86_400_000 + 25_569).toFixed(10) },
    ...['day-first', 'month-first'].map((dateOrder) => ({
      title: 'Date/Time',
      write: dated(dateOrder),
      answers: { dateOrder },
    })),
  ]
  const powers = [
    { title: 'Power (W)', write: (watts) => watts },
    { title: 'power_mw', write: (watts) => watts * 1000 },
    { title: 'Load [kW]', write: (watts) => (watts / 1e3).toFixed(4) },
    { title: 'Power (MW)', write: (watts) => (watts / 1e6).toFixed(6) },
    { title: 'Power', write: (watts) => (watts < 1000 ? `${watts} W` : `${watts / 1000} kW`) },
    { title: 'Power', write: (watts) => watts * 1000, answers: { unit: 'mW' } },
  ]
  const devices = [
    { names: [''] },
    { names: [''] },
    { title: 'index', names: ['0', '1', '2'] },
    { title: 'Sensor', names: ['desk', 'rack'], answers: { device: 'all' } },
    { names: ['', ''], answers: { device: 'all' } },
  ]
  const scenes = fc.record({
    time: fc.oneof(fc.constantFrom(...counts), fc.constantFrom(...dates)),
    power: fc.constantFrom(...powers),
    device: fc.constantFrom(...devices),
    // Within one day whose order is open, and up to the midnights of 31 January and 2 March.
    start: fc.constantFrom(
      Date.UTC(2026, 2, 2, 9),
      Date.UTC(2026, 0, 31, 23, 59, 50),
      Date.UTC(2026, 2, 2, 23, 59, 50),
    ),
    levels: fc.array(fc.tuple(fc.integer({ min: 1, max: 2500 }), fc.constantFrom(1, 1, 1, 2, 40)), {
      minLength: 20,
      maxLength: 40,
    }),
    logged: fc.constantFrom('sampled', 'sampled, with a pause', 'on-change'),
    delimiter: fc.constantFrom(',', ', ', ';', '\t'),
  })

  test('gives its total, at once or after the questions that its file leaves open', () => {
    const property = fc.property(scenes, (scene) => {
      const { time, power, device, start, levels, logged, delimiter } = scene
      // Successive levels differ, so that a log of changes has a row for each.
      const seconds = levels.flatMap(([watts, length], i) =>
        Array(length).fill(2 * watts + (i % 2)),
      )
      const pauseAt = logged.endsWith('pause') ? 12 : Number.POSITIVE_INFINITY
      const lineOf = (when, name, watts) => [when, ...(device.title ? [name] : []), watts]
      const rows = [...seconds, 0].flatMap((watts, i) => {
        if (logged === 'on-change' && watts === seconds[i - 1]) return []
        const when = time.write(start + (i < pauseAt ? i : i + 600) * 1000, start)
        return device.names.map((name, n) => lineOf(when, name, power.write(watts + 6000 * n)))
      })
      const lines = [lineOf(time.title, device.title, power.title), ...rows]
      const text = lines.map((cells) => `${cells.join(delimiter)}\n`).join('')

      const answers = { ...time.answers, ...power.answers, ...device.answers }
      Object.assign(answers, { rows: logged.split(',')[0], decimalMark: 'point' })
      const { trace, asked } = readAnswering(text, answers)
      const counted = seconds.filter((_, i) => i !== pauseAt - 1)
      const joules = counted
        .flatMap((watts) => device.names.map((_, n) => watts + 6000 * n))
        .reduce((total, watts) => total + watts)
      // Where the likelier reading was taken, a warning offers the option.
      const settled = trace.question ? readTrace(text, answers) : trace
      expect(settled, text).toMatchObject({
        seconds: expect.closeTo(counted.length, 2),
        joules: expect.closeTo(joules, 0),
      })
      if (logged === 'sampled') expect([...asked, trace.question?.option]).not.toContain('rows')
    })
    fc.assert(property, {
      seed: 1,
      numRuns: IN_CI ? 1000 : 120,
      endOnFailure: true,
      includeErrorInReport: true,
    })
  })
})

const table = (header, count, rowAt) =>
  `${[header, ...Array.from({ length: count }, (_, i) => rowAt(i))].join('\n')}\n`
const hwinfoRows = (i) => [`9:00:0${2 * i}.350`, 10 + i, '17.2.2026']

test.each([
  ['a midnight after 1/31', 'Time,W\n1/31/2025 23:59:59,4\n2/1/2025 0:00:01,4\n', 8, 2],
  ['a midnight before 13/1', 'Time,W\n12/1/2025 23:59:59,4\n13/1/2025 0:00:01,4\n', 8, 2],
  ["MATLAB's dates", 'Time,W\n31-Jan-2025 23:59:59,4\n01-Feb-2025 00:00:01,4\n', 8, 2],
  ['American words', 'Time,W\n"Jan 31, 2025 11:59:59 PM",4\n"Feb 1, 2025 12:00:01 AM",4\n', 8, 2],
  ['minutes and seconds', 'Time [mm:ss],W\n00:59,4\n01:01,4\n', 8, 2],
  ['a row of units', 'Time,Power\n(ms),(mW)\n0,500\n2000,500\n', 1, 2],
  ['a last row with no line end', 'Time (s),W\n0,10.5\n2,9.5', 21, 2],
  [
    'nvidia-smi dmon',
    '#Date     Time   gpu  pwr\n#YYYYMMDD HH:MM:SS Idx W\n 20260217 09:00:00 0 4\n 20260217 09:00:02 0 4\n',
    8,
    2,
  ],
  [
    'times of day over two days',
    table('Time,Name,W', 49, (i) => `${i % 24}:00,${i < 30 ? 'a' : 'b'},1`),
    172_800,
    172_800,
  ],
  ['megawatts', 'Time (s),Power (MW)\n0,1.5\n2,1.5\n', 3e6, 2],
  [
    'a limit beside the draw',
    'ms, power.draw [W], power.limit [W]\n0, 5 W, 90 W\n2000, 5 W, 90 W\n',
    10,
    2,
  ],
  ['padded quotes', '"Time (s)" , "Note" , "W"\n "0" , "a, b" , "4"\n "2" , "" , "4"\n', 8, 2],
  [
    'a decimal comma proved late',
    table('Time (s)\tW', 63, (i) => `${i}\t${i < 60 ? '1,500' : '1,5'}`),
    93,
    62,
  ],
  [
    'an energy for each day',
    'Date,kWh\n2026-02-01,1\n2026-02-02,1\n2026-02-03,1\n',
    108e5,
    259_200,
  ],
  [
    'a total that stands still',
    table('Time (s),Energy (Wh)', 41, (i) => `${i},${70 + (i >> 3)}`),
    18_000,
    40,
  ],
  [
    'a total misread as zero',
    table('Time (s),Energy (J)', 21, (i) => `${i},${i === 9 ? 0 : 900 + 5 * i}`),
    100,
    20,
  ],
  [
    'a state that takes turns',
    table('Time (s),Relay,W', 9, (i) => `${i},${i % 2 ? 'on,6' : 'off,0'}`),
    24,
    8,
  ],
  [
    'workloads named in order',
    table('Time (s),Name,W', 9, (i) => `${i},${i < 4 ? 'a' : 'b'},3`),
    24,
    8,
  ],
  [
    "HWiNFO's order",
    table('Date,Time,"CPU Package Power [W]"', 3, (i) =>
      hwinfoRows(i).toSpliced(0, 0, '17.2.2026').slice(0, 3),
    ),
    46,
    4,
  ],
  ['another order of it', table('Time,"CPU Package Power [W]",Date', 3, hwinfoRows), 46, 4],
])('reads %s', (_, text, joules, seconds) => {
  expect(readTrace(text)).toMatchObject({ joules: expect.closeTo(joules, 6), seconds })
})

const homeAssistant = table('entity_id,state,last_changed', 6, (i) => {
  return `sensor.${i < 3 ? 'desk' : 'rack'},${10 + i},2026-02-17T09:00:0${i % 3}.000Z`
})

test.each([
  ['Time,Power (W)\n0,2\n5,2\n', { timeUnit: 'min' }, 600],
  ['Time,W\n1260000000,2\n1260500000,2\n', { timeUnit: 'us' }, 1],
  [table('Time (s),index,W', 12, (i) => `${i},${i % 3},2`), { device: 'single' }, 22],
  ['TIME (S),POWER (MW)\n0,2000\n5,2000\n', { unit: 'mW' }, 10],
  ['Time (s)\tW\n0\t1,250\n4\t1,250\n', { decimalMark: 'comma' }, 5],
  ['Time (s),Energy (J)\n1,5\n2,7\n3,9\n', { rows: 'per-row' }, 21],
  ['Time (s),Energy (J)\n1,5\n2,7\n3,9\n', { rows: 'running-total' }, 4],
  ['Time (s),W,W\n0,1,2\n5,1,2\n', { column: '3' }, 10],
  [homeAssistant, { unit: 'W', device: 'sensor.rack' }, 27],
])('asks of %j', (text, answers, joules) => {
  const { trace, asked } = readAnswering(text, answers)
  expect([asked, trace.joules]).toEqual([Object.keys(answers), expect.closeTo(joules, 6)])
})

test('a stated unit wins over the option, with a warning', () => {
  const { joules, warnings } = readTrace('time_ms,W\n0,2\n5000,2\n', { timeUnit: 's', unit: 'kW' })
  expect([joules, warnings.join()]).toEqual([10, expect.stringMatching(/states W.*states ms/)])
})

test('a device that misses a round costs that round, and is named', () => {
  const text = table('Time (s),index,W', 24, (i) => (i === 11 ? '' : `${i >> 1},${i % 2},10`))
  const { meanWatts, seconds, warnings } = readTrace(text)
  expect([meanWatts, seconds]).toEqual([20, 10])
  expect(warnings).toEqual([expect.stringMatching(/W of 1 has no value/)])
})

test('rows under too many different headers are refused, not lost', () => {
  const parts = Array.from({ length: 25 }, (_, i) => `Time (s),W,note${i}\n0,2,a\n1,2,a\n`)
  expect(() => readTrace(parts.join(''))).toThrow(withCode('bad-trace', /Line 61.*Split/))
})

test('unknown options and choices are refused', () => {
  for (const options of [{ timeunit: 's' }, { unit: 'volts' }, { device: {} }]) {
    expect(() => readTrace(homeAssistant, options)).toThrow(withCode('invalid-option'))
  }
})

test.each([
  [Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nt,W\n1,2\n2,2\n', 'latin1'), /picture/],
  ['workload,rounds,seconds_per_op,watts\na,5,1,25\nb,5,2,25\n', /report's CSV/],
])('says what a file is that is no trace', (content, message) => {
  expect(() => readTrace(content)).toThrow(withCode('unknown-trace', message))
})

test('the command says what it understood, as text', async () => {
  const text = 'Time,P\x1b[2J\u202e (W)\n0,2\n500,2\n'
  const { stdout } = await runCli(['energy', scratchPath('t.csv', text), '--time-unit', 'ms'])
  expect(stdout).toMatch(/^Read: "P.* in W; "Time" as ms from the start; sampled every 0.5 s\.$/m)
  expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
})
