/** A known power curve in every format, with the accidents that befall recordings. */

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readTrace } from '../../src/entries/measure.js'
import { IN_CI } from '../support/sweeps.js'
import { firefoxCounter, otherRecorders, recorders } from './recorders.js'
import { startedAt } from './support.js'

const numRuns = IN_CI ? 100 : 8
const mostWatts = 60

const scenes = fc.record({
  levels: fc.array(fc.integer({ min: 5, max: mostWatts }), { minLength: 24, maxLength: 24 }),
  at: fc.integer({ min: 0, max: 23 }),
  size: fc.integer({ min: 6, max: 30_000 }),
  slowStep: fc.boolean(),
  pick: fc.nat(1000),
})

/** Steps that each hold one of the levels. */
function stepsAt(levels, start, stepMs) {
  let total = 0
  return levels.map((watts, i) => {
    const elapsed = ((i + 1) * stepMs) / 1000
    const joules = (watts * stepMs) / 1000
    total += joules
    return { start, stepMs, time: start + elapsed * 1000, elapsed, watts, joules, total }
  })
}

const from = (steps, at, change) => steps.map((s, i) => (i >= at ? { ...s, ...change(s) } : s))
const only = (steps, at, change) => steps.with(at, { ...steps[at], ...change(steps[at]) })
const later = (ms) => (s) => ({ time: s.time + ms, elapsed: s.elapsed + ms / 1000 })
const onLine = (text, pick, change) => {
  const lines = text.trimEnd().split('\n')
  const rows = [...lines.keys()].filter((i) => i > 1 && lines[i])
  const at = rows[pick % rows.length]
  return `${lines.toSpliced(at, 1, ...change(lines[at])).join('\n')}\n`
}

/** Each gives the damaged text, and any steps that it adds to the truth. */
const accidents = {
  sleep: ({ record, steps, at, size }) => [record(from(steps, at, later(size * 500)))],
  'sleep that resets the counter': ({ record, steps, at, size }) => {
    const reset = (s) => ({ ...later(size * 1000)(s), total: s.total - steps[at].total + 50 })
    return [record(from(steps, at || 1, reset))]
  },
  'a clock that steps back': ({ record, steps, at, size }) => [
    record(from(steps, at, (s) => ({ time: s.time - size * 1000 }))),
  ],
  'one wrong time': ({ record, steps, at, size }) => [record(only(steps, at, later(size * 1000)))],
  'a spike': ({ record, steps, at, size }) => {
    const extra = ((1000 + size * 10) * steps[0].stepMs) / 1000
    const spike = (s) => ({ watts: s.watts + 1000 + size * 10, joules: s.joules + extra })
    const counted = from(steps, at, (s) => ({ total: s.total + Math.min(extra, 400) }))
    return [record(steps[0].stepMs > 250 ? only(steps, at, spike) : only(counted, at, spike))]
  },
  'a reading of zero from a counter': ({ record, steps, at }) => [
    record(only(steps, at, () => ({ total: 0 }))),
  ],
  'a second recording': ({ record, steps, levels, size }) => {
    const more = stepsAt(levels.toReversed(), steps.at(-1).time + size * 1000, steps[0].stepMs)
    return [record(steps) + record(more), more]
  },
  'a second recording at another rate': ({ record, steps, levels, size, fixedRate }) => {
    const more = stepsAt(levels, steps.at(-1).time + (20 + size) * 1000, fixedRate ? 1000 : 5000)
    return [record(steps) + record(more), more]
  },
  'a kill in mid-line, and a restart': ({ record, steps, levels, size, pick }) => {
    const more = stepsAt(levels, steps.at(-1).time + size * 1000, steps[0].stepMs)
    return [record(steps).slice(0, -2 - (pick % 9)) + record(more), more]
  },
  "a program's message": ({ record, steps, pick }) => [
    onLine(record(steps), pick, (line) => [['^C', 'Killed', 'warning: 3 files'][pick % 3], line]),
  ],
  'a garbled line': ({ record, steps, pick, size }) => [
    onLine(record(steps), pick, (line) => [
      `${line.slice(0, size % line.length)}oops${line.slice(size % line.length)}`,
    ]),
  ],
  'a row written twice': ({ record, steps, at, showsRepeats }) => [
    record(showsRepeats ? steps.toSpliced(at, 0, steps[at]) : steps),
  ],
}

