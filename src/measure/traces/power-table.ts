/** Tables with a time and a column of power: HWiNFO's logs, and what plug meters export. */

import type { Channel, Legend } from '../readings/reading.js'
import { cellsOf, delimiterOf } from './cells.js'
import { nearestDay, readStamp, type Stamp } from './dates.js'
import { needsColumn, type Reader, type Source, shown } from './source.js'
import { type Column, normalised, type Row, type Table, tableParser } from './table.js'

/** A unit in brackets, at the end of a title, or as the whole title. */
const powerUnit = /(?:^|[([_ /-])(m|milli|k|kilo)?w(?:atts?)?(?: *[)\]]|$)/i
const timeTitle = /^\W*(?:\w+[ _])?(?:date|time|elapsed|epoch|seconds|t\b|ts\b|zeit|datum)/i
const packageTitle = /^cpupackagepower\[w\]$/
/** A building's meter reads far more than a processor draws. */
const mostWatts = 1e6

const isPower = (title: string) =>
  powerUnit.test(title.normalize('NFKC').trim()) || /^\s*power\s*$/i.test(title)

function isHeader(text: string): boolean {
  const titles = cellsOf(text, delimiterOf(text))
  const isSentence = delimiterOf(text) === ' ' && titles.length > 3
  return !isSentence && titles.some(isPower) && titles.some((title) => timeTitle.test(title))
}

/** The column that the user picked, or else the only likely one. */
function powerColumn({ options }: Source, table: Table): Column {
  const all = table.columns.filter(({ name }) => isPower(name))
  const titles = all.map(({ name }) => name)
  const { column } = options
  const packages = table.findAll(packageTitle)
  const picked = ({ name, index }: Column) =>
    String(column) === String(index + 1) || normalised(String(column)) === normalised(name)
  const usual = packages.length > 0 ? packages : all
  const found = column === undefined ? usual : table.columns.filter(picked)
  if (found.length === 1) return found[0] as Column
  if (found.length === 0) throw needsColumn(`No column is ${shown(String(column))}.`, titles)
  const numbers = found.slice(0, 20).map(({ index }) => index + 1)
  throw needsColumn(`Columns ${numbers.join(', ')} could each be the power.`, titles)
}

function wattsPerUnit(table: Table, { name }: Column): number {
  const unit = powerUnit.exec(name.normalize('NFKC'))
  if (!unit) {
    const problem = `the column ${shown(name)} does not state its unit. Add (W) or (mW) to its title.`
    throw table.headerError(problem)
  }
  return unit[1] ? (/^m/i.test(unit[1]) ? 1e-3 : 1e3) : 1
}

/** The milliseconds in one unit of a column of plain numbers, if its title tells. */
function statedUnitMs(title: string): number | undefined {
  const has = (unit: string) =>
    new RegExp(`(^|[\\W_])(${unit})($|[\\W_])`, 'i').test(title.normalize('NFKC'))
  if (has('ns')) return 1e-6
  if (has('[uµμ]s|microseconds')) return 1e-3
  if (has('ms|msec|milliseconds')) return 1
  if (has('s|secs?|seconds')) return 1000
  if (has('mins?|minutes')) return 60_000
  return has('h|hours') ? 3_600_000 : undefined
}

/** Reads a row's time: from one column, or from a date and a time of day side by side. */
function stampReader(source: Source, table: Table, unpadded: boolean): (row: Row) => Stamp {
  const [date] = table.findAll(/^(date|datum)$/)
  const others = table.columns.filter((column) => column !== date && timeTitle.test(column.name))
  const column = others.find(({ name }) => /^(time|zeit)/i.test(name)) ?? others[0] ?? date
  if (!column) throw table.headerError('the header has no time column.')
  const unitMs = statedUnitMs(column.name)
  let latest: number | undefined

  return (row) => {
    const cell = row.cells[column.index] ?? ''
    if (cell.includes(':')) {
      const needsDay = date && date !== column && /^\s*\d+:/.test(cell)
      const text = needsDay ? `${row.cells[date.index]} ${cell.trim()}` : cell
      const stamp = readStamp(text, row.line, unpadded)
      if (stamp.clock !== 'time-of-day') return stamp
      latest = nearestDay(stamp.time, latest ?? stamp.time)
      return { ...stamp, time: latest }
    }
    const time = table.epochMs(row, column, unitMs ?? 1000)
    if (time >= 1e12) return { time, clock: 'utc', unitMs: /^\s*\d{10}\s*$/.test(cell) ? 1000 : 1 }
    if (unitMs === undefined && row.afterHeader) {
      source.notes.warn(`${shown(column.name)} does not state its unit, and was read as seconds.`)
    }
    return { time, clock: 'elapsed', unitMs: 1 }
  }
}

interface Dialect {
  readonly unit: Channel['unit']
  /** Whether milliseconds may lack their leading zeros. */
  readonly unpadded: boolean
}

function tableReader(reader: Omit<Reader, 'open'>, { unit, unpadded }: Dialect): Reader {
  const open: Reader['open'] = (source, marked) =>
    tableParser(source, reader, marked, {
      // HWiNFO ends with its header again, and then each sensor's device under an empty date.
      takes: ({ text }) => reader.format === 'hwinfo' && /^("?"?[,;\t]){2}/.test(text),
      rowsUnder(table) {
        const column = powerColumn(source, table)
        const scale = wattsPerUnit(table, column)
        const stampOf = stampReader(source, table, unpadded)
        const scope = packageTitle.test(normalised(column.name)) ? 'package' : column.name
        const channels = [{ scope, name: column.name, unit }]
        let legend: Legend | undefined
        return (row) => {
          const [value] = table.values(row, [column])
          const { time, clock, unitMs } = stampOf(row)
          if (legend?.clock !== clock) {
            const precision = { clockErrorMs: Math.max(unitMs, 20), timesAreRounded: unitMs > 1 }
            legend = { channels, scope, clock, ...precision, pace: 'steady', mostWatts }
          }
          const values = [(value as number) * scale]
          source.add({ legend, values, time, line: row.line, restarts: row.afterHeader })
        }
      },
    })
  return { ...reader, open }
}

/** HWiNFO's sensor log. It works a power out from the counter's rise since its last poll. */
export const hwinfo = tableReader(
  {
    format: 'hwinfo',
    recognises: (text) =>
      /^\W*date\W+time\W(?=.*\[W\]).*(cpu package power \[W\]|\[(MHz|Yes\/No)\])/i.test(text),
  },
  { unit: 'watts', unpadded: true },
)

/** Any other table. A plug meter gives the power of the moment, which holds until the next row. */
export const powerTable = tableReader(
  { format: 'power-table', recognises: isHeader },
  { unit: 'held-watts', unpadded: false },
)
