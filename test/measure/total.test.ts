import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import {
  cheapest,
  compareReports,
  costOf,
  ratio,
  readReport,
  reportToCsv,
  total,
  withAssumptions,
} from '../../src/entries/measure.js'
import { reportBlocks } from '../../src/measure/present/report-blocks.js'
import { summarize } from '../../src/measure/report/summary.js'
import { reportOf } from './support.js'

/** At 10 W: 20 mJ and 100 bytes against 10 mJ and 2,000 bytes, and 40 mJ that sends nothing. */
function exchanges(noise = [1, 1, 1]) {
  const rounds = noise.map((factor, process) => ({
    small: { operations: 1000 * factor, watts: 10, process },
    quick: { operations: 2000 / factor, watts: 10, process },
    silent: { operations: 500, watts: 10, process },
  }))
  return summarize(reportOf(rounds, { basis: 'measured', scope: 'package' }), [
    { workload: 'small', bytesSent: 100 },
    { workload: 'quick', bytesSent: 2000 },
    { workload: 'silent' },
  ])
}

/** With this radio they cost 30 mJ and 210 mJ, and the battery holds 3,600 J. */
const assumptions = { radioJoulesPerByte: 1e-4, batteryWattHours: 1 }
const report = withAssumptions(exchanges(), assumptions)
const near = (value) => expect.closeTo(value, 9)

const tableOf = (shown, name) =>
  reportBlocks([{ name: '', report: shown }], new Map()).find(({ table }) => table?.name === name)
    .table
const column = ({ columns, rows }, title) =>
  rows.map((row) => row[columns.findIndex((each) => each.title === title)].split(/ +±/)[0])

test('the total is computing plus sending, and a charge lasts for totals', () => {
  expect(costOf(report, 'quick')).toMatchObject({
    computing: { mean: near(0.01) },
    sending: near(0.2),
    total: { mean: near(0.21) },
    operationsPerCharge: near(3600 / 0.21),
  })
  expect(costOf(report, 'silent')).toMatchObject({ sending: null, total: { mean: near(0.04) } })
  expect(report.results[0].energy.operationsPerCharge).toEqual(near(120_000))
})

test('sums, ratios, rankings and comparisons take the same total', () => {
  expect(total(report, ['small', 'quick'], 'joules').mean).toEqual(near(0.24))
  expect(ratio(report, 'quick', 'small', 'joules').mean).toEqual(near(7))
  expect(cheapest(report, ['quick', 'small', 'silent'])).toEqual(['small'])
  expect(cheapest(report, ['small', 'quick', 'silent'], 'grossJoules')).toEqual(['quick'])
  const { rows, warnings } = compareReports(exchanges(), report)
  expect([rows[1].joules.mean, rows[1].grossJoules.mean]).toEqual([near(21), near(1)])
  expect(warnings).toEqual([expect.stringMatching(/radios differ.*left out.*100 µJ/)])
})

test('so do tables and CSV, even of a report that was saved with computing alone', () => {
  const saved = structuredClone(report)
  for (const { energy } of saved.results) {
    energy.operationsPerCharge = 3600 / energy.grossJoulesPerOp.mean
  }
  const opened = readReport(JSON.stringify(saved))
  expect(opened).toEqual(saved)
  const results = tableOf(opened, 'results')
  expect(column(results, 'Energy/op')).toEqual(['30.0 mJ', '210 mJ', '40.0 mJ'])
  expect(column(results, 'Ops/1 Wh')).toEqual(['≤ 120,000', '≤ 17,100', '≤ 90,000'])
  const parts = ['Computing', 'Sending', 'Total'].map((title) =>
    column(tableOf(opened, 'exchanges'), title).at(1),
  )
  expect(parts).toEqual(['10.0 mJ', '200 mJ', '210 mJ'])
  expect(parse(reportToCsv(opened), { columns: true, cast: true })[1]).toMatchObject({
    gross_joules_per_op: near(0.01),
    sending_joules_per_op: near(0.2),
    total_joules_per_op: near(0.21),
    operations_per_charge: near(3600 / 0.21),
  })
})

test.each([
  ['wide intervals', [0.4, 1, 2.5]],
  ['one round', [1]],
])('%s name no winner and no break-even', (_, noise) => {
  const vague = exchanges(noise)
  expect(cheapest(vague, ['small', 'quick'])).toEqual(['quick', 'small'])
  expect(column(tableOf(vague, 'break-even'), 'Energy/byte')).toEqual(['not resolved'])
})

test("a report's name survives saving and revising", () => {
  const opened = readReport(JSON.stringify({ ...report, name: 'On the train' }))
  expect(withAssumptions(opened, { watts: 5 }).name).toBe('On the train')
})

test.each(['=1+1', ' =1+1', '\u00a0@SUM(A1)', '\n-1', '\tx', '＝1'])(
  'in CSV the name %j stays text',
  (name) => {
    const [row] = parse(reportToCsv(reportOf([{ [name]: { operations: 1 } }])), { columns: true })
    expect(row.workload).toBe(`'${name}`)
  },
)
