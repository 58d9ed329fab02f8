import { gzipSync } from 'node:zlib'
import studentQuantile from '@stdlib/stats-base-dists-t-quantile'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import * as entry from '../../src/entries/measure.js'
import { makeReproduction } from '../../src/entries/papers.js'
import { studentReach } from '../../src/measure/statistics.js'
import { expectWithin, reportOf, withCode } from './support.js'
import { virtualMachine } from './virtual-machine.js'

test("Student's t agrees with stdlib's, for whole and broken degrees of freedom", () => {
  const whole = Array.from({ length: 300 }, (_, i) => i + 1)
  const broken = Array.from({ length: 300 }, (_, i) => 1.04 ** i)
  for (const degrees of [...whole, ...broken]) {
    expectWithin(studentReach(degrees), studentQuantile(0.975, degrees), 1e-9)
  }
  // The normal distribution's quantile is the limit.
  expectWithin(studentReach(2 ** 32), 1.959963984540054, 1e-9)
})

test('an application that measures and compares is at most 30 kB gzipped', async () => {
  const contents = "export { compareReports, measure, ratio, readReport } from './measure.js'"
  const stdin = { contents, resolveDir: 'dist/esm' }
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  })
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(30_000)
})

const report = reportOf([{ a: { operations: 1 } }])
const trace = () => entry.readTrace('Time (s),Power (W)\n0,10\n1,10\n2,10\n')

test.each(
  Object.entries({
    measure: (options) => entry.measure({ a() {} }, options),
    measureOnBattery: (options) => entry.measureOnBattery({ a() {} }, options),
    BatteryEstimator: (options) => new entry.BatteryEstimator(options),
    withAssumptions: (options) => entry.withAssumptions(report, options),
    compareReports: (options) => entry.compareReports(report, report, options),
    joinTrace: (options) => entry.joinTrace(report, trace(), options),
    traceShift: (options) => entry.traceShift(report, trace(), options),
    makeReproduction: (options) => makeReproduction([], options),
  }),
)('%s refuses an unknown option', async (_, call) => {
  const refusal = withCode('invalid-option', /no option "joules"\. This call takes \w+/)
  await expect(async () => call({ joules: 1 })).rejects.toThrow(refusal)
})

const brief = { windowSeconds: 0.001, warmUpSeconds: 0 }

test('a round costs the same however long the run', async () => {
  const machine = virtualMachine()
  const counts = { reads: 0 }
  // All of a run's reports share one wireBytes, which each summary reads once: a getter counts them.
  const task = { run: () => machine.work(1), wireBytes: { raw: 1 } }
  const reports = []
  const onReport = (grown) => {
    if (reports.push(grown) > 1) return
    Object.defineProperty(grown.results[0].wireBytes, 'raw', { get: () => ++counts.reads })
  }
  const options = { ...brief, rounds: 200, radioJoulesPerByte: 1, onReport }
  const { windows } = await entry.measure({ task }, options)
  expect([windows.length, counts.reads]).toEqual([200, 1])
  // A report that is read late still holds the rounds that were finished at its time.
  expect(structuredClone(reports[9])).toMatchObject({ complete: false, results: [{ rounds: 10 }] })
})

test('a run whose every window is dropped fails, and says why', async () => {
  const machine = virtualMachine()
  function a() {
    machine.work(1)
    machine.setClock(1000)
  }
  await expect(entry.measure({ a }, brief)).rejects.toThrow(
    withCode('nothing-timed', /Every window of a was dropped: the clock jumped/),
  )
})
