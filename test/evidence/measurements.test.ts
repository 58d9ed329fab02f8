/** A damaged trace or report gives figures that hold together and can be used, or one of our errors. */
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  dropWindows,
  joinTrace,
  ratio,
  readReport,
  readTrace,
  reportToCsv,
  withAssumptions,
} from '../../src/entries/measure.js'
import { recorders, stepsOf } from '../measure/recorders.js'
import { reportOf, startedAt, withCode } from '../measure/support.js'
import { edgeBytes, edited, holds, timeout, unlessRefused, withValuesReplaced } from './support.js'

const round = (watts) => ({
  idle: { watts: watts && 4 },
  a: { operations: 1000, watts },
  b: { operations: 30, watts, wattsApart: watts && { dram: 2 } },
})
const modelled = reportOf([round(), round()], { seconds: 1 })
const measured = reportOf([round(20), round(22)], { basis: 'measured', scope: 'package' })

const pieces = fc.oneof(
  fc.constantFrom(...'0159-+.,;:"e\n\r\t\0 #*\uFEFF', 'NaN', 'Infinity', '1e308', '1e-320', '-1'),
  fc.constantFrom('9'.repeat(20), '9'.repeat(400), '__proto__', 'constructor'),
  fc.string({ maxLength: 4 }),
)

/** The text with up to three whole numbers replaced by extreme ones. */
function withNumbersReplaced(text) {
  const extremes = ['0', '-1', '1e20', '1e200', '1e308', '-1e308', '1e-320', '9'.repeat(308)]
  const count = text.match(/[\d.]+/g).length
  const change = fc.tuple(fc.noBias(fc.nat(count - 1)), fc.constantFrom(...extremes))
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const byIndex = new Map(changes)
    let index = 0
    return text.replace(/[\d.]+/g, (number) => byIndex.get(index++) ?? number)
  })
}

/** Saved and opened again, it must be the same: JSON would turn a NaN or an infinity into null. */
function expectSavable(report) {
  if (report) expect(readReport(JSON.stringify(report))).toEqual(unsigned(report))
}

/** JSON has no -0. */
const unsigned = (value) => {
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : value
  if (Array.isArray(value)) return value.map(unsigned)
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unsigned(item)]))
}

function checkTrace(content) {
  const trace = unlessRefused(() => readTrace(content))
  if (!trace) return false
  for (const { seconds, joules, meanWatts } of [trace, ...trace.apart]) {
    const known = [seconds, joules, meanWatts].filter((figure) => figure !== null)
    expect(known.filter((figure) => !(figure > 0 && figure < Infinity))).toEqual([])
    if (known.length === 3) expect((meanWatts * seconds) / joules).toBeCloseTo(1, 9)
  }
  const times = [...(trace.recording?.times ?? [])]
  expect(times.every(Number.isFinite)).toBe(true)
  expect(times).toEqual([...times].sort((a, b) => a - b))
  expectSavable(unlessRefused(() => joinTrace(modelled, trace)))
  return true
}

function checkReport(content) {
  const report = unlessRefused(() => readReport(content))
  if (!report) return false
  expectSavable(report)
  expect(reportToCsv(report)).toMatch(/^workload\b/)
  expectSavable(unlessRefused(() => withAssumptions(report, { watts: 10 })))
  expectSavable(
    unlessRefused(() => dropWindows(report, ({ round }) => (round ? 'noise' : undefined))),
  )
  unlessRefused(() => ratio(report, 'a', 'b'))
  return true
}

function holdsWithBothVerdicts(runs, inputs, check) {
  const verdicts = new Set()
  holds(
    runs,
    fc.property(inputs, (input) => void verdicts.add(check(input))),
  )
  expect(verdicts.size).toBe(2)
}

describe('readTrace', { timeout }, () => {
  const steps = stepsOf(startedAt - 1000, 45, 200, (time) => 20 + Math.sin(time / 300))

  test.each(Object.entries(recorders))('on edited %s traces', (_, record) => {
    const text = record(steps)
    const encodings = ['utf8', 'utf16le'].map((encoding) => Buffer.from(`\uFEFF${text}`, encoding))
    const inputs = fc.oneof(
      { weight: 3, arbitrary: edited([text], pieces) },
      edited(encodings, edgeBytes),
      { weight: 3, arbitrary: withNumbersReplaced(text) },
      fc.nat(300).map((length) => text.slice(0, length)),
    )
    holdsWithBothVerdicts(400, inputs, checkTrace)
  })
})

describe('readReport', { timeout }, () => {
  const saved = [modelled, measured].map((report) => JSON.stringify(report))
  const values = fc.oneof(
    fc.constantFrom(0, -1, 0.5, 2, 1e308, 5e-324, 2 ** 53, null, 'a', 'b', 'battery', '__proto__'),
    fc.jsonValue({ maxDepth: 1 }),
  )

  test('on edited text', () => {
    holdsWithBothVerdicts(1000, edited(saved, pieces), checkReport)
  })

  test('on reports with values replaced', () => {
    const reports = withValuesReplaced(
      saved.map((json) => JSON.parse(json)),
      values,
    )
    holdsWithBothVerdicts(
      1500,
      reports.map((report) => JSON.stringify(report)),
      checkReport,
    )
  })
})

test('figures that would overflow are refused where they stand', () => {
  const trace = 'Delta,Time,CPU_ENERGY (J)\n0,1000,5\n0,1100,1e308\n'
  expect(() => readTrace(trace)).toThrow(withCode('bad-trace', /Line 3: "1e308".*any meter/))
  const windows = modelled.windows.map((window) => ({ ...window, seconds: 1e308 }))
  expect(() => readReport(JSON.stringify({ ...modelled, windows }))).toThrow(
    withCode('bad-report', /windows\[0\]\.seconds.*1e30/),
  )
})

test('neither takes noise for a file', { timeout }, () => {
  const noise = fc.oneof(
    fc.uint8Array({ size: 'medium' }),
    fc.string({ unit: 'binary' }),
    fc.json(),
  )
  holds(
    500,
    fc.property(noise, (content) => !checkTrace(content) && !checkReport(content)),
  )
})
