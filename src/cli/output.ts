/** Results go to standard output; warnings, errors and progress to standard error. */

import { fstatSync, writeFileSync } from 'node:fs'
import TerminalTable from 'cli-table3'
import { codedError } from '../errors.js'
import {
  type Block,
  type ColumnOf,
  columnGap,
  splitToFit,
  type Table,
  tableOf,
} from '../measure/present/document.js'
import { plainLine, wrapLines } from '../measure/report/figures.js'
import { codeOf } from './failure.js'

/** Characters that move the cursor, start an escape sequence or reorder a line. */
const steering = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu

/** Text from a file must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(steering, '\uFFFD')
}

function outputFailed(cause: unknown): Error {
  const why =
    codeOf(cause) === 'EPIPE' ? 'its reader has closed the pipe' : (cause as Error).message
  const message = `The output cannot be written, and is cut short: ${why}`
  return codedError('output-failed', message, Error, { cause })
}

/** Settles once every write to a pipe or a terminal has ended, with the first error if any. */
let writes: Promise<unknown> = Promise.resolve()

/**
 * Writes all of it to standard output. Node's own stream writes to a file once and ignores how much
 * was taken, so a disk that fills would cut the output in silence. A file's failure throws at once,
 * and any other is left to {@link outputDelivered}.
 */
export function writeOutput(content: string | Uint8Array): void {
  const { stdout } = process
  const status = fstatSync(stdout.fd)
  const isFile = status.isFile() || (status.isCharacterDevice() && !stdout.isTTY)
  if (!isFile) {
    const write = new Promise((resolve) => stdout.write(content, resolve))
    writes = writes.then((error) => error ?? write)
    return
  }
  try {
    writeFileSync(stdout.fd, content)
  } catch (cause) {
    throw outputFailed(cause)
  }
}

/** Resolves once all the output so far is written, and rejects if some could not be. */
export async function outputDelivered(): Promise<void> {
  const error = await writes
  if (error) throw outputFailed(error)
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

const warned = new Set<string>()

/** Says each thing once: what is told before a run is often in its report too. */
export function printWarning(message: string, width?: number): void {
  if (warned.has(message)) return
  warned.add(message)
  const [label, text] = ['warning: ', printable(message)]
  process.stderr.write(`${width ? wrap(text, label, width) : label + text}\n`)
}

export function printError(message: string): void {
  process.stderr.write(`error: ${printable(message)}\n`)
}

export type TableColumn<Row> = ColumnOf<Row>

const borders = ['top', 'bottom'].flatMap((edge) => [
  edge,
  `${edge}-mid`,
  `${edge}-left`,
  `${edge}-right`,
])
const blank = [...borders, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid']
const chars = {
  ...Object.fromEntries(blank.map((name) => [name, ''])),
  middle: ' '.repeat(columnGap),
}

/** A file or a pipe has no edge, so each row stays on one line there. */
export const terminalWidth = (): number => process.stdout.columns || Number.POSITIVE_INFINITY

/** Breaks the text between words. Its lines stand to the right of the label. */
export function wrap(text: string, label: string, width: number): string {
  return label + wrapLines(text, width - label.length).join(`\n${' '.repeat(label.length)}`)
}

function draw({ columns, rows }: Table): string {
  const table = new TerminalTable({
    chars,
    head: columns.map(({ title }) => plainLine(title)),
    colAligns: columns.map(({ align }) => (align === 'right' ? align : 'left')),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
  })
  for (const row of rows) table.push(row.map(plainLine))
  return table.toString().replace(/ +$/gm, '')
}

const drawWithin = (table: Table, width: number) =>
  table.columns.length === 0 ? '' : splitToFit(table, width).map(draw).join('\n\n')

/**
 * Plain aligned columns. One with no cell in any row is left out, and those that pass `width` go to
 * further tables.
 */
export function formatTable<Row>(
  rows: readonly Row[],
  columns: readonly TableColumn<Row>[],
  width = terminalWidth(),
): string {
  return drawWithin(tableOf(rows, columns), width)
}

export function formatBlocks(blocks: readonly Block[], width = terminalWidth()): string {
  const paragraph = (text: string) => wrap(plainLine(text), '', width)
  const written = blocks.map((block) => {
    if ('heading' in block) return paragraph(block.heading)
    if ('lines' in block) return block.lines.map(paragraph).join('\n')
    const { title } = block.table
    return (title ? `${paragraph(title)}\n` : '') + drawWithin(block.table, width)
  })
  return written.join('\n\n')
}
