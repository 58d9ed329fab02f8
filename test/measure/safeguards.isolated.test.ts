import { beforeEach, describe, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { dropWindows, measure, readReport } from '../../src/entries/measure.js'
import { measureRunners } from '../../src/measure/run/measure.js'
import { runnersFor } from '../../src/measure/run/runner.js'
import { reportOf, withCode } from './support.js'
import { virtualMachine } from './virtual-machine.js'

const brief = { rounds: 3, windowSeconds: 0.01, warmUpSeconds: 0 }
const never = () => new Promise(() => {})

describe('on a virtual clock', () => {
  let machine: ReturnType<typeof virtualMachine>
  beforeEach(() => {
    machine = virtualMachine()
  })
  const run = () => machine.work(1)
  const meterOf = (reading, facts = {}) => ({
    scope: 'wall',
    wattsDuring: async () => reading,
    ...facts,
  })

  test.each([
    [0.000001, 1024],
    [0.001, 100],
    [0.1, 1],
  ])('a task of %f ms that slows to a second gets at most %i calls', async (fastMs, most) => {
    let [calls, slowCalls] = [0, 0]
    const slowing = () => machine.work(++calls > 5000 && ++slowCalls ? 1000 : fastMs)
    const [runner] = runnersFor({ slowing })
    await runner.window(0.9, {})
    expect(slowCalls).toBeGreaterThan(0)
    expect(slowCalls).toBeLessThanOrEqual(most)
  })

  test('a task keeps its this', async () => {
    class Counter {
      #calls = 0
      run() {
        machine.work(1)
        return ++this.#calls
      }
    }
    const counter = new Counter()
    await measure({ counter }, brief)
    expect(counter.run()).toBeGreaterThan(30)
  })

  test('a report names the version and the meter, and has its warnings', async () => {
    const meter = meterOf({ watts: 4, start: 1 }, { name: 'plug', warnings: ['It is old.'] })
    const report = await measure(
      { run },
      { ...brief, meter, machine: { prototype: 2, no: undefined } },
    )
    expect(report).toMatchObject({ meter: 'plug', warnings: ['It is old.'] })
    expect(report.machine).toMatchObject({ curvewatt: manifest.version, prototype: 2 })
    expect(report.windows[0].start).toBeGreaterThan(1)
    expect(readReport(JSON.stringify(report))).toStrictEqual(report)
  })

  test('a slow meter lengthens the windows', async () => {
    const meter = meterOf({ watts: 4 }, { periodSeconds: 1, clockErrorMs: 50 })
    const { settings, windows, warnings } = await measure({ run }, { rounds: 1, meter })
    expect(settings.windowSeconds).toBe(3.1)
    for (const { seconds } of windows) expect(seconds).toBeGreaterThanOrEqual(3.1)
    expect(warnings).toEqual([expect.stringMatching(/every 1.00 s.*3.10 s instead of 200 ms/)])
  })

  test.each([
    [{ watts: Number.NaN }, /reading\.watts must be a number above 0/],
    [{ watts: '5' }, /reading\.watts/],
    [{ watts: -5 }, /reading\.watts/],
    [{ watts: 5, wattsApart: { dram: -1 } }, /wattsApart\["dram"\]/],
    [5, /reading must be an object/],
    [undefined, /reading is missing/],
  ])("a meter's %j stops the first round", async (reading, message) => {
    const options = { ...brief, meter: meterOf(reading), onReport: () => expect.unreachable() }
    await expect(measure({ run }, options)).rejects.toThrow(withCode('bad-meter', message))
  })

  test.each([
    [{}, { machine: { plugged: true } }, 'invalid-option', /machine\["plugged"\] must be text or/],
    [{}, { machine: { ghz: Number.NaN } }, 'invalid-option', /machine\["ghz"\]/],
    [{}, { meter: meterOf({}, { scope: undefined }) }, 'invalid-option', /meter\.scope is missing/],
    [{ counts: { mul: -1 } }, {}, 'bad-workload', /"a": its counts\["mul"\]/],
    [{ bytesSent: '64' }, {}, 'bad-workload', /bytesSent/],
    [{ note: 5 }, {}, 'bad-workload', /note must be text/],
  ])('%j with %j is refused before any call', async (details, options, code, message) => {
    const a = { run: () => expect.unreachable(), ...details }
    await expect(measure({ a }, options)).rejects.toThrow(withCode(code, message))
  })

  test('each process gets its share of the rounds, and a warm-up', async () => {
    let [process, coldUntil] = [0, 0]
    const restart = async () => {
      process++
      coldUntil = performance.now() + 30
    }
    const paced = () => machine.work(performance.now() < coldUntil ? 9 : process + 1)
    const options = { rounds: 7, windowSeconds: 0.012 }
    const report = await measureRunners(runnersFor({ paced }), options, { processes: 3, restart })
    expect(report.windows.map((window) => window.process)).toEqual([0, 0, 0, 1, 1, 2, 2])
    // The means are 1, 2 and 3 ms, and Student's t for two degrees of freedom is 4.303.
    expect(1000 * report.results[0].secondsPerOp.high).toBeCloseTo(2 + 4.303 / Math.sqrt(3), 2)
  })
})

describe('the signal', () => {
  test.each(['task', 'meter'])('ends a run whose %s never answers', async (culprit) => {
    const controller = new AbortController()
    let stuck = false
    const answer = (who, value) => {
      if (!stuck || who !== culprit) return value
      setTimeout(() => controller.abort())
      return never()
    }
    const report = await measure(
      { a: () => answer('task', 1) },
      {
        ...brief,
        meter: { scope: 'wall', wattsDuring: () => answer('meter', { watts: 1 }) },
        signal: controller.signal,
        onReport: () => {
          stuck = true
        },
      },
    )
    expect([report.complete, report.results[0].rounds]).toEqual([false, 1])
  })
})

describe('warnings', () => {
  const measured = { basis: 'measured', scope: 'package' }
  const drawing = (...watts) =>
    reportOf(
      watts.map((w) => ({ a: { operations: 1, ...(w ? { watts: w } : { unmetered: 'gap' }) } })),
      measured,
    )

  test('name a noisy figure, and go when its cause is dropped', () => {
    const report = drawing(10, 10, 10, 90)
    expect(report.warnings).toEqual([
      expect.stringMatching(/^Too noisy to use: a \(energy ±212%\)/),
    ])
    const calm = dropWindows(report, ({ watts }) => (watts > 10 ? 'a spike' : undefined))
    expect(calm.warnings).toEqual(['Fewer rounds than stated: a (time from 3 of 4).'])
    expect(drawing(10, 11, 10, 11).warnings).toEqual([])
  })

  test('name energy that rests on fewer rounds than the time', () => {
    expect(drawing(10, 0, 0, 10).warnings).toEqual([
      'Fewer rounds than stated: a (energy from 2 of 4).',
    ])
  })
})

test("a summary looks at each window a fixed number of times, whatever the workloads' number", () => {
  const looksPerWindow = (count) => {
    const names = Array.from({ length: count }, (_, i) => [`w${i}`, { operations: 1 }])
    const report = reportOf([Object.fromEntries(names)])
    let looks = 0
    const counting = { get: (window, key) => ++looks && window[key] }
    const windows = report.windows.map((window) => new Proxy(window, counting))
    dropWindows({ ...report, windows }, () => undefined)
    return looks / count
  }
  expect(looksPerWindow(400)).toBe(looksPerWindow(4))
})
