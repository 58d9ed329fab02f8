/** The power counters of a Firefox profile: as Firefox writes it, and as the profiler saves it. */

import { codedError } from '../../errors.js'
import type { Legend } from '../readings/reading.js'
import { type Counter, powerCounters } from './firefox-counters.js'
import { needsColumn, type Source } from './source.js'

const joulesPerPicowattHour = 3.6e-9
/** On Apple silicon each process has a counter of this name, and there is no other. */
const perProcess = 'Process Power'
const scopes = new Map([
  ['Power: CPU package', 'package'],
  [perProcess, "Firefox's processes"],
  ['Power: DRAM', 'dram'],
  ['Power: System', 'psys'],
])

function mainName(counters: readonly Counter[], column: string | number | undefined): string {
  const names = [...new Set(counters.map(({ name }) => name))]
  if (names.length === 0) {
    const message =
      'This profile has no power counter. Record with the Power preset of the profiler.'
    throw codedError('empty-trace', message)
  }
  // Other counters named `Power: …` are parts, such as DRAM. An outside meter's has its own name.
  const only = names.length === 1 && !/^power:/i.test(names[0] as string) ? names[0] : undefined
  const usual = ['Power: CPU package', perProcess].find((name) => names.includes(name)) ?? only
  const picked = names.find((name, i) => name === column || String(i + 1) === String(column))
  const name = column === undefined ? usual : picked
  if (name) return name
  throw needsColumn("It is not clear which of this profile's counters to read.", names)
}

/** Gives a counter's joules between rising times, spreading each sample evenly over its span. */
function joulesBetween({ times, picowattHours }: Counter): (from: number, to: number) => number {
  let next = 1
  return (from, to) => {
    let total = 0
    for (; next < times.length; next++) {
      const [start, end] = [times[next - 1] as number, times[next] as number]
      const overlap = Math.min(end, to) - Math.max(start, from)
      if (overlap > 0) total += ((picowattHours[next] as number) * overlap) / (end - start)
      if (end > to) break
    }
    return total * joulesPerPicowattHour
  }
}

/** Every time at which any of these counters was sampled. */
function allTimes(counters: readonly Counter[]): Float64Array {
  const all = Float64Array.from(counters.flatMap(({ times }) => times)).sort()
  return all.filter((time, i) => time !== all[i - 1])
}

/** Either form of a profile begins with one of these members. */
export const isFirefoxProfile = (head: string): boolean =>
  /^\s*\{\s*"(meta|libs|counters|threads|shared|process|pages|paused|profil|sources)\w*"\s*:/.test(
    head,
  )

export function readFirefoxProfile(source: Source, pieces: Iterable<string>): void {
  source.notes.unit = 'Sample'
  const { counters: all, isDated } = powerCounters(pieces)
  const name = mainName(all, source.options.column)
  const main = all.filter((counter) => counter.name === name)
  const isApart = (other: string) => other !== name && /^(dram|psys)$/.test(scopes.get(other) ?? '')
  const counters = [...main, ...all.filter((counter) => isApart(counter.name))]
  const legend: Legend = {
    channels: counters.map((counter, i) => ({
      scope: scopes.get(counter.name) ?? counter.name,
      name: counter.name === perProcess ? `${perProcess} ${i + 1}` : counter.name,
      unit: 'joules',
    })),
    scope: scopes.get(name) ?? name,
    clock: isDated ? 'utc' : 'elapsed',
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
        ? (lead.picowattHours[i] as number) * joulesPerPicowattHour
        : between(times[i - 1] ?? time, time),
    )
    source.add({ legend, values, time, line: i + 1 })
  }
}
