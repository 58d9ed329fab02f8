import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  BatteryEstimator,
  measureOnBattery,
  ratio,
  readReport,
  warningsOf,
  withCapacity,
} from '../../src/entries/measure.js'
import { openPowerSupply, powerSource } from '../../src/node/power-supply.js'
import { writeTree } from './powercap.js'
import { expectWithin, withCode } from './support.js'
import { virtualMachine } from './virtual-machine.js'

function expectInside(value, { low, high }) {
  expect(value).toBeGreaterThanOrEqual(low)
  expect(value).toBeLessThanOrEqual(high)
}

/** Feeds an estimator `[seconds, percent, charging?]` readings. */
function fed(readings, options = {}) {
  const estimator = new BatteryEstimator(options)
  for (const [seconds, percent, charging = false] of readings) {
    estimator.observe({ time: seconds * 1000, level: percent / 100, charging })
  }
  return estimator
}

/** 60 Wh at 20 W: one percent every 108 s, the first of them already partly used. */
const steady = (from, changes) => [
  [0, from],
  ...Array.from({ length: changes }, (_, i) => [7 + 108 * i, from - 1 - i]),
]

describe('the estimator', () => {
  test('times from one change of level to another', () => {
    const drain = fed(steady(80, 6), { capacityWattHours: 60, latencySeconds: 30 }).estimate(1000)
    expect(drain.steps).toBe(5)
    expect(drain.watts.mean).toBeCloseTo(20, 9)
    expect(drain.joulesPerOp.mean).toBeCloseTo(0.02, 9)
    expect(drain.operationsPerPercent.mean).toBeCloseTo(108_000, 3)
    expect(drain.operationsPerCharge.mean).toBeCloseTo(10_800_000, 1)
    // 30 s of latency in 540 s, and a tenth of the capacity.
    expect(drain.watts.high).toBeCloseTo((10_800 * 1.1) / 510, 6)
    expect(drain.watts.low).toBeLessThanOrEqual((10_800 * 0.9) / 570)
    expect(drain.watts.low).toBeGreaterThan(16.9)
  })

  test('the bounds hold the truth for any gauge that refreshes within two minutes', () => {
    const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100)
    const gauge = fc.record({
      watts: between(4, 110),
      start: fc.integer({ min: 9000, max: 9890 }).map((n) => n / 10_000),
      period: fc.oneof(between(1, 120), fc.constantFrom(60, 120)),
      quantum: fc.constantFrom(0.01, 0.001, 0.00001),
      steps: fc.integer({ min: 2, max: 12 }),
    })
    const property = fc.property(gauge, ({ watts, start, period, quantum, steps }) => {
      const estimator = new BatteryEstimator({ capacityWattHours: 60, capacityDoubt: 0, steps })
      for (let seconds = 0; estimator.steps < steps; seconds += period) {
        const level = Math.round((start - (watts * seconds) / 216_000) / quantum) * quantum
        estimator.observe({ time: seconds * 1000, level, charging: false })
      }
      expectInside(watts, estimator.estimate(1).watts)
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })

  test('gives no joules without a capacity', () => {
    expect(fed(steady(80, 6)).estimate(1)).toMatchObject({ watts: null, joulesPerOp: null })
  })

  test('leaves out the first step from full, and after unplugging', () => {
    expect(fed(steady(100, 6)).steps).toBe(4)
    expect(fed([[0, 80, true], ...steady(80, 6)]).steps).toBe(4)
    expect(fed(steady(80, 3)).secondsLeft).toBeCloseTo(3 * 108, 6)
  })

  test.each([
    [steady(80, 5), 'battery-too-short'],
    [[[0, 80]], 'battery-too-short'],
    [[[0, 100, true]], 'battery-not-discharging'],
    [[...steady(80, 7), [700, 73, true]], 'battery-charging'],
    [[...steady(80, 7), [700, 74]], 'battery-charging'],
  ])('refuses a run that cannot tell (%#)', (readings, code) => {
    expect(() => fed(readings).estimate(1)).toThrow(withCode(code))
  })

  test('refuses a drain that no battery can give', () => {
    // One percent of 60 Wh in 0.432 s is 5 kW.
    const racing = Array.from({ length: 8 }, (_, i) => [0.432 * i, 80 - i])
    expect(() => fed(racing, { capacityWattHours: 60 }).estimate(1)).toThrow(
      withCode('battery-implausible', /5000 W/),
    )
    expect(() => fed(racing).estimate(1)).toThrow(withCode('battery-implausible', /in 43 s/))
  })

  test('refuses a run that was interrupted', () => {
    const estimator = fed(steady(80, 7))
    estimator.interrupt('the page was hidden')
    expect(() => estimator.estimate(1)).toThrow(withCode('battery-interrupted', /hidden/))
  })
})

describe('a run on a battery', () => {
  function setUp(charging = () => false) {
    const machine = virtualMachine()
    const level = () => Math.round(90.3 - machine.joules / 2160) / 100
    const read = () => ({ time: Date.now(), level: level(), charging: charging(level()) })
    const tasks = { light: () => machine.work(500, 20), heavy: () => machine.work(1000, 40) }
    return { tasks, options: { windowSeconds: 10, gauge: { read, capacityWattHours: 60 } } }
  }

  test('gives the known joules, and compares within bounds', async () => {
    const { tasks, options } = setUp()
    const report = await measureOnBattery(tasks, options)
    for (const [i, joules] of [10, 40].entries()) {
      const { energy } = report.results[i]
      expect(energy).toMatchObject({ basis: 'battery', scope: 'whole device' })
      expectWithin(energy.grossJoulesPerOp.mean, joules, 0.03)
      expectInside(joules, energy.grossJoulesPerOp)
      expectWithin(energy.operationsPerCharge, 216_000 / joules, 0.03)
    }
    const times = ratio(report, 'heavy', 'light', 'grossJoules')
    expectWithin(times.mean, 4, 0.03)
    expectInside(4, times)
    expect(readReport(JSON.stringify(report))).toEqual(report)
  })

  test('leaves out the first step, which is short after unplugging', async () => {
    const machine = virtualMachine()
    // The gauge falls two percent in the first ten seconds' joules, and is then true.
    const percent = () =>
      90 - Math.min(2, machine.joules / 100) - Math.max(0, machine.joules - 200) / 2160
    const read = () => ({ time: Date.now(), level: Math.ceil(percent()) / 100, charging: false })
    const options = { windowSeconds: 10, gauge: { read, capacityWattHours: 60 } }
    const { results } = await measureOnBattery({ a: () => machine.work(500, 20) }, options)
    expectWithin(results[0].energy.watts.mean, 20, 0.01)
  })

  test('checks the drain against the power that the battery reports', async () => {
    const { tasks, options } = setUp()
    const reporting = (watts) => {
      const read = () => ({ ...options.gauge.read(), watts })
      return measureOnBattery(
        { light: tasks.light },
        { ...options, gauge: { ...options.gauge, read } },
      )
    }
    expect((await reporting(20)).warnings.join()).not.toContain('reported')
    expect((await reporting(35)).warnings.join()).toContain('reported 35.0 W')
    await expect(reporting(2)).rejects.toThrow(withCode('battery-implausible', /reports 2.0 W/))
  })

  test("does not take its bounds for noise, even in a saved report's warnings", async () => {
    const { tasks, options } = setUp()
    const report = await measureOnBattery({ light: tasks.light }, options)
    const { mean, high } = report.results[0].energy.grossJoulesPerOp
    expect(high / mean).toBeGreaterThan(1.25)
    const saved = { ...report, warnings: ['Too noisy to use: light (energy ±37%).'] }
    expect([...report.warnings, ...warningsOf(saved)].join()).not.toContain('noisy')
  })

  test('keeps the drain, without joules, when the capacity cannot be right', async () => {
    const { tasks, options } = setUp()
    const mistyped = { ...options, gauge: { read: options.gauge.read }, batteryWattHours: 6000 }
    const report = await measureOnBattery({ light: tasks.light }, mistyped)
    const { results, warnings } = report
    expect(results[0].energy.grossJoulesPerOp).toBeNull()
    expectWithin(results[0].energy.operationsPerCharge, 21_600, 0.03)
    expect(warnings.join()).toMatch(/light has no joules.*no battery gives/)
    expect(withCapacity(report, 60).warnings.join()).not.toContain('no joules')
  })

  test('counts sending in operations per charge, or gives none without a capacity', async () => {
    const { tasks, options } = setUp()
    const both = { light: { run: tasks.light, bytesSent: 50 }, heavy: tasks.heavy }
    const gauge = { read: options.gauge.read }
    const bare = await measureOnBattery(both, { ...options, gauge, radioJoulesPerByte: 1 })
    expect(bare.results[0].energy.operationsPerCharge).toBeUndefined()
    expect(ratio(bare, 'light', 'heavy', 'joules')).toBeNull()
    // 10 J of computing and 50 J of sending, against 40 J.
    const sized = withCapacity(bare, 60)
    expectWithin(sized.results[0].energy.operationsPerCharge, 216_000 / 60, 0.01)
    expectWithin(ratio(sized, 'light', 'heavy', 'joules').mean, 1.5, 0.03)
  })

  test('takes a capacity afterwards', async () => {
    const { tasks, options } = setUp()
    const bare = await measureOnBattery(tasks, { ...options, gauge: { read: options.gauge.read } })
    const { results, settings } = withCapacity(bare, 30)
    expect(settings.batteryWattHours).toBe(30)
    expectWithin(results[0].energy.grossJoulesPerOp.mean, 5, 0.03)
    expectWithin(results[1].energy.watts.mean, 20, 0.03)
  })

  test('stops when the charger is plugged in during the warm-up', async () => {
    let reads = 0
    const { tasks, options } = setUp(() => reads++ > 0)
    const run = measureOnBattery(tasks, options)
    await expect(run).rejects.toThrow(withCode('battery-not-discharging'))
  })

  test('stops when the charger is plugged in', async () => {
    const { tasks, options } = setUp((level) => level < 0.88)
    await expect(measureOnBattery(tasks, options)).rejects.toThrow(withCode('battery-charging'))
  })
})

describe("Linux's power_supply", () => {
  const pack = { type: 'Battery', status: 'Discharging' }

  test("adds packs by today's capacity, and skips a mouse", () => {
    const gauge = openPowerSupply(
      writeTree({
        AC: { type: 'Mains' },
        BAT0: { ...pack, energy_now: 10e6, energy_full: 20e6, energy_full_design: 24e6 },
        BAT1: { ...pack, status: 'Unknown', energy_now: 40e6, energy_full: 40e6 },
        mouse: { ...pack, scope: 'Device', status: 'Charging', capacity: 5 },
      }),
    )
    expect(gauge.capacityWattHours).toBe(60)
    expect(gauge.read()).toMatchObject({ level: expect.closeTo(50 / 60, 9), charging: false })
  })

  test('weighs a fall in charge by its voltage, and reads no drain into a sag', () => {
    const machine = virtualMachine()
    const files = { charge_now: 4e6, charge_full: 5e6, voltage_now: 12e6, voltage_min_design: 10e6 }
    const root = writeTree({ BAT0: { ...pack, ...files } })
    const gauge = openPowerSupply(root)
    const joulesAfter = (file, value) => {
      writeFileSync(join(root, 'BAT0', file), String(value))
      machine.work(1000)
      return gauge.read().level * gauge.capacityWattHours * 3600
    }
    const before = joulesAfter('voltage_now', 12e6)
    expect(joulesAfter('voltage_now', 11e6)).toBe(before)
    expect(before - joulesAfter('charge_now', 3.9e6)).toBeCloseTo(0.1 * 11.5 * 3600, 6)
  })

  test('gives the reported power, whichever sign the driver uses', () => {
    const wattsOf = (files) =>
      openPowerSupply(writeTree({ BAT0: { ...pack, capacity: 50, ...files } })).read().watts
    expect(wattsOf({ power_now: 7.5e6 })).toBe(7.5)
    expect(wattsOf({ current_now: -1.5e6, voltage_now: 12e6 })).toBe(18)
    expect(wattsOf({})).toBeUndefined()
  })

  test('refuses a pack that discharges while mains power is online', async () => {
    const treeWith = (online) =>
      writeTree({ AC: { type: 'Mains', online }, BAT0: { ...pack, capacity: 50 } })
    expect([powerSource(treeWith(0)), powerSource(treeWith(1))]).toEqual(['battery', 'mains'])
    await expect(
      measureOnBattery({ a() {} }, { gauge: openPowerSupply(treeWith(1)) }),
    ).rejects.toThrow(withCode('battery-not-discharging', /mains power is online/))
  })

  test('falls back on percent, and says when there is no battery', () => {
    const gauge = openPowerSupply(writeTree({ BAT0: { ...pack, status: 'Full', capacity: 97 } }))
    expect(gauge.capacityWattHours).toBeUndefined()
    expect(gauge.read()).toMatchObject({ level: 0.97, charging: true })
    expect(() => openPowerSupply(writeTree({}))).toThrow(withCode('battery-absent'))
  })
})
