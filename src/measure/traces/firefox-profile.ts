/** The power counters of a Firefox profile: as Firefox writes it, and as the profiler saves it. */

import { codedError } from '../../errors.js'
import type { Layout } from '../readings/reading.js'
import { needsColumn, type Source, shown } from './source.js'

interface Samples {
  /** Raw: rows, and where each field stands in a row. */
  readonly schema?: { readonly time: number; readonly count: number }
  readonly data?: readonly (readonly number[])[]
  /** Saved: one array for each field. */
  readonly time?: readonly number[]
  readonly timeDeltas?: readonly number[]
  readonly count?: readonly number[]
}

interface Profile {
  readonly meta?: { readonly startTime?: number }
  readonly counters?: readonly {
    readonly name?: string
    readonly category?: string
    readonly samples?: Samples
    /** Older versions, raw and saved. */
    readonly sample_groups?: readonly { readonly samples?: Samples }[]
    readonly sampleGroups?: readonly { readonly samples?: Samples }[]
  }[]
  /** In a raw profile, each other process has a profile with its own start. */
  readonly processes?: readonly Profile[]
}

interface Counter {
  readonly name: string
  /** In UTC. */
  readonly times: Float64Array
  /** Since the sample before. The first counts from no known time, and is never used. */
  readonly joules: Float64Array
}

const joulesPerPicowattHour = 3.6e-9
/** On Apple silicon each process has a counter of this name, and there is no other. */
const perProcess = 'Process Power'
const scopes = new Map([
  ['Power: CPU package', 'package'],
  [perProcess, "Firefox's processes"],
  ['Power: DRAM', 'dram'],
  ['Power: System', 'psys'],
])

const listOf = <Item>(value: readonly Item[] | undefined) => (Array.isArray(value) ? value : [])
const numberOf = (value: unknown) => (typeof value === 'number' ? value : Number.NaN)

function counterOf(name: string, samples: Samples, start: number): Counter {
  const { schema, data, time, timeDeltas, count } = samples
  const field = (index = 0, saved?: readonly number[]) =>
    data
      ? Float64Array.from(listOf(data), (row) => numberOf(row?.[index]))
      : Float64Array.from(listOf(saved), numberOf)
  let elapsed = 0
  const times = field(schema?.time, time ?? timeDeltas).map((value) => {
    elapsed = data || time ? value : elapsed + value
    return start + elapsed
  })
  const joules = field(schema?.count, count).map((value) => value * joulesPerPicowattHour)
  if (times.length === joules.length && times.every((ms) => Math.abs(ms) < 1e13)) {
    return { name, times, joules }
  }
  throw codedError('bad-trace', `The counter ${shown(name)} lacks the time of some sample.`)
}

function countersOf(root: Profile): Counter[] {
  return [root, ...listOf(root.processes)].flatMap((profile: Profile | null) =>
    listOf(profile?.counters).flatMap((counter) => {
      if (counter?.category !== 'power') return []
      const [group] = listOf(counter.sample_groups ?? counter.sampleGroups)
      const start = numberOf(profile?.meta?.startTime) || 0
      const name = String(counter.name).replace(/\p{Cc}/gu, ' ')
      return [counterOf(name, counter.samples ?? group?.samples ?? {}, start)]
    }),
  )
}

function mainName(counters: readonly Counter[], column: string | number | undefined): string {
  const names = [...new Set(counters.map(({ name }) => name))]
  if (names.length === 0) {
    const message =
      'This profile has no power counter. Record with the Power preset of the profiler.'
    throw codedError('empty-trace', message)
  }
  const usual = ['Power: CPU package', perProcess].find((name) => names.includes(name))
  const picked = names.find((name, i) => name === column || String(i + 1) === String(column))
  const name = column === undefined ? (usual ?? (names.length === 1 && names[0])) : picked
  if (name) return name
  throw needsColumn("It is not clear which of this profile's counters to read.", names)
}

/** Gives a counter's joules between rising times, spreading each sample evenly over its span. */
function joulesBetween({ times, joules }: Counter): (from: number, to: number) => number {
  let next = 1
  return (from, to) => {
    let total = 0
    for (; next < times.length; next++) {
      const [start, end] = [times[next - 1] as number, times[next] as number]
      const overlap = Math.min(end, to) - Math.max(start, from)
      if (overlap > 0) total += ((joules[next] as number) * overlap) / (end - start)
      if (end > to) break
    }
    return total
  }
}

/** Every time at which any of these counters was sampled. */
function allTimes(counters: readonly Counter[]): Float64Array {
  const all = Float64Array.from(counters.flatMap(({ times }) => Array.from(times))).sort()
  return all.filter((time, i) => time !== all[i - 1])
}

export const isFirefoxProfile = (text: string): boolean =>
  /^\s*\{/.test(text) && /"meta"\s*:/.test(text) && /"(counters|threads)"\s*:/.test(text)

export function readFirefoxProfile(source: Source, text: string): void {
  let profile: Profile
  try {
    profile = JSON.parse(text)
  } catch {
    throw codedError('bad-trace', 'This profile is not whole JSON. Save it again.')
  }
  source.notes.unit = 'Sample'
  const all = countersOf(profile)
  const name = mainName(all, source.options.column)
  const main = all.filter((counter) => counter.name === name)
  const isApart = (other: string) => other !== name && /^(dram|psys)$/.test(scopes.get(other) ?? '')
  const counters = [...main, ...all.filter((counter) => isApart(counter.name))]
  const layout: Layout = {
    channels: counters.map((counter, i) => ({
      scope: scopes.get(counter.name) ?? counter.name,
      name: counter.name === perProcess ? `${perProcess} ${i + 1}` : counter.name,
      unit: 'joules',
    })),
    scope: scopes.get(name) ?? name,
    clock: profile.meta?.startTime ? 'utc' : 'elapsed',
    clockErrorMs: 10,
    // The profiler leaves out samples that bring no news.
    pace: 'irregular',
  }
  if (name === perProcess) {
    source.notes.warn(
      "These joules are the system's estimate of Firefox's share, added over its processes.",
    )
  }

  const lead = name === perProcess ? undefined : main[0]
  const times = lead?.times ?? allTimes(main)
  const readers = counters.map(joulesBetween)
  for (const [i, time] of times.entries()) {
    const values = readers.map((between, column) =>
      lead && column === 0 && i > 0
        ? (lead.joules[i] as number)
        : between(times[i - 1] ?? time, time),
    )
    source.add({ layout, values, time, line: i + 1 })
  }
}
