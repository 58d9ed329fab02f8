import { describe, expect, test } from 'vitest'
import {
  breakEvenJoulesPerByte,
  compareReports,
  ratio,
  readReport,
  reportToCsv,
  total,
  withAssumptions,
} from '../../src/entries/measure.js'
import { efforts } from '../../src/measure/report/settings.js'
import { summarize } from '../../src/measure/report/summary.js'
import { reportOf, withCode } from './support.js'

const measured = { basis: 'measured', scope: 'package' }
/** Windows last 2 s, so each of these is one round's seconds per operation, in its own process. */
const timed = (seconds, head = {}, more = (round) => ({ process: round })) =>
  reportOf(
    seconds.map((each, round) => ({ a: { operations: 2 / each, ...more(round) } })),
    head,
  )

describe('two reports', () => {
  test("give B over A with Welch's interval", () => {
    // scipy.stats.ttest_ind(log(b), log(a), equal_var=False).confidence_interval(), exponentiated.
    const [a, b] = [timed([1, 1.1, 0.9, 1.05]), timed([2.4, 1.9, 2.2])]
    const [{ seconds, grossJoules }] = compareReports(a, b).rows
    expect(seconds.mean).toBeCloseTo(2.135943, 5)
    expect(seconds.low).toBeCloseTo(1.687158, 5)
    expect(seconds.high).toBeCloseTo(2.704106, 5)
    expect(grossJoules.high).toBeCloseTo(seconds.high, 9)
  })

  test('give no interval from one round, and a point from rounds that never vary', () => {
    const { seconds } = compareReports(timed([1]), timed([2, 2])).rows[0]
    expect(seconds).toEqual({ mean: 2, low: null, high: null })
    expect(compareReports(timed([1, 1]), timed([2, 2])).rows[0].seconds.low).toBe(2)
  })

  test('count the processes that ran, not those that were asked for', () => {
    const stopped = timed([2, 2.1], { complete: false }, () => ({ process: 0 }))
    stopped.settings.processes = 5
    const [{ seconds, joules }] = compareReports(timed([1, 1.1, 0.9]), stopped).rows
    expect([seconds.low, seconds.high, joules.low]).toEqual([null, null, null])
  })

  test.each([
    [{}, /bases differ.*measured \(package\).*modelled at 25 W/],
    [{ ...measured, scope: 'psys' }, /scopes differ.*package.*psys/],
    [{ ...measured, meter: 'turbostat' }, /meters differ.*rapl.*turbostat/],
  ])('warn where the joules are of another kind: %j', (head, warning) => {
    const drawing = (head) => timed([1, 1], head, () => ({ watts: 10 }))
    const a = drawing({ ...measured, meter: 'rapl' })
    expect(compareReports(a, drawing(head)).warnings).toEqual([expect.stringMatching(warning)])
    expect(compareReports(a, a).warnings).toEqual([])
  })

  test('name what only one has, and refuse to compare nothing', () => {
    const of = (...names) =>
      reportOf([Object.fromEntries(names.map((n) => [n, { operations: 1 }]))])
    expect(compareReports(of('a', 'b'), of('b', 'c')).warnings).toEqual([
      'Only A has a.',
      'Only B has c.',
    ])
    expect(compareReports(of('a'), of('a', 'b'), { names: ['A', 'D'] }).warnings).toEqual([
      'Only D has b.',
    ])
    expect(() => compareReports(of('a'), of('c'))).toThrow(withCode('nothing-in-common'))
  })
})

