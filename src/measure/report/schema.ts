/**
 * What a report may hold. Saved reports are checked against it, and so is whatever a caller gives
 * that will end up in one. Each message says what a value must be.
 */

import * as v from 'valibot'
import { isAmount } from '../../options.js'
import type { Effort, Report } from './report.js'
import { reportFormat } from './report.js'
import { efforts } from './settings.js'

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const numberThat = (wanted: string, holds: (value: number) => boolean = () => true) =>
  v.pipe(v.number(wanted), v.finite(wanted), v.check(holds, wanted))

export const text = v.string('text')
export const flag = v.boolean('true or false')
const number = numberThat('a number')
const positive = numberThat('a number above 0', (value) => value > 0)
const notNegative = numberThat('a number, 0 or more', (value) => value >= 0)
const amount = numberThat('a number above 0, from 1e-30 to 1e30', (n) => n > 0 && isAmount(n))
const amountOrZero = numberThat('a number, 0 or from 1e-30 to 1e30', isAmount)
const whole = numberThat('a whole number', (value) => Number.isInteger(value) && value >= 0)
const time = numberThat('milliseconds since 1970', (value) => value >= 0 && value < 8e15)

export const oneOf = <const Name extends string>(names: readonly Name[]) =>
  v.picklist(names, `one of ${names.join(', ')}`)

export const listOf = <Item extends v.GenericSchema>(item: Item) => v.array(item, 'a list')

/** Fields that are not named are dropped. */
export const shape = <Fields extends v.ObjectEntries>(fields: Fields) =>
  v.object(fields, 'an object')

/**
 * Values under names of the user's choice, without those that JSON would leave out. It goes by way
 * of a Map, since `v.record` takes lists too and drops names such as `prototype`.
 */
const recordOf = <Item>(item: v.GenericSchema<unknown, Item>) =>
  v.pipe(
    v.custom<Record<string, unknown>>(isObject, 'an object'),
    v.transform((given) => new Map(Object.entries(given).filter(([, each]) => each !== undefined))),
    v.map(text, item),
    v.transform((checked) => Object.fromEntries(checked)),
  )

const basis = oneOf(['measured', 'battery', 'modelled'])

const estimateOf = (mean: typeof number) =>
  shape({ mean, low: v.nullable(number), high: v.nullable(number), median: v.optional(number) })

export const estimateSchema = estimateOf(number)

export const machineSchema = recordOf(v.union([text, number], 'text or a number'))

export const detailsSchema = shape({
  counts: v.optional(recordOf(notNegative)),
  wireBytes: v.optional(recordOf(amountOrZero)),
  bytesSent: v.optional(amountOrZero),
  note: v.optional(text),
  backend: v.optional(text),
  definitions: v.optional(listOf(text)),
})

export const meteringSchema = shape({
  watts: v.optional(amount),
  wattsApart: v.optional(recordOf(amountOrZero)),
  unmetered: v.optional(text),
})

/** What a `Meter` says of itself. */
export const meterFactsSchema = shape({
  scope: text,
  name: v.optional(text),
  periodSeconds: v.optional(amount),
  clockErrorMs: v.optional(notNegative),
  warnings: v.optional(listOf(text)),
})

const settings = shape({
  effort: oneOf(Object.keys(efforts) as Effort[]),
  rounds: whole,
  processes: v.optional(whole),
  windowSeconds: positive,
  warmUpSeconds: notNegative,
  idle: flag,
  seed: whole,
  watts: amount,
  batteryWattHours: amount,
  radioJoulesPerByte: v.optional(amount),
})

const energy = shape({
  basis,
  scope: v.optional(text),
  assumedWatts: v.optional(positive),
  grossJoulesPerOp: v.nullable(estimateOf(positive)),
  withRadioJoulesPerOp: v.optional(estimateOf(positive)),
  netJoulesPerOp: v.optional(estimateSchema),
  netResolved: v.optional(flag),
  watts: v.optional(estimateOf(positive)),
  apart: v.optional(recordOf(estimateOf(notNegative))),
  operationsPerPercent: v.optional(estimateOf(positive)),
  operationsPerCharge: v.optional(positive),
})

const result = shape({
  workload: text,
  rounds: whole,
  secondsPerOp: estimateOf(positive),
  energy,
  ...detailsSchema.entries,
  radioJoules: v.optional(recordOf(notNegative)),
})

const window = shape({
  round: whole,
  process: v.optional(whole),
  workload: v.nullable(text),
  start: time,
  end: time,
  seconds: amount,
  operations: amountOrZero,
  ...meteringSchema.entries,
  dropped: v.optional(text),
})

export const reportSchema: v.GenericSchema<unknown, Report> = shape({
  format: v.literal(reportFormat, `"${reportFormat}"`),
  name: v.optional(text),
  startedAt: time,
  utcOffsetMinutes: numberThat('within a day', (value) => Math.abs(value) <= 1440),
  complete: flag,
  basis,
  scope: v.optional(text),
  meter: v.optional(text),
  machine: machineSchema,
  settings,
  results: listOf(result),
  windows: listOf(window),
  warnings: listOf(text),
})

/** A step as JavaScript writes it: `.start`, `[3]` or `["cpu"]`. */
function stepOf({ type, key }: v.IssuePathItem): string {
  return type === 'object' ? `.${key}` : `[${JSON.stringify(key)}]`
}

/**
 * The checked copy of `value`, or else it throws what `refuse` makes of the first problem, such as
 * `windows[3].start is missing`. `name` is where the path starts.
 */
export function checked<Output>(
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
  name: string,
  refuse: (problem: string) => Error,
): Output {
  const outcome = v.safeParse(schema, value, { abortEarly: true })
  if (outcome.success) return outcome.output
  const [{ path = [], input, message }] = outcome.issues
  const place = (name + path.map(stepOf).join('')).replace(/^\./, '')
  throw refuse(`${place} ${input === undefined ? 'is missing' : `must be ${message}`}`)
}
