/** Reports, traces and a battery whose figures are chosen, so that a test knows what the page must show. */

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

export const exchangeBytes = {
  'X25519/exchange': { bytesSent: 64 },
  'ML-KEM-768/exchange': { bytesSent: 2064 },
}

/** At 10 W the KEM saves 2 mJ and sends 2,000 bytes more, so the two break even at 1 µJ a byte. */
export const exchangesAt = (hour) =>
  reportOf(
    { 'X25519/exchange': [3e-4, 3e-4], 'ML-KEM-768/exchange': [1e-4, 1e-4] },
    { hour, watts: 10, details: exchangeBytes },
  )

/** EnergiBridge's CSV of steady power, with 2 W of DRAM, from a second before a report to after it. */
export function traceOver({ startedAt, windows }, watts, clockOffset = 0) {
  const first = Math.floor(startedAt) - 1000
  const samples = Math.ceil((windows.at(-1).end + 1000 - first) / 20)
  const lines = Array.from({ length: samples }, (_, i) =>
    [20, first + 20 * i + clockOffset, (watts * i) / 50, (2 * i) / 50].join(),
  )
  return `Delta,Time,PACKAGE_ENERGY (J),DRAM_ENERGY (J)\n${lines.join('\n')}\n`
}

/** A battery on mains power, and a wake lock. `drain(ms, share)` loses a share in every `ms`. */
export function scriptedDevice() {
  const battery = Object.assign(new EventTarget(), { level: 0.9, charging: true })
  const change = (event, state) => Object.assign(battery, state).dispatchEvent(new Event(event))
  const locks = new Set()
  navigator.getBattery = async () => battery
  navigator.wakeLock.request = async () => {
    const lock = Object.assign(new EventTarget(), { release: async () => locks.delete(lock) })
    locks.add(lock)
    return lock
  }
  document.addEventListener('visibilitychange', () => document.hidden && locks.clear())
  Object.assign(window, {
    locks,
    plugIn: () => change('chargingchange', { charging: true }),
    unplug: () => change('chargingchange', { charging: false }),
    drain(ms, share = 0.01) {
      for (let step = 1; step < 90; step++) {
        setTimeout(() => change('levelchange', { level: 0.9 - step * share }), step * ms)
      }
    },
  })
}
