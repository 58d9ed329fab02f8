/** A delimited table inside a file, with its columns found by name. */

import { parse } from 'csv-parse/browser/esm/sync'
import { NumberReader } from './numbers.js'
import { type Line, lineError, type Source, shown } from './source.js'

export interface Row {
  readonly cells: readonly string[]
  readonly line: number
  readonly ended: boolean
  /** Whether the header stands again between this row and the one before. */
  readonly afterHeader: boolean
}

export interface Column {
  readonly index: number
  readonly name: string
}

/** Not a spreadsheet's error, such as `#DIV/0!`. */
const comment = /^\s*"?#(?![A-Z/0]+[!?]|N\/A)/
const chunkLines = 500
const sampledRows = 50

/** The commonest delimiter in a line. A space stands for any run of white space. */
export function delimiterOf(line: string): string {
  const count = (delimiter: string) => line.split(delimiter).length
  const best = ['\t', ';', '|', ','].reduce((a, b) => (count(b) > count(a) ? b : a))
  return count(best) > 1 ? best : ' '
}

/**
 * Splits a line whose only quotes surround whole cells, and leaves any other to csv-parse. Its portable
 * build takes 6 to 9 s for 50 MB, some twenty times as long as this, and a whole read may take 5 s.
 */
function splitSimple(text: string, delimiter: string): string[] | undefined {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  if (!text.includes('"')) return text.split(delimiter)
  const cells: string[] = []
  for (let start = 0; start <= text.length; ) {
    const quoted = text[start] === '"'
    const found = quoted ? text.indexOf('"', start + 1) : text.indexOf(delimiter, start)
    if (quoted && (found < 0 || (text[found + 1] ?? delimiter) !== delimiter)) return undefined
    const end = found < 0 ? text.length : found
    const cell = text.slice(quoted ? start + 1 : start, end)
    if (cell.includes('"')) return undefined
    cells.push(cell)
    start = end + (quoted ? 2 : 1)
  }
  return cells
}

function parseQuoted(texts: readonly string[], delimiter: string): string[][] {
  const options = {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
  }
  try {
    const records = parse(texts.join('\n'), { ...options, ltrim: delimiter !== '\t' })
    if (records.length === texts.length) return records
  } catch {
    // A quote is left open somewhere: the lines are tried one by one below.
  }
  if (texts.length > 1) return texts.flatMap((text) => parseQuoted([text], delimiter))
  // The cells before the open quote are whole. Too few cells then tell of the damage.
  return texts.map((text) =>
    text
      .split(delimiter)
      .slice(0, -1)
      .map((c) => c.replaceAll('"', '')),
  )
}

/** The cells of each line. No trace has a cell that spans lines. */
export function* splitLines(
  lines: Iterable<Line>,
  delimiter: string,
): Generator<{ line: Line; cells: string[] }, void> {
  let waiting: Line[] = []
  const flush = () => {
    const chunk = waiting
    waiting = []
    const records = parseQuoted(
      chunk.map(({ text }) => text),
      delimiter,
    )
    return chunk.map((line, i) => ({ line, cells: records[i] as string[] }))
  }
  for (const line of lines) {
    const cells = waiting.length === 0 && splitSimple(line.text, delimiter)
    if (cells) yield { line, cells }
    else if (waiting.push(line) === chunkLines) yield* flush()
  }
  if (waiting.length > 0) yield* flush()
}

function normalised(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, '')
}

export class Table {
  readonly columns: readonly Column[]
  readonly #source: Source
  readonly #header: Line
  readonly #delimiter: string
  readonly #numbers: NumberReader

