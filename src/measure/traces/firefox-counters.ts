/** Picks the power counters out of a Firefox profile. The rest of it is never held in memory. */

import { JSONParser } from '@streamparser/json'
import { codedError } from '../../errors.js'
import { skipNuls } from '../../text.js'
import { shown } from './source.js'

export interface Counter {
  readonly name: string
  /** In UTC, if the profile states its start. */
  readonly times: number[]
  /** Since the sample before. The first counts from no known time, and is never used. */
  readonly picowattHours: readonly number[]
}

/** A counter as it is gathered. Its fields come in any order. */
interface Fields {
  readonly process: string
  /** The name, the category, and a raw profile's `schema`: which cell of a row is which. */
  readonly facts: Map<unknown, unknown>
  /** A saved profile's arrays by name, or the cells of a raw profile's rows by position. */
  readonly columns: Map<unknown, number[]>
}

/** In a raw profile each other process has a profile of its own, with its own start. */
const roots = ['$', '$.processes.*']
/** Older versions put the samples in groups. */
const tables = ['samples', 'sample_groups.0.samples', 'sampleGroups.0.samples']
const inTable = ['schema.*', 'data.*', 'time.*', 'timeDeltas.*', 'count.*']
const inCounter = ['name', 'category', ...tables.flatMap((t) => inTable.map((f) => `${t}.${f}`))]
const paths = roots.flatMap((root) => [
  `${root}.meta.startTime`,
  ...inCounter.map((field) => `${root}.counters.*.${field}`),
])

function append({ columns }: Fields, column: unknown, value: unknown): void {
  if (!columns.has(column)) columns.set(column, [])
  columns.get(column)?.push(typeof value === 'number' ? value : Number.NaN)
}

function counterOf({ facts, columns }: Fields, start: number): Counter {
  const name = String(facts.get('name')).replace(/\p{Cc}/gu, ' ')
  const column = (field: string) => columns.get(facts.get(field) ?? field)
  const deltas = columns.get('timeDeltas')
  const times = deltas ?? column('time') ?? []
  for (const [i, time] of times.entries()) times[i] = time + (deltas?.[i - 1] ?? start)
  const picowattHours = column('count') ?? []
  if (times.length === picowattHours.length && times.every((ms) => Math.abs(ms) < 1e13)) {
    return { name, times, picowattHours }
  }
  throw codedError('bad-trace', `The counter ${shown(name)} lacks the time of some sample.`)
}

export function powerCounters(pieces: Iterable<string>): { counters: Counter[]; isDated: boolean } {
  const starts = new Map<string, number>()
  const gathered: Fields[] = []
  let latest = { process: '', index: undefined as unknown }
  const parser = new JSONParser({ paths, keepStack: false })
  parser.onValue = ({ value, key, stack }) => {
    const depth = stack[1]?.key === 'processes' ? 3 : 1
    const process = depth === 3 ? String(stack[2]?.key) : ''
    if (stack[depth]?.key === 'meta') return void starts.set(process, Number(value) || 0)
    const index = stack[depth + 1]?.key
    if (process !== latest.process || index !== latest.index) {
      gathered.push({ process, facts: new Map(), columns: new Map() })
      latest = { process, index }
    }
    const fields = gathered.at(-1) as Fields
    if (typeof key === 'string') fields.facts.set(key, value)
    else if (!Array.isArray(value)) append(fields, stack.at(-1)?.key, value)
    else for (let cell = 0; cell < value.length; cell++) append(fields, cell, value[cell])
  }
  try {
    for (const piece of pieces) parser.write(skipNuls(piece))
    if (!parser.isEnded) parser.end()
  } catch {
    throw codedError('bad-trace', 'This profile is not whole JSON. Save it again.')
  }
  const counters = gathered
    .filter(({ facts }) => facts.get('category') === 'power')
    .map((fields) => counterOf(fields, starts.get(fields.process) ?? 0))
  return { counters, isDated: Boolean(starts.get('')) }
}
