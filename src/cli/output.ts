/** Results go to standard output; warnings, errors and progress to standard error. */

import { fstatSync, writeFileSync } from 'node:fs'
import Table from 'cli-table3'
import { codedError } from '../errors.js'
import { wrapLines } from '../measure/report/figures.js'

/** Characters that move the cursor, start an escape sequence or reorder a line. */
const steering = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu

/** Text from a file must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(steering, '\uFFFD')
}

/**
 * Writes all of it to standard output, or throws. Node's own stream writes to a file once and
 * ignores how much was taken, so a disk that fills would cut the output in silence.
 */
export function writeOutput(content: string | Uint8Array): void {
  const { stdout } = process
  if (!fstatSync(stdout.fd).isFile()) return void stdout.write(content)
  try {
    writeFileSync(stdout.fd, content)
  } catch (cause) {
    const message = `The output cannot be written, and is cut short: ${(cause as Error).message}`
    throw codedError('output-failed', message, Error, { cause })
  }
}

export function print(text: string): void {
  writeOutput(`${printable(text)}\n`)
}

/** For CSV and other texts that end their own last line. */
export function printFile(text: string): void {
  writeOutput(printable(text))
}

/** JSON escapes only some of the steering characters itself. Escaping the rest loses nothing. */
export function printJson(value: unknown): void {
  const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`
  writeOutput(`${JSON.stringify(value, null, 2).replace(steering, escaped)}\n`)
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
  return label + wrapLines(text, width - label.length).join(`\n${' '.repeat(label.length)}`)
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
