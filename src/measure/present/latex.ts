/** LaTeX to `\input` into a paper. It is ASCII, needs no package, and every text stays text. */

import { plainLine } from '../report/figures.js'
import { sum } from '../statistics.js'
import { type Block, splitToFit, type Table } from './document.js'

const math = (commands: Record<string, string>) =>
  Object.entries(commands).map(([sign, command]) => [sign, `$${command}$`] as const)

const spellings = new Map<string, string>([
  ...[...'#$%&_{}'].map((sign) => [sign, `\\${sign}`] as const),
  // After the `\\` that ends a row, these would be read as its options.
  ...[...'[]*'].map((sign) => [sign, `{${sign}}`] as const),
  ...Object.entries({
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
  }),
  ...math({ µ: '\\mu', μ: '\\mu', λ: '\\lambda', τ: '\\tau', '°': '{}^\\circ' }),
  ...math({ '±': '\\pm', '×': '\\times', '÷': '\\div', '·': '\\cdot', '−': '-', '→': '\\to' }),
  ...math({ '≤': '\\leq', '≥': '\\geq', '≈': '\\approx', '²': '{}^2', '³': '{}^3' }),
])

/** The command for each combining accent that LaTeX's default fonts have. */
const accents = new Map(
  Object.entries({
    ...{ '\u0300': '`', '\u0301': "'", '\u0302': '^', '\u0303': '~', '\u0308': '"' },
    ...{ '\u030a': 'r', '\u030c': 'v', '\u0327': 'c' },
  }),
)

/** A character that those fonts lack would stop pdfLaTeX, so it is shown by its number. */
function spell(character: string): string {
  const known = spellings.get(character)
  if (known) return known
  if (character <= '~') return character
  const [letter = '', mark = '', ...more] = character.normalize('NFD')
  const accent = /[a-z]/i.test(letter) && more.length === 0 && accents.get(mark)
  if (accent) return `\\${accent}{${letter}}`
  return `(U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`
}

function escaped(text: string): string {
  // Two hyphens would be set as one dash.
  const runs = plainLine(text)
    .normalize('NFC')
    .trim()
    .replace(/ +/g, ' ')
    .split(/(?<=-)(?=-)/)
  return runs.map((run) => [...run].map(spell).join('')).join('{}')
}

/** What fits a page of the article class in `\footnotesize`. */
const page = { characters: 84, rows: 45, proseRows: 6 }
/** LaTeX stops if too many tables are waiting for a place. */
const mostWaiting = 12

const hasProse = ({ columns }: Table) => columns.some(({ align }) => align === 'prose')

/** The share of the line that a table's columns of prose have between them. */
const proseShare = 0.76

/** Longer prose gets a wider column. The square root keeps the shortest from being squeezed. */
function layoutOf({ columns, rows }: Table): string {
  const weights = columns.map(({ align }, i) =>
    align === 'prose' ? Math.sqrt(1 + sum(rows.map((row) => row[i]?.length ?? 0))) : 0,
  )
  const prose = (weight = 0) => `p{${((proseShare * weight) / sum(weights)).toFixed(2)}\\linewidth}`
  return columns
    .map(({ align }, i) =>
      align === 'prose' ? prose(weights[i]) : { left: 'l', right: 'r' }[align],
    )
    .join('')
}

function float(table: Table, continued: boolean): string {
  const { title, columns, rows } = table
  const line = (cells: readonly string[]) => {
    const set = cells.map((cell, i) =>
      columns[i]?.align === 'prose' ? `\\raggedright ${escaped(cell)}` : escaped(cell),
    )
    // In a ragged cell, `\\` would end only the cell's line.
    return `${set.join(' & ')} ${hasProse(table) ? '\\tabularnewline' : '\\\\'}`
  }
  return [
    '\\begin{table}[!htbp]',
    '\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}',
    ...(title ? [`\\caption{${escaped(title)}${continued ? ' (continued)' : ''}}`] : []),
    `\\begin{tabular}{@{}${layoutOf(table)}@{}}`,
    '\\hline',
    line(columns.map((column) => column.title)),
    '\\hline',
    ...rows.map(line),
    '\\hline',
    '\\end{tabular}',
    '\\end{table}',
  ].join('\n')
}

/** A table never breaks by itself, so one that is too wide or too long becomes several. */
function floatsOf(table: Table): string[] {
  const length = hasProse(table) ? page.proseRows : page.rows
  const parts = (hasProse(table) ? [table] : splitToFit(table, page.characters)).flatMap((part) =>
    Array.from({ length: Math.ceil(part.rows.length / length) }, (_, i) => ({
      ...part,
      rows: part.rows.slice(i * length, (i + 1) * length),
    })),
  )
  return parts.map((part, i) => float(part, i > 0))
}

export function toLatex(blocks: readonly Block[]): string {
  let floats = 0
  const written = blocks.flatMap((block, i) => {
    if ('heading' in block) {
      return `${i > 0 ? '\\clearpage\n' : ''}\\subsection*{${escaped(block.heading)}}`
    }
    if ('lines' in block) return block.lines.map((line) => `{\\raggedright ${escaped(line)}\\par}`)
    return floatsOf(block.table).map((text) =>
      ++floats % mostWaiting === 0 ? `${text}\n\\clearpage` : text,
    )
  })
  return `${written.join('\n\n')}\n`
}
