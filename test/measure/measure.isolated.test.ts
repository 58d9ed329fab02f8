import { beforeEach, describe, expect, test } from 'vitest'
import { LiveMeter, measure, readReport } from '../../src/entries/measure.js'
import { expectWithin, withCode } from './support.js'
import { virtualMachine } from './virtual-machine.js'

const brief = { rounds: 3, windowSeconds: 0.01, warmUpSeconds: 0 }

describe('on a virtual clock', () => {
  let machine: ReturnType<typeof virtualMachine>
  beforeEach(() => {
    machine = virtualMachine()
  })

  test('gives time per operation, and a model that calls itself one', async () => {
    const report = await measure({
      plain: () => machine.work(0.5),
      batch: { run: () => machine.work(4), operations: 100, counts: { mul: 7 }, note: 'a note' },
      awaited: () => Promise.resolve().then(() => machine.work(2)),
    })
    const [plain, batch, awaited] = report.results
    expectWithin(plain.secondsPerOp.mean, 0.5e-3, 0.01)
    expectWithin(batch.secondsPerOp.mean, 4e-5, 0.01)
    expectWithin(awaited.secondsPerOp.mean, 2e-3, 0.01)
    expect(batch).toMatchObject({ rounds: 5, counts: { mul: 7 }, note: 'a note' })
    expect(Object.keys(plain.energy).sort()).toEqual([
      'assumedWatts',
      'basis',
      'grossJoulesPerOp',
      'operationsPerCharge',
    ])
    expect(plain.energy).toMatchObject({ basis: 'modelled', assumedWatts: 25 })
    expectWithin(plain.energy.grossJoulesPerOp.mean, 0.0125, 0.01)
    expectWithin(plain.energy.operationsPerCharge, 216_000 / 0.0125, 0.01)
    expect(readReport(JSON.stringify(report))).toEqual(report)
  })

  test('takes gross and net energy from the meter, window by window', async () => {
    const tasks = { light: () => machine.work(1, 15), heavy: () => machine.work(3, 45) }
    const report = await measure(tasks, { meter: machine.meter(), rounds: 3 })
    const [light, heavy] = report.results.map(({ energy }) => energy)
    expect(light).toMatchObject({ basis: 'measured', scope: 'package', netResolved: true })
    expectWithin(light.grossJoulesPerOp.mean, 0.015, 0.01)
    expectWithin(light.netJoulesPerOp.mean, 0.01, 0.01)
    expectWithin(heavy.grossJoulesPerOp.mean, 0.135, 0.01)
    expectWithin(heavy.netJoulesPerOp.mean, 0.12, 0.01)
    expect(report.windows.filter(({ workload }) => workload === null)).toHaveLength(3)
    expect(readReport(JSON.stringify(report))).toEqual(report)
  })

  test('keeps a slow start out of the figures', async () => {
    const began = performance.now()
    const run = () => machine.work(performance.now() - began < 250 ? 10 : 1)
    expectWithin((await measure({ run })).results[0].secondsPerOp.mean, 1e-3, 0.01)
  })

  test('shuffles every round, the same way for one seed', async () => {
    const tasks = Object.fromEntries([...'abcdef'].map((name) => [name, () => machine.work(5)]))
    const orderOf = async (seed) => {
      const { windows } = await measure(tasks, { ...brief, seed })
      return windows
        .map(({ workload }) => workload)
        .join('')
        .match(/.{6}/g)
    }
    const rounds = await orderOf(7)
    expect(new Set(rounds).size).toBe(3)
    for (const round of rounds) expect([...round].sort().join('')).toBe('abcdef')
    expect(await orderOf(7)).toEqual(rounds)
    expect(await orderOf(8)).not.toEqual(rounds)
  })

  test('drops a window in which the machine slept', async () => {
    let sleepNow = false
    const run = () => {
      if (sleepNow) machine.setClock(60_000)
      sleepNow = false
      machine.work(1)
    }
    const onProgress = ({ phase, done }) => {
      sleepNow = phase === 'round' && done === 1
    }
    const report = await measure({ run }, { ...brief, onProgress })
    expect(report.windows.map(({ dropped }) => Boolean(dropped))).toEqual([false, true, false])
    expect(report.results[0].rounds).toBe(2)
    expect(report.windows[2].start - report.windows[0].start).toBeGreaterThan(60_000)
  })

  test('a meter that reads nothing is an error, not 0 J', async () => {
    const meter = { scope: 'package', wattsDuring: async () => ({ unmetered: 'it is dark' }) }
    await expect(measure({ run: () => machine.work(1) }, { ...brief, meter })).rejects.toThrow(
      withCode('nothing-metered', /it is dark/),
    )
  })
})

