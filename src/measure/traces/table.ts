/** A delimited table inside a file, with its columns found by name. */

import { cellsOf, delimiterOf } from './cells.js'
import { type Line, startsWithDigit } from './lines.js'
import { decimalMarkOf, type Mark, type MarkFor, numberIn } from './numbers.js'
import {
  DamagedRow,
  type Parser,
  type Reader,
  type Source,
  shown,
  unlessDamaged,
} from './source.js'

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

type Recognises = Reader['recognises']

/** Not a spreadsheet's error, such as `#DIV/0!`. */
const comment = /^\s*"?#(?![A-Z/0]+[!?]|N\/A)/
const startsAsNumber = /^\s*[-+\u2212]?[.,]?\d/
/** What no header holds. A title may begin with a digit, as `12V` does. */
export const figureOrDate = /^\s*\d+([-/.,:]\d|\s*$)(?!\d* ?V)/
/** Enough rows to show what kind of cell each column holds. */
const sampleRows = 50

export function normalised(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, '')
}

/** A cut leaves a cell shorter than the one above it, and with fewer decimals if that has any. */
function seemsCut(cell: string, above: string): boolean {
  const decimals = (text: string) => /[.,].*/.exec(text)?.[0].length ?? 0
  return cell.length < above.length && (decimals(above) === 0 || decimals(cell) < decimals(above))
}

export class Table {
  readonly source: Source
  readonly columns: readonly Column[]
  readonly header: Line
  /** Up to the last column with a name. */
  readonly width: number
  /** The first rows. */
  readonly sample: readonly Row[]
  /** The line under the header, if it holds no figure. Loggers put the units there. */
  readonly subtitles: readonly string[]
  readonly #delimiter: string
  readonly #isHeader: Recognises
  #lastCellAbove = ''
  #unused: readonly boolean[] = []
  #decimalMark: Mark | undefined

