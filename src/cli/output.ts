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

/** Plain aligned columns. One with no cell in any row is left out. */
export function formatTable<Row>(
  rows: readonly Row[],
  columns: readonly TableColumn<Row>[],
): string {
  const shown = columns.filter(({ cell }) => rows.some((row) => cell(row)))
  const table = new Table({
    chars,
    head: shown.map(({ title }) => printable(title)),
    colAligns: shown.map(({ align }) => align ?? 'left'),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  })
  for (const row of rows) table.push(shown.map(({ cell }) => printable(cell(row) ?? '')))
  return table.toString().replace(/ +$/gm, '')
}
