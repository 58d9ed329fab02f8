/** The forms in which each tool prints, beyond its usual one. */

import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { joinTrace, maxFileBytes, readTrace } from '../../src/entries/measure.js'
import { runCli, scratchPath } from '../support/cli.js'
import { longTest } from '../support/sweeps.js'
import { firefoxCounter, otherRecorders, recorders, stepsOf } from './recorders.js'
import { expectWithin, reportOf, startedAt, withCode } from './support.js'

const near = (value) => (value === null ? null : expect.closeTo(value, 6))
const readsAs = (_, text, joules, seconds, warning = undefined) => {
  const trace = readTrace(text)
  expect(trace).toMatchObject({ joules: near(joules), seconds: near(seconds) })
  if (warning) expect(trace.warnings.join('\n')).toMatch(warning)
  else expect(trace.warnings).toEqual([])
}

describe('perf stat', () => {
  const pkg = 'Joules,power/energy-pkg/,1,100.00,,\n'
  const run = (joules, seconds) =>
    `\n Performance counter stats for 'system wide':\n\n  ${joules} Joules power/energy-pkg/\n\n  ${seconds} seconds time elapsed\n`
  const json = (head, joules) =>
    `{${head}"counter-value" : "${joules}", "unit" : "Joules", "event" : "power/energy-pkg/"}\n`

  test.each([
    ['two runs', run('1,019.50', '10.0') + run('80.50', '2.5'), 1100, 12.5, /^Line 10: a new/],
    ['in a German locale', run('1.019,50', '10,500000000'), 1019.5, 10.5],
    ['in a French locale', run('1\u202f019,50', '10,500000000'), 1019.5, 10.5],
    [
      '-r',
      "for 'x' (3 runs):\n 30.00 Joules power/energy-pkg/  ( +-  0.19% )\n 1.5000 +- 0.0002 seconds time elapsed  ( +-  0.13% )\n",
      30,
      1.5,
      /means of one run/,
    ],
    ['-x alone, which gives no duration', `19,63,${pkg}`, 19.63, null, /duration_time/],
    ['-x with duration_time', `19.63,${pkg}2000000000,ns,duration_time,1,100.00,,\n`, 19.63, 2],
    [
      '-x -r per socket',
      'S0,1,7.00,Joules,energy-pkg,0.5%,1\nS1,1,5.00,Joules,energy-pkg,0.5%,1\n',
      12,
      null,
      /means/,
    ],
    ['--summary --no-csv-summary', `1.0,5.00,${pkg}2.0,6.00,${pkg}11.00,${pkg}`, 11, 2],
    [
      'a first row with no value',
      `1.000000000,,${pkg}2.000000000,6.00,${pkg}`,
      6,
      1,
      /^Line 1.*no value/,
    ],
    ['-j --summary', json('"interval" : 1.5, ', 4) + json('', 4), 4, 1.5],
    [
      'appended with no header',
      `1.0,5.00,${pkg}2.0,6.00,${pkg}`.repeat(2),
      22,
      4,
      /^Line 3: a new/,
    ],
    [
      'a socket missing from the first interval',
      ['1.0,S0', '2.0,S0', '2.0,S1', '3.0,S0', '3.0,S1']
        .map((head) => `${head},1,5.00,${pkg}`)
        .join(''),
      20,
      2,
      /^Line 1: energy-pkg of S1 has no value/,
    ],
  ])('%s', readsAs)

  test('one event with two values is refused', () => {
    expect(() => readTrace(`19.00,${pkg}60.00,${pkg}`)).toThrow(
      withCode('bad-trace', /listed twice/),
    )
  })
})

