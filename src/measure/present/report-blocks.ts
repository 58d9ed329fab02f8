/** One report, or several side by side, as the blocks of a document. */

import type { NamedReport, Report } from '../report/report.js'
import { describeRuns, unique } from './describe.js'
import type { Block, Column, Table } from './document.js'
import {
  breakEvenTable,
  exchangeTable,
  type Rivals,
  resultsTable,
  versusTitle,
  wireTable,
} from './report-tables.js'

type NamedTable = readonly [name: string, table: Table]

/** One table from the like tables of several runs: a column names the run, and like rows adjoin. */
function sideBySide(tables: readonly NamedTable[]): Table {
  const [[, first]] = tables as [NamedTable]
  const { keyColumns = 1 } = first
  const figures = new Map<string, Column>(
    tables.flatMap(([, { columns }]) =>
      columns.slice(keyColumns).map((c) => [c.title, c] as const),
    ),
  )
  const rowsByKey = new Map<string, string[][]>()
  for (const [name, { columns, rows }] of tables) {
    const titles = columns.map(({ title }) => title)
    for (const row of rows) {
      const keys = row.slice(0, keyColumns)
      const cells = [...figures.keys()].map((title) => row[titles.indexOf(title, keyColumns)] ?? '')
      const key = JSON.stringify(keys)
      rowsByKey.set(key, [...(rowsByKey.get(key) ?? []), [...keys, name, ...cells]])
    }
  }
  const run: Column = { title: 'Run', align: 'left' }
  return {
    ...first,
    keyColumns: keyColumns + 1,
    columns: [...first.columns.slice(0, keyColumns), run, ...figures.values()],
    rows: [...rowsByKey.values()].flat(),
  }
}

/** Tables with one title are joined, and one that is the same in every run is shown once. */
function joined(all: readonly NamedTable[]): Table[] {
  const filled = all.filter(([, { rows }]) => rows.length > 0)
  return [...new Set(filled.map(([, { title }]) => title))].map((title) => {
    const tables = filled.filter(([, table]) => table.title === title)
    const texts = tables.map(([, table]) => JSON.stringify(table))
    const isCommon = tables.length === all.length && unique(texts).length === 1
    return isCommon ? (tables[0] as NamedTable)[1] : sideBySide(tables)
  })
}

function sendingNote({ results, settings }: Report): string | undefined {
  if (results.every(({ bytesSent }) => bytesSent === undefined)) return undefined
  return settings.radioJoulesPerByte
    ? "An exchange's energy and operations per charge count computing plus sending."
    : 'No radio was given, so sending costs nothing here.'
}

/** How the runs were made, their tables, and notes. `title` is for the table of results. */
export function reportBlocks(
  runs: readonly NamedReport[],
  rivals: Rivals,
  title?: string,
): Block[] {
  const makers = [
    (report: Report) => ({ name: 'results', title, ...resultsTable(report, rivals) }),
    exchangeTable,
    breakEvenTable,
    wireTable,
  ]
  const tables = makers.flatMap((make) =>
    joined(runs.map(({ name, report }) => [name, make(report)])),
  )
  const hasVersus = tables.some(({ columns }) => columns.some((c) => c.title === versusTitle))
  const notes = unique(
    runs.flatMap(({ report }) => [
      report.basis === 'battery'
        ? undefined
        : 'Operations per charge are upper bounds: the rest of the device draws power too.',
      sendingNote(report),
      hasVersus ? `${versusTitle} is the geometric mean of the rounds' ratios.` : undefined,
      ...report.results.map(({ note }) => note),
    ]),
  )
  return [
    { lines: describeRuns(runs) },
    ...tables.map((table) => ({ table })),
    ...(notes.length > 0 ? [{ lines: notes }] : []),
  ]
}
