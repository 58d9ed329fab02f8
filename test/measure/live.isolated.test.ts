import { PassThrough } from 'node:stream'
import { describe, expect, test } from 'vitest'
import { measure, readTrace } from '../../src/entries/measure.js'
import { openMeter } from '../../src/entries/node.js'
import { LiveTrace } from '../../src/measure/meters/live-trace.js'
import { runCli, startCli } from '../support/cli.js'
import { referenceJson } from '../support/optional.js'
import { IN_CI } from '../support/sweeps.js'
import { livePowercap, twoSockets, writeTree } from './powercap.js'
import { recorders, stepsOf } from './recorders.js'
import { replay, timedPieces } from './replay.js'
import { expectWithin, startedAt, withCode } from './support.js'

const hasTraces = referenceJson('traces/expected.json') !== undefined

/** Feeds pieces with no waiting. `arrivalOf` gives the time at which each is seen. */
function fed(pieces, arrivalOf, isIdle = () => true) {
  const live = new LiveTrace()
  const samples = []
  const keep = (sample) => samples.push(sample)
  for (const { ms, text } of pieces) {
    live.write(text, { at: arrivalOf(ms), wasIdle: isIdle(ms) })
    live.meter?.subscribe(keep)
  }
  return { live, meter: live.meter, samples }
}

const atStart = { at: startedAt, wasIdle: true }

describe.skipIf(!hasTraces)('a real trace, at its own pace', () => {
  test.each([
    ['perf-stat-semicolon-pkg-ram.csv', 0.5],
    ['perf-stat-comma-two-sockets.csv', 1],
    ['turbostat-intel-timestamps.txt', 5],
    ['energibridge-amd.csv', 0.2],
    ['energibridge-intel-wrap.csv', 1],
    ['energibridge-mac-system-only.csv', 0.2],
    ['power-gadget-windows-34s.csv', 0.17],
    ['powerjoular-negative-row.csv', 1],
    ['powermetrics-m1-package.txt', 1],
  ])('%s gives the samples of its file, on time', (name, period) => {
    const { text, pieces } = timedPieces(name)
    const origin = Date.UTC(2031, 0, 1, 3)
    // Once the run has begun, the thread is busy and sees its input only four times a second.
    const isIdle = (ms) => ms < 8000 * period
    const arrivalOf = (ms) => origin + (isIdle(ms) ? ms : Math.ceil(ms / 250) * 250)
    const { meter, samples } = fed(pieces, arrivalOf, isIdle)
    const { format, recording } = readTrace(text)
    expect(meter).toMatchObject({ name: format, scope: recording.scope })
    expectWithin(meter.periodSeconds, period, 0.4)

    expect(samples.length).toBeGreaterThan(recording.times.length - 10)
    const at = recording.watts.findIndex((_, i) =>
      samples.every(({ watts }, j) => Math.abs(watts / recording.watts[i + j] - 1) < 1e-4),
    )
    expect(at).toBeGreaterThan(0)
    const lateBy = (i) =>
      samples[i].time - origin - pieces.at(-1).ms + recording.times.at(-1) - recording.times[at + i]
    for (const i of samples.keys()) expect(Math.abs(lateBy(i))).toBeLessThan(50)
  })

  test('turbostat with no clock is refused with the remedy', () => {
    const { text } = timedPieces('turbostat-intel-no-clock.txt')
    expect(() => new LiveTrace().write(text, atStart)).toThrow(/--enable Time_Of_Day_Seconds/)
  })

  test('a saved file, piped at full speed, is refused', async () => {
    const input = timedPieces('perf-stat-comma-two-sockets.csv').text
    const { status, stderr } = await runCli(['bench', 'P-256/derive', '--meter', '-'], { input })
    expect([status, stderr]).toEqual([1, expect.stringContaining('recorded earlier')])
  })

  const slowOnes = [
    'perf-stat-semicolon-pkg-ram.csv',
    'powermetrics-m1-package.txt',
    'powerjoular-plain.csv',
  ]

  test.concurrent.each(['energibridge-amd.csv', ...(IN_CI ? slowOnes : [])])(
    'bench --meter - takes %s, and lengthens its windows',
    async (name) => {
      const { text, pieces } = timedPieces(name)
      const bench = startCli(['bench', 'P-256/derive', '--meter', '-', '--rounds', '1', '--json'])
      const began = replay(pieces, bench.child.stdin)
      const { status, stdout, stderr } = await bench.done
      expect(status, stderr).toBe(0)
      const { format, recording } = readTrace(text)
      const { meter, settings, windows } = JSON.parse(stdout)
      expect(meter).toBe(format)
      expect(settings.windowSeconds).toBeGreaterThan(0.5)
      const shift = began + pieces.at(-1).ms - recording.times.at(-1)
      for (const { start, end, watts } of windows) {
        const isNear = (i) =>
          recording.times[i] + shift > start - 500 && recording.times[i] + shift < end + 500
        const nearby = recording.watts.filter((value, i) => value > 0 && isNear(i))
        expect(watts).toBeGreaterThanOrEqual(Math.min(...nearby) * 0.999)
        expect(watts).toBeLessThanOrEqual(Math.max(...nearby) * 1.001)
      }
    },
  )
})

