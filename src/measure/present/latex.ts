/** LaTeX to `\input` into a paper. It is ASCII, needs no package, and every text stays text. */

import { assertFlag, assertOptions, badOption, oneOf } from '../../options.js'
import { plainLine } from '../report/figures.js'
import { sum } from '../statistics.js'
import { unique } from './describe.js'
import { type Block, columnGap, splitToFit, type Table } from './document.js'

/** Plain literals, so that a bundler drops them from an application that prints no LaTeX. */
const spellings: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  '"': '\\texttt{\\char34}',
  '–': '--',
  '—': '---',
  '…': '\\ldots{}',
  '’': "'",
  ß: '\\ss{}',
  ø: '\\o{}',
  ł: '\\l{}',
}

/** Each word is a sign, and then its spelling in mathematics. */
const mathematics =
  'µ\\mu μ\\mu λ\\lambda τ\\tau °{}^\\circ ±\\pm ×\\times ÷\\div ·\\cdot −- →\\to ≤\\leq ≥\\geq ≈\\approx ²{}^2 ³{}^3'
/** Each word is a combining accent that LaTeX's default fonts have, and then its command. */
const accents = '\u0300` \u0301\' \u0302^ \u0303~ \u0308" \u030ar \u030cv \u0327c'

const lookUp = (words: string, sign: string) =>
  words
    .split(' ')
    .find((word) => word[0] === sign)
    ?.slice(1)

/** Undefined for a character that those fonts lack, which would stop pdfLaTeX. */
function spell(character: string): string | undefined {
  if ('#$%&_{}'.includes(character)) return `\\${character}`
  // After the `\\` that ends a row, these would be read as its options.
  if ('[]*'.includes(character)) return `{${character}}`
  const known = spellings[character]
  if (known || character <= '~') return known ?? character
  const sign = lookUp(mathematics, character)
  if (sign) return `$${sign}$`
  const [letter = '', mark = '', ...more] = character.normalize('NFD')
  const accent = /[a-z]/i.test(letter) && more.length === 0 && lookUp(accents, mark)
  return accent ? `\\${accent}{${letter}}` : undefined
}

/** The text as it will be read: a character that has no spelling is shown by its number. */
function shown(text: string): string {
  const numberOf = (sign: string) =>
    sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')
  const signs = [...plainLine(text).normalize('NFC').trim().replace(/ +/g, ' ')]
  return signs.map((sign) => (spell(sign) ? sign : `(U+${numberOf(sign)})`)).join('')
}

function escaped(text: string): string {
  // Two hyphens would be set as one dash.
  const runs = shown(text).split(/(?<=-)(?=-)/)
  return runs.map((run) => [...run].map(spell).join('')).join('{}')
}

export interface LatexOptions {
  /** The caption of the first table. */
  readonly title?: string
  /** For `\ref`. It labels the first table, and further ones get `-2`, `-3` and so on after it. */
  readonly label?: string
  /** Prints this table alone, with the notes inside its float. */
  readonly table?: string
  /** False leaves out the machine, the method and the warnings. */
  readonly notes?: boolean
}

/** What fits in `\footnotesize` in the article class: one of two columns, and a page. */
const characters = { column: 46, page: 78, name: 28 }
const mostRows = { plain: 45, prose: 8 }
/** LaTeX stops if too many tables are waiting for a place. */
const mostWaiting = 12

const hasProse = ({ columns }: Table) => columns.some(({ align }) => align === 'prose')

const widthsOf = ({ columns, rows }: Table) =>
  columns.map(({ title }, i) =>
    rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), title.length),
  )

const widthOf = (table: Table) => sum(widthsOf(table)) + columnGap * (table.columns.length - 1)

/** Prose shares what the other columns leave. The square root keeps the shortest from being squeezed. */
function layoutOf(table: Table): string {
  const { columns, rows } = table
  const weights = columns.map(({ align }, i) =>
    align === 'prose' ? Math.sqrt(1 + sum(rows.map((row) => row[i]?.length ?? 0))) : 0,
  )
  const taken = sum(widthsOf(table).map((width, i) => columnGap + (weights[i] ? 0 : width)))
  const share = Math.max(1 - taken / characters.page, 0.15) / sum(weights)
  const prose = (weight = 0) => `p{${(share * weight).toFixed(2)}\\linewidth}`
  return columns.map(({ align }, i) => (align === 'prose' ? prose(weights[i]) : align[0])).join('')
}