describe('other tools', () => {
  const block = (kind, ms, mW) =>
    `*** ${kind} system activity (x) (${ms}ms elapsed) ***\nPackage Power: ${mW} mW\n`

  test.each([
    [
      "powermetrics' summary after its samples",
      block('Sampled', 1000, 2000) + block('Sampled', 1000, 4000) + block('Summary', 2000, 3000),
      6,
      2,
      /^Apple[^\n]*$/,
    ],
    [
      'PowerJoular with no header, as in a pipe',
      '1760000001,0.5000,9.0000,7.0000,2.0000\n1760000002,0.5000,9.0000,8.0000,1.0000\n',
      15,
      2,
    ],
    [
      'a counter in two columns',
      'Delta,Time,CPU_ENERGY (J),CPU_ENERGY (J)\n0,0,5,5\n0,1000,9,9\n',
      4,
      1,
      /listed twice/,
    ],
    [
      'an appended recording with other columns',
      'Time,Delta,CPU_ENERGY (J)\n0,0,5\n1000,0,9\nDelta,Time,X,CPU_ENERGY (J)\n0,5000,1,2\n0,6000,1,5\n',
      7,
      2,
      /^Line 5: a new/,
    ],
    [
      "HWiNFO's unpadded times",
      'Date,Time,"CPU Package Power [W]",\n1.2.2026,9:5:1.50,9,\n1.2.2026,9:5:3.550,8,\n',
      20,
      2.5,
    ],
  ])('%s', readsAs)

  test.each([
    ['its last cell', '20.00\t', 400],
    ['its power', '\t1.00', 300],
  ])('a turbostat summary that lacks %s is warned of', (_, cells, joules) => {
    const rows = ['20.00\t1.00', cells, '20.00\t1.00', '20.00\t1.00'].map((row) => `9\t${row}\n`)
    const trace = readTrace(`Busy%\tPkgWatt\tRAMWatt\n${rows.join('')}`, { intervalSeconds: 5 })
    expect(trace).toMatchObject({ joules, warnings: [expect.stringMatching(/^Line 3.*no value/)] })
  })

  test('PowerJoular 2 does not claim the scope of RAPL, since it also runs on Macs', () => {
    const text = otherRecorders['PowerJoular 2'](stepsOf(startedAt, 3, 1000, () => 8))
    expect(readTrace(text).scope).toBe("CPU (PowerJoular's CPU Power)")
  })

  test('UTF-16 with no byte order mark reads in either order', () => {
    const bytes = Buffer.from(
      recorders.turbostat(stepsOf(startedAt, 4, 250, () => 8)).replaceAll('\n', '\r\n'),
      'utf16le',
    )
    for (const file of [bytes, Buffer.from(bytes).swap16()]) readsAs('', file, 8, 1)
  })

  test('a trace whose clock stepped back is joined only by an offset', () => {
    const steps = stepsOf(startedAt - 5000, 120, 100, () => 30)
    const trace = readTrace(recorders.turbostat([...steps, ...steps.slice(0, 10)]))
    const report = reportOf([{ a: { operations: 10 } }])
    expect(() => joinTrace(report, trace)).toThrow(withCode('trace-needs-offset', /line 482/))
    expect(joinTrace(report, trace, { offsetSeconds: 5 })).toMatchObject({ meter: 'turbostat' })
  })
})

