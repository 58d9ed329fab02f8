import { absurdWatts } from '../meters/rapl.js'
import { lineError, type Reader, shown } from './source.js'
import { backwardsError, pauseWarning, Steps } from './steps.js'
import { Table } from './table.js'

/** The range that Linux states for the usual counter, which old versions forgot to add at a wrap. */
const linuxRaplRange = 262_143.32885
const longestLoopMs = 10_000

/** Parts may be unpadded or padded with spaces, milliseconds included: `4. 89` is 4.089 s. */
const datePattern =
  /^\s*(\d+)([-/.]) *(\d+)\2 *(\d+)[ T,]+(\d+): *(\d+): *(\d+)(?:[.,] *(\d{1,3}))? *(?:([ap])m)?\s*$/i

function dateOf(cell: string, line: number): number {
  const [, a, separator, b, c, hour, minute, second, ms = '0', half] = datePattern.exec(cell) ?? []
  const problem = (text: string) =>
    lineError(line, `the date ${shown(cell.trim())} ${text}. Save dates as YYYY-MM-DD HH:MM:SS.`)
  if (!a || !b || !c) throw problem('is not a date with seconds')
  let [year, month, day] = [+a, +b, +c]
  if (a.length < 4) {
    const dayFirst = separator === '.' || +a > 12 || +a === +b
    if (!dayFirst && +b <= 12) throw problem('could have its day or its month first')
    ;[year, month, day] = dayFirst ? [+c, +b, +a] : [+c, +a, +b]
  }
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  const inRange =
    month <= 12 && day <= 31 && hours < 24 && Number(minute) < 60 && Number(second) < 61
  if (!inRange) throw problem('is not a date')
  return Date.UTC(
    year < 100 ? 2000 + year : year,
    month - 1,
    day,
    hours,
    Number(minute),
    Number(second),
    +ms,
  )
}

interface Rows {
  readonly times: number[]
  readonly lines: number[]
  readonly values: number[]
}

/**
 * Each row is the energy of one loop of about a second, and its date is rounded down. So the rows
 * of a recording are spread evenly over its span and one second more.
 */
function spreadLoops(steps: Steps, { times, lines, values }: Rows, warn: (line: number) => void) {
  for (let first = 0, next = 1; first < times.length; first = next++) {
    for (; next < times.length; next++) {
      const gap = (times[next] as number) - (times[next - 1] as number)
      if (gap < 0) throw backwardsError(lines[next] as number)
      if (gap > longestLoopMs) break
    }
    const start = (times[first] as number) - 500
    const loopMs = ((times[next - 1] as number) + 500 - start) / (next - first)
    if (first > 0) warn(lines[first] as number)
    steps.skipTo(start, lines[first] as number)
    for (let i = first; i < next; i++) {
      steps.add(start + (i - first + 1) * loopMs, values[i] as number, lines[i] as number)
    }
  }
}

/** PowerJoular, for the whole machine (five columns) or for one process (three). */
export const powerjoular: Reader = {
  format: 'powerjoular',
  mark: /^(?=.*\bdate\b)(?=.*\bcpu.?power\b)/i,
  read(source, header) {
    const table = new Table(source, header)
    const [date, power] = [table.require('Date'), table.require('CPU Power')]
    const rows: Rows = { times: [], lines: [], values: [] }
    for (const row of table.rows([date, power])) {
      let value = table.number(row, power)
      if (value + linuxRaplRange >= 0 && value + linuxRaplRange < absurdWatts) {
        value += linuxRaplRange
        source.warn(`the counter wrapped here, so ${linuxRaplRange} J was added.`, row.line)
      }
      rows.times.push(dateOf(row.cells[date.index] ?? '', row.line))
      rows.lines.push(row.line)
      rows.values.push(value)
    }

    const steps = new Steps(source)
    const { times, lines, values } = rows
    const hasMilliseconds = times.some((time) => time % 1000 !== 0)
    if (hasMilliseconds) {
      steps.overGaps(times, lines, (i, seconds) =>
        steps.add(times[i] as number, (values[i] as number) * seconds, lines[i] as number),
      )
    } else spreadLoops(steps, rows, (line) => source.warn(pauseWarning, line))

    const modelled = !table.find('Total Power')
    if (modelled) source.warn("This file is one process's modelled share, not a measurement.")
    return {
      ...steps.series,
      scope: modelled ? "one process's modelled share" : 'psys, or package + dram',
      clock: 'local',
      clockErrorMs: hasMilliseconds ? 10 : 500,
      ...(modelled && { modelled }),
    }
  },
}
