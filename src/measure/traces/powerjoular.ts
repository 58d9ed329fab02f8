import type { Legend } from '../readings/reading.js'
import type { Reader } from './source.js'
import { tableParser } from './table.js'
import { type TimeColumn, timeColumn } from './time-column.js'

/** The range that Linux states for the usual counter, which old versions forgot to add at a wrap. */
const linuxRaplRange = 262_143.32885

const isHeader = (text: string) =>
  /^(?=.*\b(date|timestamp)\b)(?=.*\b(date|cpu.?usage)\b)(?=.*\bcpu.?power\b(?! *[([]))/i.test(text)

/** PowerJoular writes no header to a file that exists, and so none to a pipe. */
const bareRow = /^(?:(\d{10})|\d{4}-[\d -]{5,10}:[\d :.]{3,14})(,-?\d+\.\d{4,}){4}$/
const titles = 'CPU Usage,Total Power,CPU Power,GPU Power'

function legendOf({ clock, unitMs }: TimeColumn, modelled: boolean, isVersion2: boolean): Legend {
  // Version 1 reads RAPL. Version 2 also runs on Macs and Windows, and its file does not say where.
  const measured = isVersion2 ? "CPU (PowerJoular's CPU Power)" : 'psys, or package + dram'
  const scope = modelled ? "one process's modelled share" : measured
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
        // Version 1 gives local dates, and version 2 Unix seconds.
        const times = timeColumn(table, { column: date, unpadded: true, usual: 's' })
        if (times.unitMs > 1000 || times.clock === 'time-of-day') {
          const problem = `the cells under ${date.name} are not dates with seconds. Save dates as YYYY-MM-DD HH:MM:SS.`
          throw table.headerError(problem)
        }
        const legend = legendOf(times, modelled, !table.find('Date'))
        return (row) => {
          const values = table.values(row, power)
          // A date is rounded down, so the middle of its second is the best guess.
          const time = times.timeOf(row) + (legend.timesAreRounded ? 500 : 0)
          source.add({ legend, values, time, line: row.line, restarts: row.afterHeader })
        }
      },
    })
  },
}