describe('a made-up recorder', () => {
  const square = (time) => (Math.floor((time - startedAt) / 2000) % 2 ? 40 : 10)
  const piecesOf = (tool, steps) =>
    timedPieces(tool, recorders[{ perf: 'perf-stat' }[tool] ?? tool](steps)).pieces

  test('with a good clock is trusted, however late it is seen', async () => {
    const pieces = piecesOf('turbostat', stepsOf(startedAt, 100, 100, square))
    const { meter } = fed(pieces, (ms) => startedAt + 100 + ms + 700)
    expect(meter.clockErrorMs).toBe(10)
    expectWithin((await meter.wattsDuring(startedAt + 2000, startedAt + 4000)).watts, 40, 1e-6)
  })

  test('whose clock runs slow is followed', () => {
    const pieces = piecesOf(
      'perf',
      stepsOf(startedAt, 600, 500, () => 10),
    )
    const arrivalOf = (ms) => startedAt + 1e9 + ms * 1.001
    const { samples } = fed(pieces, arrivalOf)
    // Uncorrected, it would be 300 ms early by now.
    expect(Math.abs(samples.at(-1).time - arrivalOf(pieces.at(-2).ms))).toBeLessThan(75)
  })

  test('that starts again leaves a gap, and is timed afresh', async () => {
    const run = (watts) =>
      piecesOf(
        'perf',
        stepsOf(startedAt, 30, 100, () => watts),
      )
    const second = run(40).map(({ ms, text }) => ({ ms: ms + 10_000, text }))
    const origin = startedAt + 1e9
    const { meter } = fed([...run(10), ...second], (ms) => origin + ms)
    expect(await meter.wattsDuring(origin + 2000, origin + 11_000)).toHaveProperty('unmetered')
    expectWithin((await meter.wattsDuring(origin + 11_000, origin + 12_000)).watts, 40, 1e-6)
  })

  test('has its spike left out, and says so', async () => {
    const steps = stepsOf(startedAt, 50, 100, (time) =>
      time > startedAt + 2000 && time < startedAt + 2100 ? 900 : 10,
    )
    const { meter } = fed(piecesOf('turbostat', steps), (ms) => startedAt + 100 + ms)
    expect(await meter.wattsDuring(startedAt + 1500, startedAt + 2500)).toHaveProperty('unmetered')
    expect(meter.warnings).toEqual([expect.stringMatching(/^turbostat: Line 82: .*ten times/)])
  })

  test('that prints a table of two GPUs has them added', async () => {
    const pieces = Array.from({ length: 60 }, (_, i) => {
      const date = new Date(startedAt + i * 100).toJSON()
      return { ms: i * 100, text: `${date}, 0, 30.00 W\n${date}, 1, 12.00 W\n` }
    })
    const header = { ms: 0, text: 'timestamp, index, power.draw [W]\n' }
    const { meter } = fed([header, ...pieces], (ms) => startedAt + ms)
    expectWithin((await meter.wattsDuring(startedAt + 4000, startedAt + 5000)).watts, 42, 1e-6)
  })

  test('that prints other text is refused by the clock', () => {
    const pings = Array.from({ length: 22 }, (_, i) => ({ ms: i * 1000, text: '64 bytes\n' }))
    expect(() => fed(pings, (ms) => startedAt + ms)).toThrow(/not the output.*64 bytes/)
  })

  test('that never ends a line is waited for aloud, and then refused', async () => {
    const bench = startCli(['bench', 'P-256/derive', '--meter', '-'])
    bench.child.stdin.write('text')
    const { status, stderr } = await bench.done
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^Waiting .*no line ends/s)])
  })

  test("is refused if it gives one process's modelled share", () => {
    const text = 'Timestamp,CPU Usage,CPU Power\n1760000001,0.5,2.0\n'
    expect(() => new LiveTrace().write(text, atStart)).toThrow(withCode('trace-not-measured'))
  })
})

describe('openMeter', () => {
  const options = { rounds: 1, windowSeconds: 0.5, warmUpSeconds: 0, idle: false }
  const wattsBy = async (meter) =>
    (await measure({ a: Math.random }, { ...options, meter })).results[0].energy.watts.mean

  test('opens RAPL', async () => {
    const meter = await openMeter({ powercapRoot: (await livePowercap(twoSockets)).root })
    expectWithin(await wattsBy(meter), 70, 0.1)
    meter.close()
  })

  test("opens a recorder's stream, and closes it", async () => {
    const input = new PassThrough()
    replay(
      timedPieces('perf', recorders['perf-stat'](stepsOf(startedAt, 1200, 50, () => 12))).pieces,
      input,
    )
    const meter = await openMeter({ input })
    expectWithin(await wattsBy(meter), 12, 0.01)
    meter.close()
    expect(input.destroyed).toBe(true)
  })

  test('gives a gauge for a battery, and nothing for the model', async () => {
    const powerSupplyRoot = writeTree({
      BAT0: { type: 'Battery', status: 'Discharging', capacity: 40 },
    })
    expect((await openMeter({ powerSupplyRoot })).read().level).toBe(0.4)
    expect(await openMeter({ meter: 'model' })).toBeUndefined()
  })

  test('never falls back on the model for a meter that was named', async () => {
    await expect(openMeter({ powercapRoot: writeTree({}) })).rejects.toThrow(
      withCode('rapl-absent'),
    )
    for (const wrong of [
      { meter: 'RAPL' },
      { meter: 'model', powercapRoot: '.' },
      { input: 'text' },
      { metre: 'rapl' },
    ]) {
      await expect(openMeter(wrong)).rejects.toThrow(withCode('invalid-option'))
    }
  })
})
