/** Numbers as tools print them, and as spreadsheets in any locale save them again. */

import { isAmount } from '../../options.js'
import { DamagedRow, shown } from './source.js'

const plain = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const plainWithComma = /^-?\d+(,\d+)?$/
const missing = /^(|-|[+-]?nan\**|[+-]?inf(inity)?\**|n\/a|#n\/a|null)$/i
const groupedBy = {
  ',': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  '.': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
}
const spacedGroups = /(?<=\d)[ '\u2019\u00a0\u202f](?=\d{3})/g

type Mark = '.' | ','

/** The decimal mark that a cell proves. `1,234` and `1.234` prove none. */
function markProvedBy(cell: string): Mark | undefined {
  if (!/^[+-]?[\d.,]+$/.test(cell)) return undefined
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) return undefined
  if (cell.includes(',')) {
    if (groupedBy[','].test(cell)) return '.'
    if (groupedBy['.'].test(cell) || plain.test(cell.replace(',', '.'))) return ','
  } else if (cell.includes('.')) {
    if (groupedBy['.'].test(cell) && !/^\d+\.\d+\.\d{4}$/.test(cell)) return ','
    if (plain.test(cell)) return '.'
  }
  return undefined
}

/** How these rows write decimals, if they tell. One odd row among many is outvoted. */
function decimalMarkOf(rows: readonly (readonly string[])[], delimiter: string): Mark | undefined {
  const rowsWith = (test: (cell: string) => boolean) =>
    rows.filter((cells) => cells.some((cell) => test(cell.trim()))).length
  const points = rowsWith((cell) => markProvedBy(cell) === '.')
  const commas = rowsWith((cell) => markProvedBy(cell) === ',')
  const least = rows.length > 4 ? 2 : 1
  if (points >= least && points > 3 * commas) return '.'
  if (commas >= least && commas > 3 * points) return ','
  // Semicolons separate cells where the comma is taken.
  const dotted = rowsWith((cell) => cell.includes('.') && plain.test(cell))
  return delimiter === ';' && rows.length > 0 && dotted + points < least ? ',' : undefined
}

export class NumberReader {
  /** A cell such as `1.234`, where semicolons hint that its point might group thousands. */
  readonly doubtful: string | undefined
  readonly #decimalMark: Mark | undefined

  /** `sample` is rows from the top of the file, which show how it writes decimals. */
  constructor(sample: readonly (readonly string[])[] = [], delimiter = '') {
    this.#decimalMark = decimalMarkOf(sample, delimiter)
    const isOpen = delimiter === ';' && this.#decimalMark === undefined
    this.doubtful = sample.flat().find((cell) => isOpen && groupedBy['.'].test(cell.trim()))
  }

  /** NaN for a cell that says it has no value. Throws a damaged row for one that is no number. */
  read(cell: string, line: number, column: string): number {
    const text = cell.trim()
    const value = this.#decimalMark !== ',' && plain.test(text) ? +text : this.#localised(text)
    if (value !== undefined && isAmount(Math.abs(value))) return value
    if (value !== undefined) {
      throw new DamagedRow(
        line,
        `${shown(text)} under ${column} is far beyond what any meter reads.`,
      )
    }
    if (missing.test(text)) return Number.NaN
    const problem = /^[+-]?\d{1,3},\d{3}$/.test(text)
      ? 'could have a decimal comma or a thousands separator. Save the file without thousands separators, or with decimal points'
      : 'is not a number'
    throw new DamagedRow(line, `${shown(text)} under ${column} ${problem}.`)
  }

  #localised(cell: string): number | undefined {
    if (this.#decimalMark === ',' && plainWithComma.test(cell)) return +cell.replace(',', '.')
    const text = cell.replace(spacedGroups, '').replace('\u2212', '-')
    const mark =
      markProvedBy(text) ?? this.#decimalMark ?? (/^[^,]*$|e/i.test(text) ? '.' : undefined)
    if (!mark) return undefined
    const group = mark === '.' ? ',' : '.'
    const bare = (groupedBy[group].test(text) ? text.replaceAll(group, '') : text).replace(',', '.')
    return plain.test(bare) ? +bare : undefined
  }
}

/** A figure that a tool printed with no thousands separators, with either decimal mark. */
export function printedNumber(text: string, line: number, column: string): number {
  return anyLocale.read(/^\d+,\d+$/.test(text) ? text.replace(',', '.') : text, line, column)
}

const anyLocale = new NumberReader()