describe('a table', () => {
  test.each([
    ['of milliseconds and milliwatts', 'time_ms,power_mW\n0,500\n2000,1500\n4000,0\n', 4, 4],
    ['of Unix times and kilowatts', 'ts;Load [kW]\n1760000000;1,5\n1760000060;0\n', 90_000, 60],
    ['of times of day, across midnight', 'Time\tWatts\n23:59:58\t3\n00:00:01\t3\n', 9, 3],
    [
      'with dates beside times',
      'Date,Time,Power (W)\n3/17/2026,1:05 PM,2\n3/17/2026,1:06 PM,2\n',
      120,
      60,
    ],
    ['with zones', 'Time,P/W\n2026-03-29T01:59:59+01:00,4\n2026-03-29T03:00:01+02:00,4\n', 8, 2],
    ['with several rows to a second', 'Time (s),W\n0,2\n0,4\n1,6\n1,10\n2,0\n', 11, 2],
    ['with points that group thousands', 'Time (s);W\n0;999\n1;1.001\n2;0\n', 2000, 2],
    ['with a total below', 'Time (s),Power (W)\n0,2\n5,2\nTotal,4\n', 10, 5, /^Line 4/],
    [
      'with one decimal comma among thousandths',
      'Time (s),Power (W)\n0,1.250\n1,1.250\n2,"1,25"\n3,1.250\n4,1.250\n',
      5,
      4,
    ],
  ])('%s', readsAs)

  const two = 'Time (s),Lamp (W),Laptop (W),Energy (Wh)\n0,5,20,1\n2,5,20,1\n'

  test('with several powers needs one picked', async () => {
    expect(() => readTrace(two)).toThrow(
      expect.objectContaining({
        question: { option: 'column', choices: ['Lamp (W)', 'Laptop (W)'] },
      }),
    )
    expect(readTrace(two, { column: 2 })).toMatchObject({ joules: 10, scope: 'Lamp (W)' })
    expect(() => readTrace(two, { column: 'Fan' })).toThrow(withCode('trace-needs-column', /Fan/))
    const call = ['energy', scratchPath('two.csv', two), '--column', 'laptop (w)', '--json']
    expect(JSON.parse((await runCli(call)).stdout)).toMatchObject({
      format: 'power-table',
      joules: 40,
    })
  })

  test.each([
    ['Time (s),Power\n0,2\n5,2\n', /Line 1.*unit/],
    ['Time (s),Power (W)\n9,2\n8,2\n7,2\n6,2\n', /Line 3.*oldest first/],
  ])('refuses %j', (text, message) => {
    expect(() => readTrace(text)).toThrow(withCode('bad-trace', message))
  })

  test("keeps a title's terminal escapes out of its scope", () => {
    expect(readTrace('Time (s),\x1b]0x\x07P\x9b (W)\n0,2\n5,2\n').scope).toBe(']0xP (W)')
  })
})

describe('a Firefox profile', () => {
  const origin = startedAt - 60_000
  const steps = (watts, start = startedAt - 2000, stepMs = 100) =>
    stepsOf(start, 8000 / stepMs, stepMs, () => watts)
  const profile = (counters, rest = {}) =>
    JSON.stringify({ meta: { startTime: origin }, counters, ...rest })

  test.each(['raw', 'saved', 'saved with deltas'])('%s, and packed with gzip', (form) => {
    const watts = { 'Power: CPU cores': 9, 'Power: DRAM': 2, 'Power: CPU package': 15 }
    const counters = Object.entries(watts).map(([name, w]) =>
      firefoxCounter(name, steps(w), form, origin),
    )
    const text = profile([{ name: 'malloc', category: 'Memory' }, ...counters])
    for (const content of [text, gzipSync(text)]) {
      const apart = [{ scope: 'dram', joules: near(16) }]
      expect(readTrace(content)).toMatchObject({ scope: 'package', joules: near(120), apart })
    }
    expect(readTrace(text, { column: 'Power: CPU cores' }).joules).toBeCloseTo(72, 6)
    const joined = joinTrace(reportOf([{ a: { operations: 10 } }]), readTrace(text))
    expectWithin(joined.results[0].energy.watts.mean, 15, 1e-6)
  })

  test('adds the processes of Apple silicon, each by its own clock', () => {
    const child = {
      meta: { startTime: startedAt },
      counters: [firefoxCounter('Process Power', steps(3, startedAt + 30, 250), 'raw', startedAt)],
    }
    const text = profile([firefoxCounter('Process Power', steps(1), 'raw', origin)], {
      processes: [child],
    })
    readsAs('', text, 32, 10.03, /estimate/)
  })

  test('says what is wrong with one that gives no joules', () => {
    expect(() => readTrace(profile([]))).toThrow(withCode('empty-trace', /Power preset/))
    expect(() => readTrace(profile([]).slice(0, -1))).toThrow(withCode('bad-trace', /not whole/))
    const cut = gzipSync(otherRecorders.hwinfo(steps(5))).subarray(0, 200)
    expect(() => readTrace(cut)).toThrow(withCode('unknown-trace', /cut off/))
  })

  longTest('that unpacks to more than the limit is refused', () => {
    const packed = gzipSync(Buffer.alloc(maxFileBytes + 1))
    expect(() => readTrace(packed)).toThrow(withCode('file-too-large'))
  })
})