describe('on the real clock', () => {
  test('reports after each round, and resolves to the finished ones when cancelled', async () => {
    const controller = new AbortController()
    const [reports, fractions] = [[], []]
    const report = await measure(
      { a: Math.random, b: Math.random },
      {
        ...brief,
        rounds: 50,
        signal: controller.signal,
        onReport: (partial) => reports.push(partial),
        onProgress: ({ fraction }) => fractions.push(fraction) === 8 && controller.abort(),
      },
    )
    expect(reports.map(({ windows }) => windows.length)).toEqual([2, 4])
    expect(reports[0].results[0].secondsPerOp).toMatchObject({ low: null, high: null })
    expect(report).toBe(reports[1])
    expect(report.complete).toBe(false)
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
  })

  test('a timer can cancel an hour-long window of synchronous work', async () => {
    const options = { ...brief, windowSeconds: 3600, signal: AbortSignal.timeout(50) }
    await expect(measure({ a: Math.random }, options)).rejects.toHaveProperty(
      'name',
      'TimeoutError',
    )
  })

  test('starts no window until onReport has finished', async () => {
    let drawing = false
    let callsMeanwhile = 0
    const onReport = async () => {
      drawing = true
      await new Promise((resolve) => setTimeout(resolve, 30))
      drawing = false
    }
    await measure({ a: () => drawing && callsMeanwhile++ }, { ...brief, onReport })
    expect(callsMeanwhile).toBe(0)
  })

  test('stamps windows with the wall clock', async () => {
    const before = Date.now()
    const { windows } = await measure({ a: Math.random }, brief)
    expect(windows[0].start).toBeGreaterThan(before - 10)
    expect(windows.at(-1).end).toBeLessThan(Date.now() + 10)
  })

  test('names the workload that throws', async () => {
    const tasks = { fine: Math.random, broken: () => Promise.reject(new Error('no luck')) }
    await expect(measure(tasks, brief)).rejects.toThrow(
      withCode('workload-failed', /"broken".*no luck/),
    )
  })

  test.each([
    [{}, {}, 'bad-workload'],
    [{ a: 3 }, {}, 'bad-workload'],
    [{ a: { run: Math.random, operations: 0 } }, {}, 'invalid-option'],
    [{ a: Math.random }, { rounds: 1.5 }, 'invalid-option'],
    [{ a: Math.random }, { windowSeconds: Number.NaN }, 'invalid-option'],
    [{ a: Math.random }, { watts: -1 }, 'invalid-option'],
    [{ a: Math.random }, { effort: 'toString' }, 'invalid-option'],
    [{ a: Math.random }, { meter: 'rapl' }, 'invalid-option'],
  ])('refuses %j with %j', async (tasks, options, code) => {
    await expect(measure(tasks, options)).rejects.toThrow(withCode(code))
  })
})

describe('a live meter', () => {
  function meterOf(samples, options = {}) {
    const meter = new LiveMeter({ scope: 'package', clockErrorMs: 0, ...options })
    for (const [time, watts] of samples) meter.push({ time, watts })
    return meter
  }
  const steps = [
    [0, null],
    [100, 5],
    [200, 15],
    [300, 25],
    [400, 25],
    [500, 15],
    [600, null],
    [700, 5],
  ]

  test('leaves out the steps that straddle the edges', async () => {
    expect(await meterOf(steps).wattsDuring(150, 450)).toEqual({ watts: 25 })
    expect(await meterOf(steps, { clockErrorMs: 30 }).wattsDuring(90, 500)).toEqual({ watts: 25 })
  })

  test.each([
    [210, 390, /too few samples/],
    [250, 550, /gap/],
    [-50, 300, /outside/],
  ])('refuses the window from %i to %i', async (start, end, reason) => {
    expect((await meterOf(steps).wattsDuring(start, end)).unmetered).toMatch(reason)
  })

  test('waits for a sample past the window', async () => {
    const meter = meterOf(steps.slice(0, 4))
    const answer = meter.wattsDuring(200, 350)
    setTimeout(() => meter.push({ time: 400, watts: 1 }), 20)
    expect(await answer).toEqual({ watts: 25 })
  })

  test('fails when it ends or falls silent too soon', async () => {
    const ended = meterOf(steps)
    ended.end(new Error('unplugged'))
    expect(await ended.wattsDuring(200, 400)).toEqual({ watts: 25 })
    await expect(ended.wattsDuring(600, 800)).rejects.toThrow('unplugged')
    const silent = meterOf(steps, { patienceSeconds: 0.02 })
    await expect(silent.wattsDuring(600, 800)).rejects.toThrow(withCode('meter-lost'))
  })
})
