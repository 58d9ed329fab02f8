/**
 * Any table with a time and a power or an energy: what plug meters, GPU tools, HWiNFO and
 * spreadsheets write. What it means is decided from its titles and rows before one row is read.
 */

import type { Channel, Legend } from '../readings/reading.js'
import { cellsOf, delimiterOf } from './cells.js'
import { dayMs } from './dates.js'
import { chooseDevices } from './devices.js'
import { dailyTitle, Habits, type RowKind, rowKind } from './row-kind.js'
import { DamagedRow, needsColumn, type Reader, shown } from './source.js'
import {
  type Column,
  figureOrDate,
  normalised,
  type Row,
  type Table,
  tableParser,
} from './table.js'
import { type TimeCells, timeColumn } from './time-column.js'
import {
  energyUnits,
  factorProblem,
  hasFactor,
  meterUnitIn,
  meterUnits,
  namesOf,
  partsOf,
  powerUnits,
} from './units.js'

const timeTitle =
  /^[\W_]*(?:\w+[ _.])?(?:date|time|uptime|elapsed|epoch|unix|(?:milli|micro|nano)?seconds|millis|micros|(?:t|ts|ms)(?![a-z])|last.changed|last.updated|zeit|uhrzeit|datum|fecha|hora|heure|时间|日期)/i
