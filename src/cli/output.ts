/** Results go to standard output; warnings, errors and progress to standard error. */

import Table from 'cli-table3'

/** Text from a file must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\uFFFD')
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`)
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`)
}

export function printWarning(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`)
}

export function printError(message: string): void {
  process.stderr.write(`error: ${printable(message)}\n`)
}

export interface TableColumn<Row> {
  readonly title: string
  readonly align?: 'left' | 'right'
  readonly cell: (row: Row) => string | undefined
}

const borders = ['top', 'bottom'].flatMap((edge) => [
  edge,
  `${edge}-mid`,
  `${edge}-left`,
  `${edge}-right`,
])
const blank = [...borders, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid']
const chars = { ...Object.fromEntries(blank.map((name) => [name, ''])), middle: '  ' }
const gap = chars.middle.length

/** A file or a pipe has no edge, so each row stays on one line there. */
export const terminalWidth = (): number => process.stdout.columns || Number.POSITIVE_INFINITY

/** Breaks the text between words. Its lines stand to the right of the label. */
export function wrap(text: string, label: string, width: number): string {
  const room = width - label.length
  const lines: string[] = []
  for (const word of text.split(' ')) {
    const last = lines.at(-1)
    if (last === undefined || last.length + 1 + word.length > room) lines.push(word)
    else lines[lines.length - 1] = `${last} ${word}`
  }
  return label + lines.join(`\n${' '.repeat(label.length)}`)
}

function draw<Row>(rows: readonly Row[], columns: readonly TableColumn<Row>[]): string {
  const table = new Table({
    chars,
    head: columns.map(({ title }) => printable(title)),
    colAligns: columns.map(({ align }) => align ?? 'left'),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  })
  for (const row of rows) table.push(columns.map(({ cell }) => printable(cell(row) ?? '')))
  return table.toString().replace(/ +$/gm, '')
}

/**
 * Plain aligned columns. One with no cell in any row is left out. Those that pass `width` go to
 * further tables, which repeat the first column and hold only the rows that have a cell there.
 */
export function formatTable<Row>(
  rows: readonly Row[],
  columns: readonly TableColumn<Row>[],
  width = terminalWidth(),
): string {
  const [key, ...others] = columns.filter(({ cell }) => rows.some((row) => cell(row)))
  if (!key) return ''
  const widthOf = ({ title, cell }: TableColumn<Row>) =>
    rows.reduce((most, row) => Math.max(most, cell(row)?.length ?? 0), title.length)
  let group: TableColumn<Row>[] = []
  const groups = [group]
  for (const column of others) {
    const needed = [...group, column].reduce((sum, c) => sum + gap + widthOf(c), widthOf(key))
    if (needed > width && group.length > 0) {
      group = []
      groups.push(group)
    }
    group.push(column)
  }
  const tables = groups.map((shown, place) => {
    const filled = rows.filter((row) => place === 0 || shown.some(({ cell }) => cell(row)))
    return draw(filled, [key, ...shown])
  })
  return tables.join('\n\n')
}
