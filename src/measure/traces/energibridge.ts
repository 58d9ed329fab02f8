import { absurdWatts } from '../meters/rapl.js'
import { lineError, type Reader, type Source } from './source.js'
import { Steps, usualRaplRange } from './steps.js'
import { type Column, type Row, Table } from './table.js'

/** The joules between one row and the next. */
type StepReader = (row: Row, seconds: number) => number

/** A running counter. Intel's wraps, and the file does not give its range. */
function counterSteps(source: Source, table: Table, column: Column, wraps: boolean): StepReader {
  let before = Number.NaN
  let usualWatts = Number.NaN
  return (row, seconds) => {
    const reading = table.number(row, column)
    let joules = reading - before
    before = reading
    if (joules < 0 && wraps) {
      // A reset looks like a wrap, but leaves a step quite unlike the one before it.
      const limit = Math.min(10 * usualWatts + 100 || absurdWatts, absurdWatts) * (seconds + 0.05)
      if (joules + usualRaplRange < 0 || joules + usualRaplRange > limit) return joules
      joules += usualRaplRange
      source.warn(
        `${column.name} wraps here. Its range was inferred: ${usualRaplRange} J.`,
        row.line,
      )
    }
    if (seconds > 0 && joules >= 0) usualWatts = joules / seconds
    return joules
  }
}

/** A power reading, which holds until the next row. */
function powerSteps(table: Table, column: Column): StepReader {
  let held = Number.NaN
  return (row, seconds) => {
    const joules = held * seconds
    held = table.number(row, column)
    return joules
  }
}

/** The columns that can be the main one, in order of preference. */
const sources = [
  { name: 'PACKAGE_ENERGY (J)', scope: 'package', kind: 'wrapping' },
  { name: 'CPU_ENERGY (J)', scope: 'package', kind: 'counter' },
  { name: 'CPU_POWER (Watts)', scope: 'CPU', kind: 'power' },
  { name: 'SYSTEM_POWER (Watts)', scope: 'system', kind: 'power' },
  { name: 'DRAM_ENERGY (J)', scope: 'dram', kind: 'wrapping' },
] as const

/** EnergiBridge. `Time` stamps each reading; `Delta` is the wait after it, and is not used. */
export const energibridge: Reader = {
  format: 'energibridge',
  mark: /^(?=.*\btime\b)(?=.*(\bdelta\b|cpu.usage.0))/i,
  read(source, header) {
    const table = new Table(source, header)
    const timeColumn = table.require('Time')
    const present = sources.flatMap(({ name, scope, kind }) => {
      const column = table.find(name)
      if (!column) return []
      const step =
        kind === 'power'
          ? powerSteps(table, column)
          : counterSteps(source, table, column, kind === 'wrapping')
      return [{ scope, column, step }]
    })
    const [main, ...others] = present
    if (!main || main.scope === 'dram') {
      throw lineError(
        header.number,
        'the header has no energy or power column. EnergiBridge leaves them out when it may not read the counters.',
      )
    }

    const steps = new Steps(source)
    let first: number | undefined
    for (const row of table.rows([timeColumn, ...present.map(({ column }) => column)])) {
      const time = table.epochMs(row, timeColumn, 1)
      const seconds = (time - steps.series.lastTime) / 1000
      const joules = main.step(row, seconds)
      const apart = Object.fromEntries(others.map(({ scope, step }) => [scope, step(row, seconds)]))
      if (first === undefined || row.afterHeader) steps.skipTo(time, row.line)
      else steps.add(time, joules, row.line, apart)
      first ??= time
    }
    if (table.find(sources[0].name) && (first ?? Number.NaN) < Date.UTC(2024, 2)) {
      source.warn(
        'EnergiBridge before March 2024 could use a wrong energy unit on Intel processors.',
      )
    }
    const wholeSystem = main.scope === 'system'
    return { ...steps.series, scope: main.scope, clock: 'utc', clockErrorMs: 10, wholeSystem }
  },
}