describe('whole exchanges', () => {
  // 10 W: 20 mJ and 64 bytes, against 10 mJ and 2,064 bytes.
  const round = {
    small: { operations: 1000, watts: 10 },
    quick: { operations: 2000, watts: 10 },
    worst: { operations: 500, watts: 10 },
    silent: { operations: 500, watts: 10 },
  }
  const report = summarize(reportOf([round, round], measured), [
    { workload: 'small', bytesSent: 64 },
    { workload: 'quick', bytesSent: 2064 },
    { workload: 'worst', bytesSent: 3000 },
    { workload: 'silent' },
  ])

  test('break even where both totals are equal', () => {
    const { mean } = breakEvenJoulesPerByte(report, 'quick', 'small')
    expect(mean).toBeCloseTo(5e-6, 12)
    expect(breakEvenJoulesPerByte(report, 'small', 'quick').mean).toBe(mean)
    const costed = withAssumptions(report, { radioJoulesPerByte: mean })
    const [small, quick, , silent] = costed.results.map(({ energy }) => energy.withRadioJoulesPerOp)
    expect(small.mean).toBeCloseTo(0.02032, 9)
    expect(quick.mean).toBeCloseTo(0.02032, 9)
    expect(silent).toBeUndefined()
    expect(readReport(JSON.stringify(costed))).toEqual(costed)
    expect(reportToCsv(costed)).toMatch(/bytes_sent,with_radio_joules_per_op,/)
  })

  test('never break even where one is better at both', () => {
    expect(breakEvenJoulesPerByte(report, 'small', 'worst')).toBeNull()
    expect(breakEvenJoulesPerByte(report, 'small', 'small')).toBeNull()
    expect(() => breakEvenJoulesPerByte(report, 'small', 'silent')).toThrow(
      withCode('no-bytes-sent'),
    )
  })
})

test('the total of watts is weighted by time', () => {
  // 3 ms at 10 W and 1 ms at 30 W are 60 mJ in 4 ms.
  const round = {
    long: { operations: 2000 / 3, watts: 10 },
    short: { operations: 2000, watts: 30 },
  }
  const report = reportOf([round, round], measured)
  expect(total(report, ['long', 'short'], 'watts').mean).toBeCloseTo(15, 9)
  expect(total(report, ['long', 'long'], 'watts').mean).toBeCloseTo(10, 9)
  expect(ratio(report, ['long', 'short'], 'short', 'watts').mean).toBeCloseTo(0.5, 9)
})

test('rounds in one process count as one value', () => {
  // The means are 1, 2 and 3, and Student's t for two degrees of freedom is 4.303.
  const seconds = [1, 1, 1, 2, 2, 2, 3, 3, 3]
  const report = timed(seconds, {}, (round) => ({ process: Math.floor(round / 3) }))
  const [{ secondsPerOp, rounds }] = readReport(JSON.stringify(report)).results
  expect(rounds).toBe(9)
  expect(secondsPerOp.high).toBeCloseTo(2 + 4.303 / Math.sqrt(3), 3)
  expect(total(report, 'a')).toEqual(secondsPerOp)
  const widthOf = (each) => compareReports(each, each).rows[0].seconds.high
  expect(widthOf(report)).toBeGreaterThan(2 * widthOf(timed(seconds)))
})

describe('verdicts, on simulated runs at standard effort', () => {
  const normal = (() => {
    let state = 1
    const uniform = () => {
      state = (state * 48271) % 2147483647
      return state / 2147483647
    }
    return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
  })()

  /** Each process is off by 3%, and each of its rounds by 1% more. */
  function simulated(slowdown, processes = efforts.standard.processes) {
    const { rounds } = efforts.standard
    const offsets = Array.from({ length: processes }, () => 0.03 * normal())
    const processOf = (round) => Math.floor((round * processes) / rounds)
    const seconds = Array.from(
      { length: rounds },
      (_, round) => slowdown * Math.exp(offsets[processOf(round)] + 0.01 * normal()),
    )
    return timed(seconds, {}, (round) => ({ process: processOf(round) }))
  }

  function shareOf(pairs, slowdown, isCalled, processes = undefined) {
    const ratios = Array.from({ length: pairs }, () =>
      compareReports(simulated(1, processes), simulated(slowdown, processes)),
    )
    return ratios.filter(({ rows }) => isCalled(rows[0].seconds)).length / pairs
  }
  const differs = ({ low, high }) => low !== null && (low > 1 || high < 1)

  test('call identical builds different about 5% of the time', () => {
    // The standard error of a share of 5% among 1,000 pairs is 0.7%.
    const share = shareOf(1000, 1, differs)
    expect(share).toBeGreaterThan(0.03)
    expect(share).toBeLessThan(0.07)
  })

  test('find a slowdown of 10%', () => {
    expect(shareOf(200, 1.1, ({ low }) => low > 1)).toBeGreaterThan(0.95)
  })

  test('are never given from one process', () => {
    expect(shareOf(20, 1.1, ({ low, high }) => low === null && high === null, 1)).toBe(1)
  })
})
