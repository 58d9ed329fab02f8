import { expect } from 'vitest'
import { summarize } from '../../src/measure/report/summary.js'

export function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share)
}

export const withCode = (code, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) })

/** 10:00:00 UTC, which is noon where the made-up reports were made. */
export const startedAt = Date.UTC(2025, 5, 15, 10)

/**
 * A report whose windows lie end to end, from a second after its start. Each round is
 * `{ workload: { operations, ...window } }`, where `idle` is the idle window.
 */
export function reportOf(rounds, { seconds = 2, ...head } = {}) {
  const windows = rounds
    .flatMap((slots, round) => Object.entries(slots).map(([name, slot]) => ({ round, name, slot })))
    .map(({ round, name, slot }, i) => {
      const start = startedAt + 1000 + i * seconds * 1000
      const workload = name === 'idle' ? null : name
      return {
        round,
        workload,
        start,
        end: start + seconds * 1000,
        seconds,
        operations: 0,
        ...slot,
      }
    })
  const settings = {
    effort: 'standard',
    rounds: rounds.length,
    windowSeconds: seconds,
    warmUpSeconds: 1,
    idle: true,
    seed: 1,
    watts: 25,
    batteryWattHours: 60,
  }
  const run = {
    format: 'curvewatt-report/1',
    startedAt,
    utcOffsetMinutes: 120,
    complete: true,
    basis: 'modelled',
    machine: { runtime: 'none' },
    settings,
    windows,
    warnings: [],
    ...head,
  }
  const names = Object.keys(rounds[0]).filter((name) => name !== 'idle')
  return summarize(
    run,
    names.map((workload) => ({ workload })),
  )
}
