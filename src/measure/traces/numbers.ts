/** Numbers as tools print them, and as spreadsheets in any locale save them again. */

import { isAmount } from '../../options.js'
import { DamagedRow, shown } from './source.js'
import { partsOf } from './units.js'

export type Mark = '.' | ','

const plain = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
/** Has three decimals, or groups its thousands. Only other cells can tell which. */
const twoWays = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/
const missing =
  /^\[?(|-|[+-]?nan\**|[+-]?inf(inity)?\**|#?n\/a|null|none|unknown|unavailable|not supported)\]?$/i
const groupedBy = {
  ',': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  '.': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
}
const powersOfTen = Array.from({ length: 15 }, (_, i) => Number(`1e${i}`))
const spacedGroups = /(?<=\d)[ '\u2019](?=\d{3})/g

/** The decimal mark that a cell proves. `1,234` and `1.234` prove none. */
function markProvedBy(cell: string): Mark | undefined {
  if (!/^[+-]?[\d.,]+$/.test(cell) || twoWays.test(cell)) return undefined
  if (cell.includes(',')) {
    if (groupedBy[','].test(cell)) return '.'
    if (groupedBy['.'].test(cell) || plain.test(cell.replace(',', '.'))) return ','
  } else if (cell.includes('.')) {
    if (groupedBy['.'].test(cell) && !/^\d+\.\d+\.\d{4}$/.test(cell)) return ','
    if (plain.test(cell)) return '.'
  }
  return undefined
}

/** So many rows that prove a mark settle it, and so many that prove none leave it open. */
const enoughRows = { proving: 50, open: 10_000 }

/** Such as `999` and `1.001`, with no unit or the same one. */
const passesThousand = (low = '', high = '') =>
  /^\s*1[.,]\d{3}(?!\d)/.test(high) &&
  /^\s*[1-9]\d\d(?![\d.,])/.test(low) &&
  partsOf(low)[1] === partsOf(high)[1]

/**
 * How a table writes decimals, if its rows tell. One odd row among many is outvoted. It is `grouped`
 * if no row proves a mark, and a column goes between whole hundreds and what seems a thousand.
 */
export function decimalMarkOf(
  survey: (visit: (row: { cells: readonly string[] }) => boolean) => void,
): Mark | 'grouped' | undefined {
  let [points, commas, marked] = [0, 0, 0]
  let above: readonly string[] = []
  let isGrouped = false
  survey(({ cells }) => {
    isGrouped ||= cells.some((c, i) => passesThousand(c, above[i]) || passesThousand(above[i], c))
    above = cells
    const figures = cells.filter((cell) => /[.,]/.test(cell)).map((cell) => partsOf(cell)[0].trim())
    const marks = figures.map(markProvedBy)
    points += Number(marks.includes('.'))
    commas += Number(marks.includes(','))
    marked += Number(marks.some(Boolean) || figures.some((figure) => twoWays.test(figure)))
    return points + commas >= enoughRows.proving || marked === enoughRows.open
  })
  if (isGrouped && points + commas === 0) return 'grouped'
  const least = marked > 4 ? 2 : 1
  if (points >= least && points > 3 * commas) return '.'
  return commas >= least && commas > 3 * points ? ',' : undefined
}

/** Gives the file's decimal mark for a cell that could have either, or undefined if it is open. */
export type MarkFor = (cell: string, line: number) => Mark | undefined

const pointIfDotted: MarkFor = (cell) => (cell.includes('.') ? '.' : undefined)

/** NaN for a cell that says it has no value. Throws a damaged row for one that is no number. */
export function numberIn(
  cell: string,
  line: number,
  column: string,
  markFor = pointIfDotted,
): number {
  const text = cell.trim()
  const value = simple(text, line, markFor) ?? localised(text, line, markFor)
  if (isAmount(Math.abs(value)) || missing.test(text)) return value
  const problem = !Number.isNaN(value)
    ? 'is far beyond what any meter reads'
    : twoWays.test(text)
      ? 'could have a decimal comma or a thousands separator'
      : 'is not a number'
  throw new DamagedRow(line, `${shown(text)} under ${column} ${problem}.`)
}

/** Most cells are a few digits and one mark. Reading them here saves a third of a large file's time. */
function simple(text: string, line: number, markFor: MarkFor): number | undefined {
  let [digits, markAt] = [0, -1]
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 0x30
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit
    else if (markAt < 0 && i > 0 && (text[i] === '.' || text[i] === ',')) markAt = i
    else return undefined
  }
  // Up to 15 digits are exact, so that one division rounds as `Number` would.
  if (text === '' || text.length > 15) return undefined
  const decimals = markAt < 0 ? 0 : text.length - markAt - 1
  const mayGroup = decimals === 3 && markAt <= 3 && text[0] !== '0'
  if (mayGroup && markFor(text, line) !== text[markAt]) return undefined
  return digits / (powersOfTen[decimals] as number)
}

function localised(cell: string, line: number, markFor: MarkFor): number {
  const text = cell.normalize('NFKC').replace(spacedGroups, '').replace('\u2212', '-')
  const mark = twoWays.test(text) ? markFor(text, line) : (markProvedBy(text) ?? '.')
  if (!mark) return Number.NaN
  const group = mark === '.' ? ',' : '.'
  const bare = (groupedBy[group].test(text) ? text.replaceAll(group, '') : text).replace(',', '.')
  return plain.test(bare) ? +bare : Number.NaN
}

/** A figure that a tool printed with no thousands separators, with either decimal mark. */
export const printedNumber = (text: string, line: number, column: string): number =>
  numberIn(text, line, column, (cell) => (cell.includes(',') ? ',' : '.'))
