import type { Legend } from '../readings/reading.js'
import { readStamp, type Stamp } from './dates.js'
import { DamagedRow, type Reader, shown } from './source.js'
import { type Column, type Row, type Table, tableParser } from './table.js'

/** The range that Linux states for the usual counter, which old versions forgot to add at a wrap. */
const linuxRaplRange = 262_143.32885

const isHeader = (text: string) =>
  /^(?=.*\b(date|timestamp)\b)(?=.*\b(date|cpu.?usage)\b)(?=.*\bcpu.?power\b(?! *[([]))/i.test(text)

/** PowerJoular writes no header to a file that exists, and so none to a pipe. */
const bareRow = /^(?:(\d{10})|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)(,-?\d+\.\d{4,}){4}$/
const titles = 'CPU Usage,Total Power,CPU Power,GPU Power'

/** Version 1 gives local dates, and version 2 Unix seconds. */
function stampOf(table: Table, row: Row, column: Column): Stamp {
  const cell = row.cells[column.index] ?? ''
  if (/^timestamp$/i.test(column.name) && !cell.includes(':')) {
    const time = table.epochMs(row, column, 1000)
    return { time, clock: 'utc', unitMs: /\d{11}|[.,]\d{1,2}$/.test(cell) ? 1 : 1000 }
  }
  const stamp = readStamp(cell, row.line, true)
  if (stamp.unitMs <= 1000 && stamp.clock !== 'time-of-day') return stamp
  const problem = `the date ${shown(cell.trim())} is not a date with seconds. Save dates as YYYY-MM-DD HH:MM:SS.`
  throw new DamagedRow(row.line, problem)
}

function legendOf({ clock, unitMs }: Stamp, modelled: boolean): Legend {
  const scope = modelled ? "one process's modelled share" : 'psys, or package + dram'
  const timesAreRounded = unitMs > 1
  return {
    channels: [
      { scope, name: 'CPU Power', unit: 'watts', range: linuxRaplRange, rangeIsInferred: true },
    ],
    scope,
    clock,
    clockErrorMs: timesAreRounded ? 500 : 10,
    timesAreRounded,
    firstReadingCounts: true,
    intervalMs: timesAreRounded ? 1000 : undefined,
    pace: 'steady',
    modelled,
  }
}

/** PowerJoular, for the whole machine (five columns) or for one process (three). */
export const powerjoular: Reader = {
  format: 'powerjoular',
  recognises: (text) => isHeader(text) || bareRow.test(text),
  open(source, marked) {
    const bare = bareRow.exec(marked.text)
    const header = bare
      ? { text: `${bare[1] ? 'Timestamp' : 'Date'},${titles}`, number: 0, ended: true }
      : marked
    return tableParser(source, { recognises: isHeader }, header, {
      rowsUnder(table) {
        const date = table.find('Date') ?? table.require('Timestamp')
        const power = [table.require('CPU Power')]
        const modelled = !table.find('Total Power')
        if (modelled) {
          source.notes.warn("This file is one process's modelled share, not a measurement.")
        }
        let legend: Legend | undefined
        return (row) => {
          const values = table.values(row, power)
          const stamp = stampOf(table, row, date)
          legend ??= legendOf(stamp, modelled)
          // A date is rounded down, so the middle of its second is the best guess.
          const time = stamp.time + (legend.timesAreRounded ? 500 : 0)
          source.add({ legend, values, time, line: row.line, restarts: row.afterHeader })
        }
      },
    })
  },
}