/** A row's two ends, in a table with no other time. */
const endTitles = [/^start *([([].*)?$/i, /^(end|stop) *([([].*)?$/i]
/** HWiNFO's titles for the package, in its own and other languages, and by preference. */
const packageTitles = [
  /^cpupackagepower\[w\]$/,
  /^cpu-?(packagepower\(smu\)|封[装裝]功率|gesamt-leistungsaufnahme|package-leistung)(\(smu\))?\[w\]$/,
  /^cpuppt\[w\]$/,
]
/** Figures in watts or joules that no meter measured. They are read only if the user picks them. */
const settingTitle = /limit|budget|set.?point|price|(?<![a-z])(cap|rated|nominal|tdp)(?![a-z])/i
/** Measured figures that are seldom what was drawn. They come last. */
const asideTitle = /(?<![a-z])(max|min|peak)(imum)?(?![a-z])|reactive|apparent|returned|export/i
/** Lengths of time, which do not say when a row was taken. */
const durationTitle =
  /(cpu|gpu|user|idle|frame).?time(?!.?stamp)|remain|left|delta|interval|duration|timeout|since.?(last|prev)/i

const isIn = (units: object, title: string) => (meterUnitIn(title) ?? '') in units
/** Tests for the column to read, from the likeliest. */
const valueTitles: readonly ((title: string) => boolean)[] = [
  ...packageTitles.map((pattern) => (title: string) => pattern.test(normalised(title))),
  (title) => isIn(powerUnits, title),
  (title) => /(power|pwr|leistung)([ _.]?(draw|usage))?$/i.test(title),
  (title) => isIn(energyUnits, title),
  (title) => /^(energy|_?value|state)$/i.test(title),
]
const isValue = (title: string) => valueTitles.some((test) => test(title))

function isHeader(text: string): boolean {
  const delimiter = delimiterOf(text)
  const titles = cellsOf(text, delimiter).map((title) => title.trim())
  const isSentence = delimiter === ' ' && titles.length > 3 && !/\S {2,}\S/.test(text)
  if (isSentence || titles.some((title) => figureOrDate.test(title))) return false
  const has = (pattern: RegExp) => titles.some((title) => pattern.test(title))
  return (has(timeTitle) || endTitles.every(has)) && titles.some(isValue)
}

/** The column that the user picked, or else the only likely one. */
function valueColumn({ columns, source }: Table): Column {
  const { column } = source.options
  const kinds = valueTitles.map((test) => columns.filter(({ name }) => test(name)))
  const measured = kinds.map((kind) => kind.filter(({ name }) => !settingTitle.test(name)))
  const drawn = measured.map((kind) => kind.filter(({ name }) => !asideTitle.test(name)))
  const picked = ({ name, index }: Column) =>
    String(column) === String(index + 1) || normalised(String(column)) === normalised(name)
  const likely = [...drawn, ...measured].find((kind) => kind.length > 0) ?? []
  const found = column === undefined ? likely : columns.filter(picked)
  if (found.length === 1) return found[0] as Column
  const offered = kinds.slice(packageTitles.length).find((kind) => kind.length > 0) ?? []
  const numbers = found.slice(0, 20).map(({ index }) => index + 1)
  const problem = numbers[0]
    ? `Columns ${numbers.join(', ')} could each be the power.`
    : column === undefined
      ? 'This table seems to hold limits or ratings, and no power that was measured.'
      : `No column is ${shown(String(column))}.`
  // Where two columns have one title, only a number can pick either.
  const first = offered.slice(0, 200)
  const isAlone = (name: string) => first.filter((other) => other.name === name).length === 1
  const choices = first.map(({ name, index }) => (isAlone(name) ? name : String(index + 1)))
  throw needsColumn(problem, choices)
}

/** The column after `value`, if it gives each row's unit, as a multimeter's log does. */
function unitColumn(table: Table, value: Column): Column | undefined {
  const next = table.columns[value.index + 1]
  if (!next || !/^(units?|unitofmeasurement|einheit)$/.test(normalised(next.name))) return undefined
  const isAllIn = (units: object) =>
    table.sample.every(({ cells }) => isIn(units, cells[next.index] ?? ''))
  return isAllIn(powerUnits) || isAllIn(energyUnits) ? next : undefined
}

/** The column's unit, from its cells, its title or a row of units, and what reads its values. */
function valueReader(table: Table, column: Column) {
  const { source, header } = table
  const { name, index } = column
  const beside = unitColumn(table, column)
  const partsIn = ({ cells }: Row): [figure: string, unit: string] =>
    beside ? [cells[index] ?? '', cells[beside.index]?.trim() ?? ''] : partsOf(cells[index] ?? '')
  // Some write no unit after a zero.
  const first = table.sample.map(partsIn).find(([figure, spelt]) => /[1-9]/.test(figure) || spelt)
  const inCells = meterUnitIn(first?.[1] ?? '')
  const inTitle = hasFactor(name)
    ? undefined
    : (meterUnitIn(name) ?? meterUnitIn(table.subtitles[index] ?? ''))
  // Where all is in capitals, or as in `powerMW`, a capital M may stand for milli.
  const hasCase = /[a-z]/.test(header.text) && !/[a-z]M[WJ]/.test(name)
  const stated = inCells ?? (hasCase || !inTitle?.startsWith('M') ? inTitle : undefined)
  const unit = source.statedOr('unit', stated)
  if (!unit) {
    const problem = hasFactor(name)
      ? `${shown(name)} ${factorProblem}`
      : `${shown(name)} does not state its unit${inTitle ? ' as milli or mega' : ''}.`
    throw source.refusal(header.number, problem, { option: 'unit', choices: namesOf(meterUnits) })
  }
  const isPower = unit in powerUnits
  const [scale, columns] = [meterUnits[unit], beside ? [column, beside] : [column]]
  const valueIn = (row: Row) => {
    table.checkWhole(row, columns)
    const cell = row.cells[index] ?? ''
    if (!inCells) return table.number(cell, row.line, column) * scale
    // A meter may change its range, and with it the unit in its cells.
    const [figure, spelt] = partsIn(row)
    const own = spelt === '' || spelt === unit ? unit : meterUnitIn(spelt)
    if (own && own in powerUnits === isPower) {
      return table.number(figure, row.line, column) * meterUnits[own]
    }
    throw new DamagedRow(row.line, `${shown(cell.trim())} under ${name} is in another unit.`)
  }
  return { unit, isPower, valueIn, columns }
}

/** The time's column, the date's beside it, and that of each row's end if the time is its start. */
function timeCells(table: Table, value: Column): TimeCells & { end?: Column } {
  const [date] = table.findAll(/^#?(date|datum|fecha|日期)$/)
  // A column of dates counts whatever its title, as under `Interval start time`.
  const isDuration = (column: Column) =>
    durationTitle.test(column.name) &&
    !table.sampleOf(column).some((cell) => /\d[-/.]\d+[-/.]\d/.test(cell))
  const others = table.columns.filter(
    (c) => c !== date && c !== value && timeTitle.test(c.name) && !isDuration(c),
  )
  const filled = others.filter((column) => table.sampleOf(column).length > 0)
  const [start, end] = endTitles.map((title) => table.columns.find((c) => title.test(c.name)))
  if (start && end && !filled[0]) return { column: start, date, end }
  const column = filled.find(({ name }) => /^(time|zeit)/i.test(name)) ?? filled[0] ?? date
  if (!column && !others[0])
    throw table.headerError(
      'the header has no column that says when each row was taken, such as Time (s).',
    )
  return { column: column ?? (others[0] as Column), date }
}

const kinds = {
  sampled: { unit: 'held-watts', pace: 'steady', words: 'sampled' },
  'on-change': { unit: 'held-watts', pace: 'irregular', words: 'logged on change,' },
  'per-row': { unit: 'joules', pace: 'steady', words: "each row's own energy," },
  'running-total': { unit: 'counter', pace: 'irregular', words: 'a running total, read' },
} as const satisfies Record<RowKind, { unit: Channel['unit']; pace: Legend['pace']; words: string }>

function understand(table: Table, isHwinfo: boolean): (row: Row) => void {
  const { source } = table
  const column = valueColumn(table)
  if (table.sample.length === 0) {
    // Either no row follows, or the rows could not be looked at ahead of their reading.
    return () => {
      throw table.headerError('the header changes here, once too often. Split the file.')
    }
  }
  const { unit, isPower, valueIn, columns } = valueReader(table, column)
  const cells = timeCells(table, column)
  const times = timeColumn(table, { ...cells, unpadded: isHwinfo })
  const ends = cells.end && timeColumn(table, { ...cells, column: cells.end })
  const devices = chooseDevices(
    table,
    [...columns, cells.column, cells.date ?? column, cells.end ?? column],
    times,
    valueIn,
  )
  const isPackage = packageTitles.some((title) => title.test(normalised(column.name)))
  const scope = isPackage ? 'package' : column.name + devices.meaning
  const shared = { scope, clock: times.clock, timesAreRounded: times.unitMs > 1 }
  const trial = { ...shared, channels: [], clockErrorMs: 0, pace: 'steady' } as const
  const habits = new Habits(table, devices, trial)
  // HWiNFO polls by a clock, and works a power out from the counter's rise since its last poll.
  // A power between a start and an end is a mean too.
  const isPolled = (isHwinfo || !!ends) && isPower
  const kind = isPolled ? 'sampled' : rowKind(table, column, isPower, habits, !!ends)
  const isPerRow = kind === 'per-row'
  const periodMs = habits.ms / habits.steps || 0
  const names = devices.names[1]
    ? devices.names.map((d) => `${column.name} of ${d}`)
    : [column.name]
  const mostWatts = 1e6 * Math.max(1, meterUnits[unit] / 1e3)
  const resets = kind === 'running-total' && (habits.resets > 0 || dailyTitle.test(column.name))
  const legend: Legend = {
    ...shared,
    channels: names.map((name) => ({ scope, name, unit: isPolled ? 'watts' : kinds[kind].unit })),
    // A row's energy may be that before its time, or that after it.
    clockErrorMs: Math.max(times.unitMs, 20, isPerRow && !ends ? periodMs : 0),
    pace: isPerRow && !habits.isEven ? 'irregular' : kinds[kind].pace,
    firstReadingCounts: isPerRow,
    outside: isPackage ? undefined : { mostWatts, resets },
  }
  source.options.expect?.(habits.steps + 2 * habits.pauses.count + 100)
  const period = `${Number((periodMs / 1000).toPrecision(2))} s${habits.uneven ? ' on average' : ''}`
  const isEven = habits.isEven && kind !== 'on-change' && periodMs > 0
  source.understood.add(
    `${shown(column.name)} in ${unit}${devices.meaning}; ${shown(cells.column.name)} as ${times.meaning}; ${kinds[kind].words} ${isEven ? `every ${period}` : 'at uneven times'}.`,
  )
  return devices.rounds((row, time, values) => {
    const { line, afterHeader: restarts } = row
    if (!ends) return source.add({ legend, values, time, line, restarts })
    let ms = ends.timeOf(row) - time
    // The date beside a row that passes midnight is that of its start.
    if (ms < 0 && cells.date) ms += dayMs
    if (!(ms > 0)) throw new DamagedRow(line, 'this row does not end after its start.')
    const seconds = kind === 'running-total' ? undefined : ms / 1000
    source.add({ legend, values, time: time + ms, seconds, line, restarts })
  })
}

function tableReader(format: 'hwinfo' | 'power-table', recognises: Reader['recognises']): Reader {
  const isHwinfo = format === 'hwinfo'
  const open: Reader['open'] = (source, marked) =>
    tableParser(source, { recognises }, marked, {
      // HWiNFO ends with its header again, and then a row that names each sensor's device.
      takes: ({ text }) =>
        isHwinfo && !/\d:\d\d?:/.test(text) && /^("?"?[,;\t]){2}|\[#\d/.test(text),
      rowsUnder: (table) => understand(table, isHwinfo),
    })
  return { format, recognises, open, surveys: true }
}

/** HWiNFO's sensor log, with its columns in any order. */
export const hwinfo = tableReader(
  'hwinfo',
  (text) =>
    /\[W\]/i.test(text) &&
    ['date', 'time'].every((title) => titlesOf(text).includes(title)) &&
    titlesOf(text).some(
      (title) => /\[(mhz|yes\/no)\]/.test(title) || packageTitles.some((p) => p.test(title)),
    ),
)
const titlesOf = (text: string) => cellsOf(text, delimiterOf(text)).map(normalised)

export const powerTable = tableReader('power-table', isHeader)
