/** A delimited table inside a file, with its columns found by name. */

import { cellsOf, delimiterOf } from './cells.js'
import { type Line, startsWithDigit } from './lines.js'
import { NumberReader } from './numbers.js'
import { DamagedRow, type Parser, type Reader, type Source, shown } from './source.js'

export interface Row {
  readonly cells: readonly string[]
  readonly line: number
  readonly ended: boolean
  /** Whether a header stands between this row and the one before. */
  readonly afterHeader: boolean
  /** Whether a line that could not be read does. */
  readonly afterOddLine: boolean
}

export interface Column {
  readonly index: number
  readonly name: string
}

/** Not a spreadsheet's error, such as `#DIV/0!`. */
const comment = /^\s*"?#(?![A-Z/0]+[!?]|N\/A)/
const startsAsNumber = /^\s*[-+\u2212]?[.,]?\d/

export function normalised(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, '')
}

export class Table {
  readonly columns: readonly Column[]
  readonly header: Line
  readonly delimiter: string
  /** Up to the last column with a name. */
  readonly width: number
  readonly #source: Source
  readonly #numbers: NumberReader
  #lastCellLength = 0

  constructor(source: Source, header: Line) {
    this.#source = source
    this.header = header
    const delimiter = delimiterOf(header.text)
    this.delimiter = delimiter
    const names = cellsOf(header.text, delimiter)
    this.columns = names.map((name, index) => ({ index, name: name.trim() }))
    this.width = this.columns.findLastIndex(({ name }) => name) + 1
    const sample = (source.options.preview ?? []).map(({ text }) => cellsOf(text, delimiter))
    this.#numbers = new NumberReader(sample, delimiter)
    const { doubtful } = this.#numbers
    if (doubtful) {
      source.notes.warn(
        `The point in ${shown(doubtful)} was read as a decimal point. If it groups thousands, save the file without such separators.`,
      )
    }
  }

  /** The columns whose names match, once lower-cased and rid of spaces and underscores. */
  findAll(name: RegExp | string): Column[] {
    const matches = (title: string) =>
      typeof name === 'string' ? title === normalised(name) : name.test(title)
    return this.columns.filter((column) => matches(normalised(column.name)))
  }

  find(name: string): Column | undefined {
    const found = this.findAll(name)
    if (found.length > 1) throw this.headerError(`two columns are named ${name}.`)
    return found[0]
  }

  require(name: string): Column {
    const column = this.find(name)
    if (!column) throw this.headerError(`the header has no ${name} column.`)
    return column
  }

  headerError(problem: string): Error {
    return this.#source.notes.error(this.header.number, problem)
  }

  /**
   * The numbers in these columns, of a row that must have all its cells. NaN where a cell says that
   * it has no value.
   */
  values(row: Row, columns: readonly Column[]): number[] {
    const { cells, line, ended } = row
    const { width } = this
    const tooWide = cells.length > width && cells.slice(width).some((cell) => cell.trim())
    // A cut inside the last cell of all leaves it shorter than the one above.
    const lastLength = cells[width - 1]?.length ?? 0
    const cutInside =
      !ended && lastLength < this.#lastCellLength && columns.some((c) => c.index === width - 1)
    if (cells.length < width || tooWide || cutInside) {
      const hint =
        tooWide && this.delimiter === ','
          ? ' If the extra commas are decimal ones, save the file with semicolons between cells.'
          : ''
      const problem = `this row has ${cells.length} cells, and the header has ${width}.${hint}`
      throw new DamagedRow(line, problem)
    }
    this.#lastCellLength = lastLength
    return columns.map((column) => this.#number(row, column))
  }

  /** A number that must be there, with all its digits. */
  time(row: Row, column: Column): number {
    const cell = row.cells[column.index] ?? ''
    const value = this.#number(row, column)
    if (Number.isNaN(value)) {
      throw new DamagedRow(row.line, `there is no value under ${column.name}.`)
    }
    if (value > 1e9 && /e/i.test(cell) && cell.replace(/e.*|\D/gi, '').length < 12) {
      const problem = `a spreadsheet has rounded the time to ${shown(cell)}. Use the file as it was recorded.`
      throw new DamagedRow(row.line, problem)
    }
    return value
  }

  /** A time since 1970 in ms. Its size shows its unit; one too small for a date is in `unitMs`. */
  epochMs(row: Row, column: Column, unitMs: number): number {
    const value = this.time(row, column)
    const ms =
      value *
      (value < 1e9 ? unitMs : value < 1e11 ? 1e3 : value < 1e14 ? 1 : value < 1e17 ? 1e-3 : 1e-6)
    // Later times would be too coarse to tell the following rows apart.
    if (Math.abs(ms) < 1e13) return ms
    throw new DamagedRow(row.line, `the time under ${column.name} is centuries away.`)
  }

  #number(row: Row, { index, name }: Column): number {
    return this.#numbers.read(row.cells[index] ?? '', row.line, name)
  }
}

export interface TableFormat {
  /** Given each different header, returns what reads the rows under it. */
  rowsUnder(table: Table): (row: Row) => void
  /** Sees every line first, and returns true for one that it has dealt with. */
  takes?(line: Line): boolean
  /** Called at every header, the first included. */
  onHeader?(): void
  end?(): void
}

/** Sorts lines into headers, rows, comments and other text. `marked` is the first header. */
export function tableParser(
  source: Source,
  { recognises }: Pick<Reader, 'recognises'>,
  marked: Line,
  format: TableFormat,
): Parser {
  let table = new Table(source, marked)
  let readRow = format.rowsUnder(table)
  let [afterHeader, afterOddLine] = [false, false]

  function meetHeader(line: Line): void {
    format.onHeader?.()
    afterHeader = true
    if (line.text === table.header.text) return
    table = new Table(source, line)
    readRow = format.rowsUnder(table)
  }

  return {
    end: format.end,
    line(line) {
      const { text, number, ended } = line
      if (number === marked.number || text === table.header.text) return meetHeader(line)
      if (format.takes?.(line) || number < marked.number) return
      const isUsual = startsWithDigit(text)
      if (!isUsual && comment.test(text)) return
      const cells = cellsOf(text, table.delimiter)
      const isRow = isUsual || cells.some((cell) => startsAsNumber.test(cell))
      // A title may begin with a digit, as `12V` does, but a header's first does not.
      const mayBeHeader = !isUsual && ended && (!isRow || /^\s*[a-z]/i.test(cells[0] ?? ''))
      if (mayBeHeader && recognises(text)) return meetHeader(line)

      const row = { cells, line: number, ended, afterHeader, afterOddLine }
      // These stand if the row proves to be damaged.
      afterOddLine = true
      if (isRow) {
        readRow(row)
        afterHeader = false
        afterOddLine = false
      } else if (ended) source.notes.warn('this line holds no figure, and was passed over.', number)
      else source.warnCutOff(number)
    },
  }
}
