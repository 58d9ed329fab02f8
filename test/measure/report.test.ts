import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  dropWindows,
  estimate,
  ratio,
  readReport,
  reportToCsv,
  total,
  withAssumptions,
} from '../../src/entries/measure.js'
import { reportOf, withCode } from './support.js'

const measured = { basis: 'measured', scope: 'package' }

describe('statistics', () => {
  test("agrees with Student's sleep data", () => {
    // The paired differences of "The probable error of a mean" (1908): 1.58, from 0.700 to 2.460.
    const { mean, low, high, median } = estimate([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4])
    expect([mean, low, high, median].map((value) => value.toFixed(3))).toEqual([
      '1.580',
      '0.700',
      '2.460',
      '1.300',
    ])
  })

  test('pairs ratios by round, so that a drift common to both cancels', () => {
    const report = reportOf(
      [100, 400, 1600].map((n) => ({ slow: { operations: n }, fast: { operations: 3 * n } })),
    )
    for (const figure of Object.values(ratio(report, 'slow', 'fast')))
      expect(figure).toBeCloseTo(3, 9)
    expect(ratio(report, ['slow', 'fast', 'fast'], 'fast').mean).toBeCloseTo(5, 9)
    expect(total(report, ['slow', 'fast']).median).toBeCloseTo(2 / 400 + 2 / 1200, 12)
  })

  test('gives a ratio its interval on the log scale', () => {
    const report = reportOf([2, 4, 8].map((n) => ({ a: { operations: 1 }, b: { operations: n } })))
    // log2 of the ratios is 1, 2, 3, and the t for 2 degrees of freedom is 4.303.
    const { mean, low, high } = ratio(report, 'a', 'b')
    expect(mean).toBeCloseTo(4, 9)
    expect(Math.log2(low)).toBeCloseTo(2 - 4.303 / Math.sqrt(3), 3)
    expect(Math.log2(high)).toBeCloseTo(2 + 4.303 / Math.sqrt(3), 3)
  })

  test('a model has no watts and no net energy to compare', () => {
    const report = reportOf([{ a: { operations: 1 }, b: { operations: 2 } }])
    expect(ratio(report, 'a', 'b', 'watts')).toBeNull()
    expect(total(report, 'a', 'netJoules')).toBeNull()
    expect(() => ratio(report, 'a', 'c')).toThrow(withCode('unknown-workload'))
  })
})

describe('energy', () => {
  test('takes idle power from the same round', () => {
    const rounds = [5, 15, 25].map((idle) => ({
      idle: { watts: idle },
      a: { operations: 100, watts: idle + 10 },
    }))
    const { energy } = reportOf(rounds, measured).results[0]
    expect(energy.grossJoulesPerOp.mean).toBeCloseTo(0.5, 9)
    expect(energy.netJoulesPerOp.low).toBeCloseTo(0.2, 9)
    expect(energy.netResolved).toBe(true)
  })

  test('leaves a negative net figure as it is, and calls it unresolved', () => {
    const round = { idle: { watts: 6 }, a: { operations: 2, watts: 5 } }
    const { energy } = reportOf([round, round], measured).results[0]
    expect(energy).toMatchObject({ netJoulesPerOp: { mean: -1 }, netResolved: false })
  })

  test('an unmetered window gives time and no joules', () => {
    const dark = { operations: 1, unmetered: 'gap' }
    const rounds = [
      { a: { operations: 2, watts: 10 }, b: dark },
      { a: dark, b: dark },
    ]
    const [a, b] = reportOf(rounds, measured).results
    expect(a).toMatchObject({
      secondsPerOp: { mean: 1.5 },
      energy: { grossJoulesPerOp: { mean: 10 } },
    })
    expect(b.energy).toEqual({ ...measured, grossJoulesPerOp: null })
  })

  test('can be revised after the run', () => {
    const report = reportOf([4, 4, 1].map((operations) => ({ a: { operations } })))
    report.results[0].wireBytes = { compressed: 33 }
    const kept = dropWindows(report, ({ round }) => (round === 2 ? 'hidden' : undefined))
    expect(kept.windows[2].dropped).toBe('hidden')
    const revised = withAssumptions(kept, { watts: 10, batteryWattHours: 1, radioJoulesPerByte: 2 })
    expect(revised.results[0]).toMatchObject({
      rounds: 2,
      energy: { assumedWatts: 10, grossJoulesPerOp: { mean: 5 }, operationsPerCharge: 720 },
      radioJoules: { compressed: 66 },
    })
    expect(dropWindows(report, () => 'hidden').results).toEqual([])
  })
})

describe('files', () => {
  const saved = () =>
    reportOf(
      [1, 2].map((n) => ({ idle: { watts: 9 }, a: { operations: n, watts: 5 } })),
      measured,
    )

  test('CSV keeps text as text and numbers as numbers', () => {
    const names = ['=1+1', '+a', '-a', '@a', 'a,"b"\nc', 'a;=b']
    const round = Object.fromEntries(names.map((name) => [name, { operations: 2, watts: 5 }]))
    const csv = reportToCsv(reportOf([{ ...round, idle: { watts: 9 } }], measured))
    const rows = parse(csv, { columns: true })
    expect(rows.map((row) => row.workload)).toEqual([
      "'=1+1",
      "'+a",
      "'-a",
      "'@a",
      ...names.slice(4),
    ])
    expect(csv).toContain('"a;=b"')
    expect(rows[0]).toMatchObject({
      basis: 'measured',
      gross_joules_per_op: '5',
      net_joules_per_op: '-4',
      watts_low: '',
    })
  })

  test('a report opens as PowerShell saves it, without fields that are not its own', () => {
    const json = JSON.stringify({ ...saved(), extra: 1 })
    expect(readReport(Buffer.from(`\uFEFF${json}`, 'utf16le'))).toEqual(saved())
  })

  test.each([
    [(r) => delete r.windows, 'bad-report', /windows is missing/],
    [(r) => Object.assign(r.windows[1], { start: '5' }), 'bad-report', /windows\[1\]\.start/],
    [(r) => Object.assign(r.windows[1], { operations: 0 }), 'bad-report', /no operations/],
    [(r) => Object.assign(r.results[0].energy, { basis: 'modelled' }), 'bad-report', /basis/],
    [(r) => r.results.push(r.results[0]), 'bad-report', /repeat/],
    [(r) => Object.assign(r, { format: 'curvewatt-report/2' }), 'report-version', /Update/],
  ])('a damaged report is refused by name (%#)', (damage, code, message) => {
    const report = saved()
    damage(report)
    expect(() => readReport(JSON.stringify(report))).toThrow(withCode(code, message))
  })

  test('whatever stands in a field, a report is refused or usable', () => {
    const fields = JSON.stringify(saved()).split(':').length
    const property = fc.property(fc.nat(fields), fc.jsonValue({ maxDepth: 1 }), (place, value) => {
      let seen = 0
      const json = JSON.stringify(saved(), (_, item) => (seen++ === place ? value : item))
      try {
        return reportToCsv(withAssumptions(readReport(json), {})).startsWith('workload')
      } catch (error) {
        return error.code === 'bad-report'
      }
    })
    fc.assert(property, { seed: 1, numRuns: 500 })
  })
})
