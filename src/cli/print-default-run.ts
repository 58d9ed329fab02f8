/** The default run on one screen: what a whole exchange costs, and which costs least. */

import { describeRun } from '../measure/present/describe.js'
import type { Block, Table } from '../measure/present/document.js'
import {
  breakEvenTable,
  exchangeTable,
  resultsTable,
  versusTitle,
  winnerChanges,
} from '../measure/present/report-tables.js'
import { warningsOf } from '../measure/report/doubts.js'
import type { Report } from '../measure/report/report.js'
import { defaultExchanges } from '../study/workloads/default-run.js'
import { formatBlocks, print, printWarning, terminalWidth } from './output.js'
import { platformRivals } from './print-report.js'

const screenColumns = 100

/** Every row is an exchange, so the ids lose that word. */
const shortened = (table: Table): Table => ({
  ...table,
  rows: table.rows.map((row) => row.map((cell) => cell.replace(/\/exchange$/, ''))),
})

/** The main columns of the two tables that other runs print. Both have a row for each result. */
function costTable(report: Report): Table {
  const tables = [resultsTable(report, platformRivals()), exchangeTable(report)]
  const picked = ['Exchange', 'Time/op', 'Energy/op', 'Sending', 'Sent', versusTitle].flatMap(
    (wanted) =>
      tables.flatMap(({ columns, rows }) => {
        const place = columns.findIndex(({ title }) => title === wanted)
        const column = columns[place]
        return column ? { column, cells: rows.map((row) => row[place] ?? '') } : []
      }),
  )
  return {
    title: 'One whole key exchange: what both sides compute, and the bytes that they send',
    columns: picked.map(({ column }) => column),
    rows: report.results.map((_, i) => picked.map(({ cells }) => cells[i] ?? '')),
  }
}

function radioTable(report: Report): Table {
  const { sidh, mlKem } = defaultExchanges
  const ran = report.results.filter(({ workload }) => workload === sidh || workload === mlKem)
  const postQuantum = ran.length === 2 ? [[sidh, mlKem] as const] : []
  const { rows } = breakEvenTable(report, [...winnerChanges(report), ...postQuantum])
  return {
    title: 'Where the winner changes as the radio gets dearer, and where SIDH would beat ML-KEM',
    columns: ['On a radio above', 'this uses less energy', 'than this'].map((title) => ({
      title,
      align: 'left',
    })),
    rows: rows.map(([smaller = '', larger = '', perByte = '']) => [
      perByte.replace(/J\b/, 'J/byte'),
      smaller,
      larger,
    ]),
  }
}

export function printDefaultRun(report: Report): void {
  const sending = report.settings.radioJoulesPerByte
    ? 'Energy includes sending.'
    : 'With no radio given, sending costs nothing.'
  const notes = [
    'MLKEM768-X25519 is the hybrid X-Wing. p503 is SIDH, which was broken in 2022 and protects nothing.',
    `Every result was checked before it was timed. ${sending}`,
  ]
  const blocks: Block[] = [
    { lines: describeRun(report) },
    { table: shortened(costTable(report)) },
    { table: shortened(radioTable(report)) },
    { lines: notes },
  ]
  const width = Math.min(terminalWidth(), screenColumns)
  for (const warning of warningsOf(report)) printWarning(warning, width)
  print(`${formatBlocks(blocks, width)}

To try next:
npx curvewatt bench --joules-per-byte 1e-6   # the same on your radio; --browser chromium, in a page
npx curvewatt list                           # every curve, KEM, step and textbook formula, by name
npx curvewatt demo                           # all of it in your browser, with charts`)
}