  constructor(source: Source, header: Line) {
    this.#source = source
    this.#header = header
    this.#delimiter = delimiterOf(header.text)
    const [split] = splitLines([header], this.#delimiter)
    this.columns = (split?.cells ?? []).map((name, index) => ({ index, name: name.trim() }))
    const sample: (readonly string[])[] = []
    for (const { cells } of this.allRows()) if (sample.push(cells) === sampledRows) break
    this.#numbers = new NumberReader(sample.flat(), this.#delimiter)
  }

  /** The columns whose names match, once lower-cased and rid of spaces and underscores. */
  findAll(name: RegExp): Column[] {
    return this.columns.filter((column) => name.test(normalised(column.name)))
  }

  find(name: string): Column | undefined {
    const found = this.columns.filter((column) => normalised(column.name) === normalised(name))
    if (found.length > 1) throw lineError(this.#header.number, `two columns are named ${name}.`)
    return found[0]
  }

  require(name: string): Column {
    const column = this.find(name)
    if (!column) throw lineError(this.#header.number, `the header has no ${name} column.`)
    return column
  }

  /** Every row under the header but comments and repeats of the header, whatever its length. */
  *allRows(): Generator<Row, void> {
    const { text: headerText, number: headerNumber } = this.#header
    const firstName = this.columns.find(({ name }) => name) ?? { index: 0, name: '' }
    let afterHeader = false
    for (const { line, cells } of splitLines(this.#source.lines(), this.#delimiter)) {
      if (line.number <= headerNumber || comment.test(line.text)) continue
      if (cells[firstName.index]?.trim().toLowerCase() === firstName.name.toLowerCase()) {
        const names = normalised(cells.join())
        if (!normalised(this.columns.map(({ name }) => name).join()).startsWith(names)) {
          const problem = `this header differs from ${shown(headerText)} on line ${headerNumber}. Split the file here.`
          if (line.ended) throw lineError(line.number, problem)
        }
        afterHeader = true
        continue
      }
      yield { cells, line: line.number, ended: line.ended, afterHeader }
      afterHeader = false
    }
  }

  /**
   * The rows that `wanted` accepts, each with all its cells. A last one that was cut off is left
   * out with a warning. `used` are the columns that will be read: a cut inside the last of all
   * matters only if it is among them.
   */
  *rows(used: readonly Column[], wanted: (row: Row) => boolean = () => true): Generator<Row, void> {
    const width = this.columns.findLastIndex(({ name }) => name) + 1
    const lastIsUsed = used.some(({ index }) => index === width - 1)
    let short: Row | undefined
    let previous: Row | undefined
    for (const row of this.allRows()) {
      if (!wanted(row)) continue
      if (short) throw this.#widthError(short, width)
      if (row.cells.slice(width).some((cell) => cell.trim())) throw this.#widthError(row, width)
      const cutInside = lastIsUsed && !row.ended && isShorter(row, previous, width - 1)
      if (row.cells.length < width || cutInside) short = row
      else yield row
      previous = row
    }
    if (short) this.#source.warnCutOff(short.line)
  }

  /** NaN where the cell says that it has no value. */
  number(row: Row, { index, name }: Column): number {
    return this.#numbers.read(row.cells[index] ?? '', row.line, name)
  }

  sum(row: Row, columns: readonly Column[]): number {
    return columns.reduce((total, column) => total + this.number(row, column), 0)
  }

  /** A number that must be there, with all its digits. */
  time(row: Row, column: Column): number {
    const cell = row.cells[column.index] ?? ''
    const value = this.number(row, column)
    if (Number.isNaN(value)) throw lineError(row.line, `there is no value under ${column.name}.`)
    if (value > 1e9 && /e/i.test(cell) && cell.replace(/e.*|\D/gi, '').length < 12) {
      const problem = `a spreadsheet has rounded the time to ${shown(cell)}. Use the file as it was recorded.`
      throw lineError(row.line, problem)
    }
    return value
  }

  /** A time since 1970 in ms. Its size shows its unit; one too small for a date is in `unitMs`. */
  epochMs(row: Row, column: Column, unitMs: number): number {
    const value = this.time(row, column)
    if (value < 1e9) return value * unitMs
    return value * (value < 1e11 ? 1e3 : value < 1e14 ? 1 : value < 1e17 ? 1e-3 : 1e-6)
  }

  #widthError({ line, cells }: Row, width: number): Error {
    const hint =
      cells.length > width && this.#delimiter === ','
        ? ' If the extra commas are decimal ones, save the file with semicolons between cells.'
        : ''
    return lineError(
      line,
      `this row has ${cells.length} cells, and the header has ${width}.${hint}`,
    )
  }
}

function isShorter(row: Row, previous: Row | undefined, index: number): boolean {
  return (row.cells[index]?.length ?? 0) < (previous?.cells[index]?.length ?? 0)
}
