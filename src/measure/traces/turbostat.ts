import type { Legend, Reading } from '../readings/reading.js'
import type { Line } from './lines.js'
import { printedNumber } from './numbers.js'
import { DamagedRow, type Reader, type Source } from './source.js'
import { type Row, type Table, type TableFormat, tableParser } from './table.js'
import { countedTimes } from './time-column.js'
import { Blocks } from './turbostat-blocks.js'

/** Some versions print no tab between two titles, as in `GFXWattRAMWatt`. */
function withTitlesParted(line: Line): Line {
  if (!/(Watt|_J)[A-Z]/.test(line.text)) return line
  const delimiter = /[\t;,]/.exec(line.text)?.[0] ?? ' '
  return { ...line, text: line.text.replace(/(Watt|_J)(?=[A-Z])/g, `$1${delimiter}`) }
}

/** Only each block's summary row counts: it already adds the sockets. */
class Summaries implements TableFormat {
  readonly #source: Source
  readonly #blocks: Blocks
  /** Between the line that names the version and the next header. */
  #inPreamble = false
  #restarts = false
  #intervalMs: number | undefined
  /** How long the command of the next block ran. */
  #seconds: number | undefined
  #block = { fullRows: 0, shortRows: 0, time: Number.NaN }

  constructor(source: Source) {
    this.#source = source
    this.#blocks = new Blocks((reading) => source.add(reading))
  }

  takes({ text, number }: Line): boolean {
    const seconds = /^\W*(\d+(?:[.,]\d+)?)\W+sec\b/i.exec(text)?.[1]
    if (seconds) this.#seconds = printedNumber(seconds, number, 'sec')
    if (/^\W*turbostat version/i.test(text)) {
      this.end()
      this.#inPreamble = true
      this.#restarts = true
      this.#intervalMs = undefined
    }
    // Some wrappers write the interval above the table.
    const interval = /^measurement interval: (\d+\.?\d*) sec/i.exec(text)?.[1]
    if (interval) this.#intervalMs = Number(interval) * 1000 || undefined
    const isPreamble = this.#inPreamble && !turbostat.recognises(text)
    return seconds !== undefined || interval !== undefined || isPreamble
  }

  onHeader = (): void => {
    const { fullRows, shortRows } = this.#block
    this.#blocks.endBlock(shortRows > 1 && shortRows >= fullRows - 1)
    this.#block = { fullRows: 0, shortRows: 0, time: Number.NaN }
    this.#inPreamble = false
  }

  end = (): void => {
    this.onHeader()
    this.#blocks.end()
  }

  rowsUnder(table: Table): (row: Row) => void {
    const inJoules = table.findAll('PkgWatt').length === 0
    const packages = table.findAll(inJoules ? 'Pkg_J' : 'PkgWatt')
    if (packages.length === 0) throw table.headerError('the header has no PkgWatt or Pkg_J column.')
    const columns = [...packages, ...table.findAll(inJoules ? 'RAM_J' : 'RAMWatt')]
    const timeColumn = table.find('Time_Of_Day_Seconds')
    const clock = timeColumn && countedTimes(table, timeColumn, 's')
    const place = table.find('CPU') ?? table.find('Core') ?? table.find('Package')
    const channels = columns.map((column) => ({
      scope: packages.includes(column) ? 'package' : 'dram',
      name: column.name,
      unit: inJoules ? ('joules' as const) : ('watts' as const),
    }))
    let legend: Legend | undefined

    const readingOf = (row: Row, values: readonly number[], time: number): Reading => {
      const [seconds, restarts, intervalMs] = [this.#seconds, this.#restarts, this.#intervalMs]
      ;[this.#seconds, this.#restarts] = [undefined, false]
      if (!legend || legend.intervalMs !== intervalMs) {
        const timing = { clock: clock ? 'utc' : 'elapsed', clockErrorMs: 10, intervalMs } as const
        legend = { channels, scope: 'package', ...timing, firstReadingCounts: true, pace: 'steady' }
      }
      // A block whose summary is lost shows only in the time that has passed.
      return { legend, values, time, seconds, restarts, line: row.line, afterOddLine: inJoules }
    }

    return (row) => {
      const block = this.#block
      const isFirst = block.fullRows + block.shortRows === 0
      // A spreadsheet pads a CPU's row with empty cells, so only the package's figure tells.
      const isShort = !packages.some(({ index }) => row.cells[index]?.trim())
      block[isShort ? 'shortRows' : 'fullRows']++
      if (place && row.cells[place.index]?.trim() !== '-') {
        if (!isFirst) return
        throw new DamagedRow(row.line, `a summary row, with - under ${place.name}, should be here.`)
      }
      // Rows for single CPUs stop before the package's columns. In a run of summaries it is damage.
      const isCpuRow = isShort && !isFirst && block.fullRows < 2 * block.shortRows + 2
      // One alone with all its cells may be a summary that lacks its figure, so it is kept.
      if (!place && isCpuRow && (row.cells.length < table.width || block.shortRows > 1)) return
      if (place || clock) {
        const values = table.values(row, columns)
        const time = clock?.timeOf(row) ?? Number.NaN
        // A package's row is stamped no later than its summary, which waits for the last CPU.
        if (!place && time < block.time + 1 && time > block.time - 1000) return
        block.time = time
        return this.#source.add(readingOf(row, values, time))
      }
      if (row.afterOddLine) this.#blocks.meetOddLine()
      let values = columns.map(() => Number.NaN)
      try {
        values = table.values(row, columns)
      } finally {
        // With no clock, even a damaged row shows that an interval has passed.
        if (row.ended || !Number.isNaN(values[0]))
          this.#blocks.add(readingOf(row, values, Number.NaN))
      }
    }
  }
}

export const turbostat: Reader = {
  format: 'turbostat',
  // Not the command line that a log may quote, where the name follows an option.
  recognises: (text) => /^(?!.*\s--?[a-z]).*\b(pkg.?watt|pkg_j)/i.test(text),
  open(source, marked) {
    source.clockAdvice = source.options.live
      ? 'Add --enable Time_Of_Day_Seconds to turbostat.'
      : "Give the interval that it was recorded at (--interval SECONDS; turbostat's default is 5)."
    const parser = tableParser(source, turbostat, withTitlesParted(marked), new Summaries(source))
    return { ...parser, line: (line) => parser.line(withTitlesParted(line)) }
  },
}