/** TeX breaks no id by itself, so a long word may break after a slash or 16 characters. */
const breakable = (text: string) =>
  shown(text)
    .split(' ')
    .map((word) => (word.length > 16 && word.match(/[^/]{1,16}\/?|\//g)) || [word])
    .map((pieces) => pieces.map(escaped).join('\\allowbreak{}'))
    .join(' ')

/** A table that is wider than a column spans both. On a page of one column the two floats are alike. */
function float(table: Table, label: string | undefined, notes: readonly string[]): string {
  const { title = label && table.name, columns, rows } = table
  const kind = hasProse(table) || widthOf(table) > characters.column ? 'table*' : 'table'
  const line = (cells: readonly string[]) => {
    const set = cells.map((cell, i) =>
      columns[i]?.align === 'prose' ? `\\raggedright ${breakable(cell)}` : escaped(cell),
    )
    // In a ragged cell, `\\` would end only the cell's line.
    return `${set.join(' & ')} ${hasProse(table) ? '\\tabularnewline' : '\\\\'}`
  }
  return [
    `\\begin{${kind}}[!htbp]`,
    '\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}',
    ...(title ? [`\\caption{${breakable(title)}}`] : []),
    ...(label ? [`\\label{${label}}`] : []),
    '\\smallskip',
    `\\begin{tabular}{@{}${layoutOf(table)}@{}}`,
    '\\hline',
    line(columns.map((column) => column.title)),
    '\\hline',
    ...rows.map(line),
    '\\hline',
    '\\end{tabular}',
    ...(notes.length > 0 ? ['\\par\\smallskip', ...notes.map(paragraph)] : []),
    `\\end{${kind}}`,
  ].join('\n')
}

const paragraph = (text: string) => `{\\raggedright ${breakable(text)}\\par}`

/** A table never breaks by itself: long names wrap, and one too wide or too long becomes several. */
function partsOf(given: Table): Table[] {
  const whole = { ...given, rows: given.rows.map((row) => row.map(shown)) }
  const excess = widthsOf(whole)
    .slice(0, whole.keyColumns ?? 1)
    .map((width) => Math.max(width - characters.name, 0))
  const parts = hasProse(whole) ? [whole] : splitToFit(whole, characters.page + sum(excess))
  return parts
    .flatMap((part) => {
      const [widths, isWide] = [widthsOf(part), widthOf(part) > characters.page]
      const wraps = (i: number) => isWide && Number(widths[i]) > characters.name
      const columns = part.columns.map((column, i) =>
        wraps(i) ? { ...column, align: 'prose' as const } : column,
      )
      const length = hasProse({ ...part, columns }) ? mostRows.prose : mostRows.plain
      return Array.from({ length: Math.ceil(part.rows.length / length) }, (_, i) => ({
        ...part,
        columns,
        rows: part.rows.slice(i * length, (i + 1) * length),
      }))
    })
    .map((part, i) =>
      i > 0 && part.title ? { ...part, title: `${part.title} (continued)` } : part,
    )
}

export function toLatex(blocks: readonly Block[], options: LatexOptions = {}): string {
  assertOptions(options, ['title', 'label', 'table', 'notes'])
  const { title, label, table: only, notes = true } = options
  assertFlag(notes, 'notes')
  if (label !== undefined && !/^[\w:./-]+$/.test(label)) {
    throw badOption('label', 'letters, digits and any of _ : . / -', label)
  }
  const tables = blocks.flatMap((block) => ('table' in block ? block.table : []))
  if (only !== undefined) oneOf('table', only, unique(tables.map(({ name }) => name)))
  const lines = notes ? blocks.flatMap((block) => ('lines' in block ? block.lines : [])) : []
  let floats = 0
  const written = blocks.flatMap((block, i) => {
    if (!('table' in block)) {
      if (only) return []
      if ('lines' in block) return notes ? block.lines.map(paragraph) : []
      return `${i > 0 ? '\\clearpage\n' : ''}\\subsection*{${escaped(block.heading)}}`
    }
    if (only && block.table.name !== only) return []
    return partsOf({ ...block.table, ...(floats === 0 && title && { title }) }).map((part) => {
      const numbered = ++floats > 1 ? label && `${label}-${floats}` : label
      const text = float(part, numbered, only && floats === 1 ? lines : [])
      return floats % mostWaiting === 0 ? `${text}\n\\clearpage` : text
    })
  })
  return `${written.join('\n\n')}\n`
}
