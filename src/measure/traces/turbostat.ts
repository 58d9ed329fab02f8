import { lineError, type Reader, type Source } from './source.js'
import { Steps } from './steps.js'
import { type Row, Table } from './table.js'

/** The interval that some wrappers write above the table. */
function statedInterval(source: Source, headerLine: number): number | undefined {
  for (const { text, number } of source.lines()) {
    if (number >= headerLine) break
    const stated = /^measurement interval: (\d+\.?\d*) sec/i.exec(text)?.[1]
    if (Number(stated) > 0) return Number(stated)
  }
  return undefined
}

/** turbostat. Only each block's summary row counts: it already adds the sockets. */
export const turbostat: Reader = {
  format: 'turbostat',
  // Not the command line that a log may quote, where the name follows an option.
  mark: /^(?!.*\s--?[a-z]).*\b(pkg.?watt|pkg_j)\b/i,
  read(source, header) {
    const table = new Table(source, header)
    const inJoules = !table.find('PkgWatt')
    const main = table.require(inJoules ? 'Pkg_J' : 'PkgWatt')
    const dram = table.find(inJoules ? 'RAM_J' : 'RAMWatt')
    const clock = table.find('Time_Of_Day_Seconds')
    const place = table.find('CPU') ?? table.find('Core') ?? table.find('Package')
    // With no such column, a summary is still the row that follows each header.
    const allSummaries = !place && hasEvenRows(table)

    let rowsSeen = 0
    const isSummary = ({ cells, afterHeader, ended, line }: Row) => {
      if (/^\s*[\d.,]+ sec\b/.test(cells.join(' '))) return false
      if (!place) return allSummaries || rowsSeen++ === 0 || afterHeader
      if (!ended && !cells[place.index]) source.warnCutOff(line)
      return cells[place.index]?.trim() === '-'
    }
    const rows = {
      times: [] as number[],
      lines: [] as number[],
      main: [] as number[],
      dram: [] as number[],
    }
    for (const row of table.rows(dram ? [main, dram] : [main], isSummary)) {
      if (clock) rows.times.push(table.epochMs(row, clock, 1000))
      rows.lines.push(row.line)
      rows.main.push(table.number(row, main))
      rows.dram.push(dram ? table.number(row, dram) : Number.NaN)
    }
    if (rows.lines.length === 0) {
      throw lineError(header.number, 'no summary row (with - under CPU) follows this header.')
    }

    const steps = new Steps(source)
    const addRow = (i: number, seconds: number) => {
      const scale = inJoules ? 1 : seconds
      const time = rows.times[i] ?? (i + 1) * seconds * 1000
      const apart = { dram: (rows.dram[i] as number) * scale }
      steps.add(time, (rows.main[i] as number) * scale, rows.lines[i] as number, apart)
    }
    const interval = source.intervalSeconds ?? statedInterval(source, header.number)
    if (clock && (rows.times.length > 1 || interval)) {
      steps.overGaps(rows.times, rows.lines, addRow, interval && interval * 1000)
      return { ...steps.series, scope: 'package', clock: 'utc', clockErrorMs: 10 }
    }
    rows.times = []
    steps.skipTo(0, header.number)
    for (const i of rows.lines.keys()) addRow(i, interval ?? 1)
    const known = interval ? undefined : inJoules ? 'joules' : 'meanWatts'
    return {
      ...steps.series,
      scope: 'package',
      clock: 'elapsed',
      clockErrorMs: 0,
      onlyKnown: known,
    }
  },
}

/** Whether every row is a summary, as with `--Summary`: rows for single CPUs come out ragged. */
function hasEvenRows(table: Table): boolean {
  for (const { cells, ended } of table.allRows()) {
    if (ended && cells.filter((cell) => cell.trim()).length < table.columns.length) return false
  }
  return true
}
