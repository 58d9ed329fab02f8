/** One line of `perf stat`, in its plain form or with `-x` or `-j`. */

import { cellsOf } from './cells.js'
import type { Line } from './lines.js'
import { numberIn, printedNumber } from './numbers.js'
import { DamagedRow } from './source.js'

export interface PerfRow {
  /** Seconds since the start, with `-I`. NaN for the count of a whole run. */
  readonly seconds: number
  /** Such as `energy-pkg` or `duration_time`. */
  readonly event: string
  /** The socket, die or CPU, where rows are given for each. */
  readonly place: string
  readonly value: number
  /** True for the mean of several runs, from `-r`. */
  readonly isMean: boolean
}

const eventName = /^(?:power\/)?(energy-[a-z]+|duration_time)(?:[/:]\w*)?$/i
const uncounted = /<not (counted|supported)>/i

function jsonRow({ text, number }: Line): PerfRow | undefined {
  let fields: Record<string, unknown>
  try {
    fields = JSON.parse(text)
  } catch {
    throw new DamagedRow(number, 'this row is not JSON. Record with LC_ALL=C and -o FILE.')
  }
  const event = eventName.exec(String(fields.event))?.[1]
  if (!event) return undefined
  if ('interval' in fields && !(Number(fields.interval) > 0)) {
    throw new DamagedRow(number, 'this row has no time under interval.')
  }
  const place = ['socket', 'die', 'node', 'core', 'cpu'].map((key) => fields[key] ?? '').join('')
  const figure = String(fields['counter-value']).replace(uncounted, '')
  const value = printedNumber(figure, number, 'counter-value')
  return { seconds: Number(fields.interval), event, place, value, isMean: 'variance' in fields }
}

/** The row of an energy event or of the run's duration. Undefined for any other line. */
export function perfRow(line: Line): PerfRow | undefined {
  const { text, number } = line
  if (!/joules|energy-|duration_time/i.test(text)) return undefined
  if (/^\s*\{/.test(text)) return jsonRow(line)
  // The separator is whatever follows the unit. Without `-x` it is white space.
  const separator = /(?:joules|\bns)"?( *[^\w\s"]|\t)/i.exec(text)?.[1]?.at(-1) ?? ' '
  const cells = cellsOf(text.replace(uncounted, 'NaN'), separator).map((cell) => cell.trim())
  const eventAt = cells.findIndex((cell) => eventName.test(cell))
  const head = cells.slice(0, eventAt).filter((cell) => !/^(joules|ns|summary)?$/i.test(cell))
  const [first = ''] = head
  const isRow = /^([\d.,-]|NaN$|CPU\d|[SN]\d)/i.test(first)
  if (eventAt < 0 || !isRow) {
    // Comments and titles may quote the command.
    if (!/\d\W{1,40}joules/i.test(text) || /^\W*#/.test(text)) return undefined
    throw new DamagedRow(number, 'other output has run into this row. Record with -o FILE.')
  }

  // Without -I a row starts with the value, which a decimal comma or a space may have split.
  const isTime = (/[ ,]/.test(separator) ? /^\d+[.,]\d+$/ : /^\d+([.,]\d+)?$/).test(first)
  // Only a time has nine decimals, so such a row has lost its value if nothing follows.
  const time = isTime && (head.length > 1 || /[.,]\d{9}$/.test(first)) ? head.shift() : undefined
  // Per-socket and per-die rows have a name and a count of CPUs; per-CPU rows, a name.
  const placeCells = /^CPU\d/i.test(head[0] ?? '') ? 1 : /^[SN]\d/i.test(head[0] ?? '') ? 2 : 0
  const [place = ''] = head.splice(0, placeCells)
  const figure = head.join(separator)
  // Only the plain form groups thousands.
  const value = (separator === ' ' ? numberIn : printedNumber)(figure, number, 'Joules')
  return {
    seconds: Number(time?.replace(',', '.')),
    event: (cells[eventAt] as string).replace(eventName, '$1').toLowerCase(),
    place,
    value,
    isMean: text.includes('+-') || (cells[eventAt + 1]?.endsWith('%') ?? false),
  }
}
