/** Numbers as tools print them, and as spreadsheets in any locale save them again. */

import { isAmount } from '../run/settings.js'
import { lineError, shown } from './source.js'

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

export class NumberReader {
  /** Undefined if the sample does not tell. */
  readonly #decimalMark: Mark | 'both' | undefined

  /** `sample` is cells from the top of the file, which show how it writes decimals. */
  constructor(sample: readonly string[], delimiter: string) {
    const marks = new Set(sample.map((cell) => markProvedBy(cell.trim())).filter((mark) => mark))
    const [mark] = marks
    const commasAreDecimal = delimiter === ';' && !sample.some((cell) => cell.includes('.'))
    this.#decimalMark = marks.size > 1 ? 'both' : (mark ?? (commasAreDecimal ? ',' : undefined))
  }

  /** NaN for a cell that says it has no value. Throws for one that is not a number. */
  read(cell: string, line: number, column: string): number {
    const text = cell.trim()
    const usual = this.#decimalMark === ',' ? plainWithComma : plain
    const value = usual.test(text) ? +text.replace(',', '.') : this.#localised(text)
    if (value !== undefined && isAmount(Math.abs(value))) return value
    if (value !== undefined) {
      throw lineError(line, `${shown(text)} under ${column} is far beyond what any meter reads.`)
    }
    if (missing.test(text)) return Number.NaN
    const problem = /^[+-]?\d{1,3},\d{3}$/.test(text)
      ? 'could have a decimal comma or a thousands separator. Save the file without thousands separators, or with decimal points'
      : 'is not a number'
    throw lineError(line, `${shown(text)} under ${column} ${problem}.`)
  }

  #localised(cell: string): number | undefined {
    const text = cell.replace(spacedGroups, '').replace('\u2212', '-')
    const settled = this.#decimalMark === 'both' ? undefined : this.#decimalMark
    const mark = markProvedBy(text) ?? settled ?? (/^[^,]*$|e/i.test(text) ? '.' : undefined)
    if (!mark) return undefined
    const group = mark === '.' ? ',' : '.'
    const bare = (groupedBy[group].test(text) ? text.replaceAll(group, '') : text).replace(',', '.')
    return plain.test(bare) ? +bare : undefined
  }
}
