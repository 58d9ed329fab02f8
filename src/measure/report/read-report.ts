/** Opens a saved report. Only the fields below are kept, each checked, so the result is safe to use. */

import { codedError } from '../../errors.js'
import { efforts, isAmount } from '../run/settings.js'
import { decodeText, type FileContent } from '../text.js'
import { type Report, reportFormat } from './report.js'

/** Gives the checked value, or throws an error that names its path. */
type Check = (value: unknown, path: string) => unknown

function invalid(problem: string): Error {
  return codedError('bad-report', `This is not a valid curvewatt report: ${problem}.`)
}

const rule =
  (wanted: string, holds: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (holds(value)) return value
    throw invalid(`${path} ${value === undefined ? 'is missing' : `must be ${wanted}`}`)
  }

const numberThat = (wanted: string, holds: (value: number) => boolean) =>
  rule(wanted, (value) => Number.isFinite(value) && holds(value as number))

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const anObject = rule('an object', isObject)
const aList = rule('a list', Array.isArray)
const text = rule('text', (value) => typeof value === 'string')
const flag = rule('true or false', (value) => typeof value === 'boolean')
const number = numberThat('a number', () => true)
const positive = numberThat('a number above 0', (value) => value > 0)
const notNegative = numberThat('a number, 0 or more', (value) => value >= 0)
const amount = numberThat('a number above 0, from 1e-30 to 1e30', (v) => v > 0 && isAmount(v))
const amountOrZero = numberThat('a number, 0 or from 1e-30 to 1e30', isAmount)
const whole = numberThat('a whole number', (value) => Number.isInteger(value) && value >= 0)
const time = numberThat('milliseconds since 1970', (value) => value >= 0 && value < 8e15)
const oneOf = (...names: string[]) =>
  rule(`one of ${names.join(', ')}`, (value) => names.includes(value as string))

const or =
  (allowed: null | undefined, check: Check): Check =>
  (value, path) =>
    value === allowed ? value : check(value, path)
const optional = (check: Check) => or(undefined, check)

const listOf =
  (check: Check): Check =>
  (value, path) =>
    (aList(value, path) as unknown[]).map((item, i) => check(item, `${path}[${i}]`))

const recordOf =
  (check: Check): Check =>
  (value, path) =>
    Object.fromEntries(
      Object.entries(anObject(value, path) as object).map(([key, item]) => [
        key,
        check(item, `${path}[${JSON.stringify(key)}]`),
      ]),
    )

const shape =
  (fields: Record<string, Check>): Check =>
  (value, path) => {
    const given = anObject(value, path) as Record<string, unknown>
    const checked = Object.entries(fields).map(
      ([key, check]) => [key, check(given[key], path ? `${path}.${key}` : key)] as const,
    )
    return Object.fromEntries(checked.filter(([, item]) => item !== undefined))
  }

const basis = oneOf('measured', 'battery', 'modelled')
const figures = optional(recordOf(notNegative))
const estimateOf = (mean: Check) =>
  shape({ mean, low: or(null, number), high: or(null, number), median: optional(number) })

const report = shape({
  format: text,
  startedAt: time,
  utcOffsetMinutes: numberThat('within a day', (value) => Math.abs(value) <= 1440),
  complete: flag,
  basis,
  scope: optional(text),
  meter: optional(text),
  machine: recordOf(rule('text or a number', (v) => typeof v === 'string' || Number.isFinite(v))),
  settings: shape({
    effort: oneOf(...Object.keys(efforts)),
    rounds: whole,
    windowSeconds: positive,
    warmUpSeconds: notNegative,
    idle: flag,
    seed: whole,
    watts: amount,
    batteryWattHours: amount,
    radioJoulesPerByte: optional(amount),
  }),
  results: listOf(
    shape({
      workload: text,
      rounds: whole,
      secondsPerOp: estimateOf(positive),
      energy: shape({
        basis,
        scope: optional(text),
        assumedWatts: optional(positive),
        grossJoulesPerOp: or(null, estimateOf(positive)),
        withRadioJoulesPerOp: optional(estimateOf(positive)),
        netJoulesPerOp: optional(estimateOf(number)),
        netResolved: optional(flag),
        watts: optional(estimateOf(positive)),
        apart: optional(recordOf(estimateOf(notNegative))),
        operationsPerPercent: optional(estimateOf(positive)),
        operationsPerCharge: optional(positive),
      }),
      counts: figures,
      wireBytes: optional(recordOf(amountOrZero)),
      bytesSent: optional(amountOrZero),
      note: optional(text),
      backend: optional(text),
      radioJoules: figures,
    }),
  ),
  windows: listOf(
    shape({
      round: whole,
      process: optional(whole),
      workload: or(null, text),
      start: time,
      end: time,
      seconds: amount,
      operations: amountOrZero,
      watts: optional(amount),
      wattsApart: optional(recordOf(amountOrZero)),
      unmetered: optional(text),
      dropped: optional(text),
    }),
  ),
  warnings: listOf(text),
})

/** The rules that span fields. */
function checkConsistency({ basis, scope, results, windows }: Report): void {
  if (basis !== 'modelled' && scope === undefined) throw invalid('scope is missing')
  const timed = new Set<string | null>()
  for (const [i, { workload, start, end, operations, dropped }] of windows.entries()) {
    if (end < start) throw invalid(`windows[${i}] ends before it starts`)
    if (workload !== null && operations === 0) throw invalid(`windows[${i}] has no operations`)
    if (dropped === undefined) timed.add(workload)
  }
  for (const [i, { workload, energy }] of results.entries()) {
    if (!timed.delete(workload)) throw invalid(`results[${i}] is a repeat, or has no window`)
    if (energy.basis !== basis) throw invalid(`results[${i}] has another basis than the report`)
  }
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch (error) {
    throw invalid(
      json.startsWith('workload,')
        ? 'it is the CSV form, which has no windows. Save the report as JSON'
        : `it is not whole JSON (${(error as Error).message.replace(/\s+/g, ' ')})`,
    )
  }
}

/** Reads a report that was saved as JSON. */
export function readReport(content: FileContent): Report {
  const saved = parseJson(decodeText(content))
  const format = isObject(saved) ? saved.format : undefined
  if (
    typeof format === 'string' &&
    format !== reportFormat &&
    format.startsWith('curvewatt-report/')
  ) {
    throw codedError(
      'report-version',
      `This report's format is ${JSON.stringify(format)}, and this version reads ${reportFormat}. Update curvewatt.`,
    )
  }
  if (format !== reportFormat) throw invalid(`its format must be "${reportFormat}"`)
  const checked = report(saved, '') as Report
  checkConsistency(checked)
  return checked
}
