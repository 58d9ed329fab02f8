import { NumberReader } from './numbers.js'
import { type Line, lineError, type Reader, type Source } from './source.js'
import { ctimeIn, Steps } from './steps.js'
import { splitLines } from './table.js'

const scopes = new Map([
  ['pkg', 'package'],
  ['ram', 'dram'],
  ['psys', 'psys'],
])
const energyEvent = /^power\/energy-(\w+)\//i

/** Joules by scope, and how many rows they were added from: one for each socket. */
interface Interval {
  readonly ms: number
  readonly line: number
  readonly joules: Record<string, number>
  readonly rows: Record<string, number>
}

/** Whatever follows the unit. Without `-x` it is white space. */
function separatorOf({ text }: Line): string {
  const after = /joules"?( *[^\w\s"]|\t)/i.exec(text)?.[1]
  return after?.at(-1) ?? ' '
}

/** The value's text, from the cells between the time and the event. */
function valueText(between: readonly string[], separator: string): string {
  // Per-socket and per-die rows start with a name and a count of CPUs; per-CPU rows, with a name.
  const [first = ''] = between
  const skipped = /^CPU\d/i.test(first) ? 1 : /^[SN]\d/i.test(first) ? 2 : 0
  const parts = between.slice(skipped).filter((cell) => !/^(joules)?$/i.test(cell))
  // Some locales print decimal commas even where commas separate the cells.
  return parts.join(separator === ',' && /^\d+$/.test(parts[1] ?? '') ? '.' : separator)
}

function* intervalsOf(source: Source, separator: string): Generator<Interval, void> {
  // The time keeps its decimal point in every locale, so it says nothing of the values' form.
  const numbers = new NumberReader([], separator === ' ' ? '' : ';')
  let current: Interval | undefined
  for (const { line, cells: padded } of splitLines(source.lines(), separator)) {
    const cells = padded.map((cell) => cell.trim())
    const [time = ''] = cells
    const eventAt = cells.findIndex((cell) => energyEvent.test(cell))
    if (eventAt < 0 && !line.ended && /^\d/.test(time)) source.warnCutOff(line.number)
    const scope = scopes.get(energyEvent.exec(cells[eventAt] ?? '')?.[1]?.toLowerCase() ?? '')
    // Comments and titles may quote the command, and with --summary the totals follow.
    if (!scope || /^(#|summary$)/i.test(time)) continue
    if (/^[a-z$]/i.test(time)) {
      if (!/\d\W{1,40}joules/i.test(line.text)) continue
      // Passed over, its time would count without its energy.
      throw lineError(line.number, 'other output has run into this row. Record with -o FILE.')
    }

    // Without -I a row starts with the value, which a decimal comma may have split.
    if (eventAt < 3 || !isTime(time, separator)) {
      throw lineError(line.number, 'this row has no time. Record with perf stat -I 100 -x,')
    }
    const ms = Number(time.replace(',', '.')) * 1000
    const joules = /<not (counted|supported)>/i.test(line.text)
      ? Number.NaN
      : numbers.read(valueText(cells.slice(1, eventAt), separator), line.number, 'Joules')
    if (current && current.ms !== ms) yield current
    if (current?.ms !== ms) current = { ms, line: line.number, joules: {}, rows: {} }
    current.joules[scope] = (current.joules[scope] ?? 0) + joules
    current.rows[scope] = (current.rows[scope] ?? 0) + 1
  }
  if (current) yield current
}

function isTime(cell: string, separator: string): boolean {
  return (separator === ',' ? /^\d+[.,]\d+$/ : /^\d+([.,]\d+)?$/).test(cell)
}

/** The middle of the second that `perf stat -o` names in its first line. NaN without that line. */
function startOf(source: Source, marked: Line): number {
  for (const { text, number } of source.lines()) {
    if (number >= marked.number) break
    if (/started on/i.test(text)) return ctimeIn(text) + 500
  }
  return Number.NaN
}

/** `perf stat -I`, with or without `-x`. Each row holds the joules of one event in one interval. */
export const perfStat: Reader = {
  format: 'perf-stat',
  mark: /joules\W{1,40}power\/energy-\w+\//i,
  read(source, marked) {
    const intervals = intervalsOf(source, separatorOf(marked))
    const first = intervals.next().value
    const scope = first && ['package', 'psys'].find((name) => name in first.joules)
    if (!first || !scope) {
      const problem = 'no package energy was recorded. Add -e power/energy-pkg/ to perf stat.'
      throw lineError(marked.number, problem)
    }
    const start = startOf(source, marked)
    const steps = new Steps(source)
    const isWhole = ({ rows }: Interval) => rows[scope] === first.rows[scope]
    const add = (interval: Interval) => {
      const { [scope]: joules = Number.NaN, ...apart } = interval.joules
      const time = (start || 0) + interval.ms
      steps.add(time, isWhole(interval) ? joules : Number.NaN, interval.line, apart)
    }

    steps.skipTo(start || 0, first.line)
    let last = first
    for (const interval of intervals) {
      add(last)
      last = interval
    }
    if (isWhole(last)) add(last)
    else source.warnCutOff(last.line)
    return { ...steps.series, scope, clock: start ? 'local' : 'elapsed', clockErrorMs: 500 }
  },
}
