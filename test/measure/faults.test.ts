import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readTrace } from '../../src/entries/measure.js'
import { expectWithin, withCode } from './support.js'

const read = (name) => readFileSync(new URL(`faults/${name}`, import.meta.url))
const { 'powermetrics.plist': _refused, ...expected } = JSON.parse(read('expected.json'))

test.each(Object.entries(expected))('%s', (name, { args, warns, ...totals }) => {
  const trace = readTrace(read(name), args && { intervalSeconds: Number(args[1]) })
  for (const key of ['seconds', 'joules', 'meanWatts'].filter((key) => key in totals)) {
    expectWithin(trace[key], totals[key], 0.005)
  }
  if (warns) expect(trace.warnings.join('\n')).toMatch(/^Line \d+.*(left out|not counted)/m)
})

test("powermetrics' plist form is refused with the remedy", () => {
  expect(() => readTrace(read('powermetrics.plist'))).toThrow(withCode('unknown-trace', /-f plist/))
})
