import { NumberReader } from './numbers.js'
import { type Line, lineError, type Reader } from './source.js'
import { ctimeIn, Steps } from './steps.js'
import { splitLines } from './table.js'

const scopes: Readonly<Record<string, string>> = { pkg: 'package', ram: 'dram', psys: 'psys' }
const energyEvent = /^"?power\/energy-(\w+)\//i
const uncounted = /<not (counted|supported)>/i

/** The value's text, from the cells between the time and the unit. */
function valueText(between: readonly string[], delimiter: string): string {
  // Per-socket and per-die rows start with a name and a count of CPUs; per-CPU rows, with a name.
  const skipped = /^CPU\d/i.test(between[0] ?? '') ? 1 : /^[SN]\d/i.test(between[0] ?? '') ? 2 : 0
  // Some locales print decimal commas even where commas separate the cells.
  return between.slice(skipped).join(delimiter === ',' ? '.' : '')
}

interface Interval {
  readonly time: number
  readonly line: number
  /** By scope. */
  readonly joules: Record<string, number>
  readonly rows: Record<string, number>
}

/** `perf stat -I`, with or without `-x`. Each row holds the joules of one event in one interval. */
export const perfStat: Reader = {
  format: 'perf-stat',
  mark: /joules\W{1,40}power\/energy-\w+\//i,
  read(source, marked) {
    const delimiter = /joules"?\s*([^\s"])?/i.exec(marked.text)?.[1]?.replace(/\w/, '')
    const separator = delimiter || (/joules"?\t/i.test(marked.text) ? '\t' : ' ')
    const steps = new Steps(source)
    // perf's time keeps its decimal point in every locale, so the values must speak for themselves.
    const numbers = new NumberReader([], separator === ' ' ? '' : ';')
    const times = new NumberReader([], '')
    let origin = Number.NaN
    let first: Interval | undefined
    let current: Interval | undefined
    let scope = 'package'

    const finish = (interval: Interval, last: boolean) => {
      if (!first) {
        scope = ['package', 'psys'].find((name) => name in interval.joules) ?? noPackage(marked)
        steps.skipTo(origin || 0, interval.line)
      }
      first ??= interval
      const whole = interval.rows[scope] === first.rows[scope]
      if (last && !whole) return source.warnCutOff(interval.line)
      const { [scope]: joules = Number.NaN, ...apart } = interval.joules
      steps.add((origin || 0) + interval.time, whole ? joules : Number.NaN, interval.line, apart)
    }

    for (const { line, cells: padded } of splitLines(source.lines(), separator)) {
      if (line.number < marked.number && /started on/i.test(line.text)) {
        origin = ctimeIn(line.text) + 500
      }
      const cells = padded.map((cell) => cell.trim())
      const eventAt = cells.findIndex((cell) => energyEvent.test(cell))
      if (eventAt < 0 && !line.ended && /^\s*"?\d/.test(line.text)) source.warnCutOff(line.number)
      if (eventAt < 0 || /^\s*#/.test(line.text)) continue
      const rowScope = scopes[energyEvent.exec(cells[eventAt] ?? '')?.[1]?.toLowerCase() ?? '']
      // With --summary, the totals follow the intervals.
      if (!rowScope || /^summary$/i.test(cells[0] ?? '')) continue
      const between = cells.slice(
        1,
        /^(joules)?$/i.test(cells[eventAt - 1] ?? '') ? eventAt - 1 : eventAt,
      )
      if (
        between.length === 0 ||
        !/^\d+[.,]\d+$|^\d+$/.test(cells[0] ?? '') ||
        isCommaSplit(cells, separator)
      ) {
        if (current) continue
        throw lineError(
          line.number,
          'this row has no time. Record with an interval: perf stat -I 100 -x,',
        )
      }
      const time = times.read((cells[0] ?? '').replace(',', '.'), line.number, 'the time') * 1000
      const joules = uncounted.test(line.text)
        ? Number.NaN
        : numbers.read(valueText(between, separator), line.number, 'Joules')
      if (current && current.time !== time) finish(current, false)
      if (current?.time !== time) current = { time, line: line.number, joules: {}, rows: {} }
      current.joules[rowScope] = (current.joules[rowScope] ?? 0) + joules
      current.rows[rowScope] = (current.rows[rowScope] ?? 0) + 1
    }
    finish(current ?? noPackage(marked), true)
    // The date in the first line has whole seconds.
    return { ...steps.series, scope, clock: origin ? 'local' : 'elapsed', clockErrorMs: 500 }
  },
}

/** Whether the row starts `19,63,Joules`: a total with a decimal comma, not a time and a value. */
function isCommaSplit([first = '', second = '', third = '']: readonly string[], separator: string) {
  return separator === ',' && /^\d+$/.test(first) && /^\d\d$/.test(second) && /joules/i.test(third)
}

function noPackage({ number }: Line): never {
  throw lineError(number, 'no package energy was recorded. Add -e power/energy-pkg/ to perf stat.')
}