const totalOf = (steps, key) => steps.reduce((total, step) => total + step[key], 0)

/** The number of the first line in which two texts differ, or NaN. */
function firstDifference(clean, damaged) {
  const lines = clean.split('\n')
  return damaged.split('\n').findIndex((line, i) => line !== lines[i]) + 1 || Number.NaN
}

function attempt(read) {
  try {
    return { trace: read() }
  } catch (error) {
    return { error }
  }
}

/** The right totals; or nearly right ones, or none, and a message that names the place. */
function expectRightOrSaid(read, truth, place, linesPerStep) {
  const namesPlace = (message) =>
    (/^(?:Line|Sample) ([^:]+):/.exec(message)?.[1].match(/\d+/g) ?? []).some(
      (line) => Math.abs(line - place) <= 3 * linesPerStep + 2,
    )
  const { trace, error } = attempt(read)
  if (error) {
    expect(error.code === 'bad-trace' && namesPlace(error.message), error.message).toBe(true)
    return
  }
  const longest = Math.max(...truth.map(({ stepMs }) => stepMs)) / 1000
  const secondsOff = Math.abs(trace.seconds - totalOf(truth, 'stepMs') / 1000)
  const joulesOff = Math.abs(trace.joules - totalOf(truth, 'joules'))
  if (secondsOff < 0.002 && joulesOff < 0.15) return
  const said = `line ${place}, off by ${secondsOff} s and ${joulesOff} J: ${trace.warnings}`
  expect(trace.warnings.some(namesPlace), said).toBe(true)
  expect(secondsOff, said).toBeLessThan(3.01 * longest)
  expect(joulesOff, said).toBeLessThan(3.01 * longest * mostWatts)
}

describe.each(Object.entries({ ...recorders, ...otherRecorders }))('%s', (name, record) => {
  const hasClock = !name.includes('by interval')
  // With no clock, or one of whole seconds beside stated lengths, a repeat looks like a sample.
  const showsRepeats = hasClock && name !== 'powermetrics'
  const fixedRate = !hasClock || name === 'PowerJoular 2'

  // At the wall, a burst is real.
  const befallen = Object.entries(accidents).filter(
    ([accident]) => name !== 'a plug meter' || accident !== 'a spike',
  )

  test.each(befallen)('%s', (_, befall) => {
    const property = fc.property(scenes, (scene) => {
      const steps = stepsAt(scene.levels, startedAt + 20, scene.slowStep || fixedRate ? 1000 : 250)
      const [text, more = []] = befall({ ...scene, record, steps, fixedRate, showsRepeats })
      const clean = record(steps)
      const read = () => readTrace(text, hasClock ? {} : { intervalSeconds: 1 })
      const linesPerStep = clean.split('\n').length / steps.length
      expectRightOrSaid(read, [...steps, ...more], firstDifference(clean, text), linesPerStep)
    })
    fc.assert(property, { seed: 1, numRuns, endOnFailure: true, includeErrorInReport: true })
  })
})

test.each(['raw', 'saved', 'saved with deltas'])('a spike in a %s Firefox profile', (form) => {
  const property = fc.property(scenes, ({ levels, at, size }) => {
    const steps = stepsAt(levels, startedAt, 100)
    const spiked = only(steps, at, () => ({ joules: 200 + size }))
    const counters = [firefoxCounter('Power: CPU package', spiked, form, startedAt - 500)]
    const read = () => readTrace(JSON.stringify({ meta: { startTime: startedAt - 500 }, counters }))
    expectRightOrSaid(read, steps, at + 2, 0)
  })
  fc.assert(property, { seed: 1, numRuns })
})