  constructor(source: Source, header: Line, isHeader: Recognises) {
    this.source = source
    this.header = header
    this.#isHeader = isHeader
    this.#delimiter = delimiterOf(header.text)
    const names = cellsOf(header.text, this.#delimiter)
    this.columns = names.map((name, index) => ({ index, name: name.trim() }))
    this.width = this.columns.findLastIndex(({ name }) => name) + 1
    const [next] = source.linesAfter(header)
    this.subtitles = next && !/\d/.test(next.text) ? cellsOf(next.text, this.#delimiter) : []
    this.sample = this.firstRows(sampleRows)
  }

  /** A row's cells, or what else the line is. */
  sort({ text, ended }: Line): string[] | 'header' | 'comment' | 'other' {
    if (text === this.header.text) return 'header'
    if (startsWithDigit(text)) return cellsOf(text, this.#delimiter, this.#unused)
    if (comment.test(text)) return 'comment'
    const cells = cellsOf(text, this.#delimiter)
    if (cells.some((cell) => figureOrDate.test(cell))) return cells
    if (ended && this.#isHeader(text)) return 'header'
    return cells.some((cell) => startsAsNumber.test(cell)) ? cells : 'other'
  }

  /**
   * Shows `visit` the rows under this header ahead of their reading, until it returns true. Damaged
   * rows are passed over here, and reported when they are read.
   */
  survey(visit: (row: Row) => unknown): void {
    let afterHeader: boolean = true
    for (const line of this.source.linesAfter(this.header)) {
      const cells = this.sort(line)
      if (cells === 'header' && line.text !== this.header.text) return
      if (cells === 'header') afterHeader = true
      if (typeof cells === 'string') continue
      const row: Row = {
        cells,
        line: line.number,
        ended: line.ended,
        afterHeader,
        afterOddLine: false,
      }
      const isDone = unlessDamaged(() => visit(row) === true)
      if (isDone) return
      afterHeader &&= isDone === undefined
    }
  }

  /** From now on, the cells of other columns may come empty. */
  useOnly(used: readonly Column[]): void {
    this.#unused = this.columns.slice(0, this.width).map((column) => !used.includes(column))
  }

  firstRows(count: number): Row[] {
    const rows: Row[] = []
    this.survey((row) => rows.push(row) === count)
    return rows
  }

  /** A column's cells in the first rows, where they hold a figure. */
  sampleOf({ index }: Column): string[] {
    return this.sample
      .map(({ cells }) => cells[index] ?? '')
      .filter((cell) => cell.length < 100 && /\d/.test(cell))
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
    return this.source.notes.error(this.header.number, problem)
  }

  /** The numbers in these columns of a whole row. NaN where a cell says that it has no value. */
  values(row: Row, columns: readonly Column[]): number[] {
    this.checkWhole(row, columns)
    return columns.map((column) => this.number(row.cells[column.index] ?? '', row.line, column))
  }

  /** Throws a damaged row if it lacks cells or has too many, or if one of `columns` is cut off. */
  checkWhole({ cells, line, ended }: Row, columns: readonly Column[]): void {
    const { width } = this
    const tooWide = cells.length > width && cells.slice(width).some((cell) => cell.trim())
    const last = cells[width - 1] ?? ''
    const cutInside =
      !ended && columns.some((c) => c.index === width - 1) && seemsCut(last, this.#lastCellAbove)
    if (cells.length < width || tooWide || cutInside) {
      const hint =
        tooWide && this.#delimiter === ','
          ? ' If the extra commas are decimal ones, save the file with semicolons between cells.'
          : ''
      const problem = `this row has ${cells.length} cells, and the header has ${width}.${hint}`
      throw new DamagedRow(line, problem)
    }
    this.#lastCellAbove = last
  }

  number(cell: string, line: number, { name }: Column): number {
    return numberIn(cell, line, name, this.#markFor)
  }

  /** Decided once, when the first cell such as `1,234` needs it. */
  readonly #markFor: MarkFor = (cell, line) => {
    this.#decimalMark ??= this.#decideMark(cell, line)
    return this.#decimalMark
  }

  #decideMark(cell: string, line: number): Mark {
    const { source } = this
    if (source.options.decimalMark) return source.options.decimalMark === 'point' ? '.' : ','
    // Any column may prove the mark, used or not.
    const unused = this.#unused
    this.#unused = []
    const proved = decimalMarkOf((visit) => this.survey(visit))
    this.#unused = unused
    if (proved && proved !== 'grouped') return proved
    // Semicolons part cells where the comma is the decimal mark. The rows must not gainsay that.
    const usual = this.#delimiter === ';' ? ',' : '.'
    if (cell.includes(usual) !== (proved === 'grouped')) return usual
    const problem = `${shown(cell)} could have decimals, or a separator of thousands.`
    throw source.refusal(line, problem, { option: 'decimalMark', choices: ['point', 'comma'] })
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

/** Hands each row to the reader of its header. `marked` is the first header. */
export function tableParser(
  source: Source,
  { recognises }: Pick<Reader, 'recognises'>,
  marked: Line,
  format: TableFormat,
): Parser {
  let table = new Table(source, marked, recognises)
  let readRow = format.rowsUnder(table)
  let [afterHeader, afterOddLine] = [false, false]

  function meetHeader(line: Line): void {
    format.onHeader?.()
    afterHeader = true
    if (line.text === table.header.text) return
    table = new Table(source, line, recognises)
    readRow = format.rowsUnder(table)
  }

  return {
    end: format.end,
    line(line) {
      const { text, number, ended } = line
      if (number === marked.number || text === table.header.text) return meetHeader(line)
      if (format.takes?.(line) || number < marked.number) return
      const cells = table.sort(line)
      if (cells === 'comment') return
      if (cells === 'header') return meetHeader(line)
      const wasOdd = afterOddLine
      // Set first: if reading the row throws, the next row must know that it follows an odd line.
      afterOddLine = true
      if (cells !== 'other') {
        readRow({ cells, line: number, ended, afterHeader, afterOddLine: wasOdd })
        afterHeader = false
        afterOddLine = false
      } else if (ended) source.notes.warn('this line holds no figure, and was passed over.', number)
      else source.warnCutOff(number)
    },
  }
}
