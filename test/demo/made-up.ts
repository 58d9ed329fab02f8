/** Reports and traces whose figures are chosen, so that a test knows what the page must show. */

import { readFileSync } from 'node:fs'
import { withAssumptions } from '../../src/entries/measure.js'

export const storedText = (path) => readFileSync(new URL(path, import.meta.url), 'utf8')

/**
 * A modelled report from `{ workload: seconds per operation in each round }`. Its windows last a
 * second each and follow one another. `null` is a window that was dropped.
 */
export function reportOf(times, { hour = 0, cpu = 'Test CPU', watts = 25, details = {} } = {}) {
  const startedAt = Date.UTC(2026, 0, 1, hour)
  const names = Object.keys(times)
  const rounds = times[names[0]].length
  const windows = Array.from({ length: rounds * names.length }, (_, index) => {
    const [round, workload] = [Math.floor(index / names.length), names[index % names.length]]
    const [start, seconds] = [startedAt + 1000 * (index + 1), times[workload][round]]
    const timing = { round, workload, start, end: start + 1000, seconds: 1 }
    return seconds
      ? { ...timing, operations: 1 / seconds }
      : { ...timing, operations: 1, dropped: 'the tab was hidden' }
  })
  const method = { effort: 'quick', rounds, windowSeconds: 1, warmUpSeconds: 1, idle: false }
  const report = {
    format: 'curvewatt-report/1',
    startedAt,
    utcOffsetMinutes: 0,
    complete: true,
    basis: 'modelled',
    machine: { cpu },
    settings: { ...method, seed: 1, watts, batteryWattHours: 60 },
    results: names.map((workload) => ({ workload, ...details[workload] })),
    windows,
    warnings: [],
  }
  return withAssumptions(report, {})
}

/** EnergiBridge's CSV of steady power, with 2 W of DRAM, from a second before a report to after it. */
export function traceOver({ startedAt, windows }, watts, clockOffset = 0) {
  const first = Math.floor(startedAt) - 1000
  const samples = Math.ceil((windows.at(-1).end + 1000 - first) / 20)
  const lines = Array.from({ length: samples }, (_, i) =>
    [20, first + 20 * i + clockOffset, (watts * i) / 50, (2 * i) / 50].join(),
  )
  return `Delta,Time,PACKAGE_ENERGY (J),DRAM_ENERGY (J)\n${lines.join('\n')}\n`
}
