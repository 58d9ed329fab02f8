/** A report for the terminal, as `bench`, `report` and `energy --report` print it. */

import type { Block } from '../measure/present/document.js'
import { reportBlocks } from '../measure/present/report-blocks.js'
import { reportToCsv } from '../measure/present/report-csv.js'
import type { Rivals } from '../measure/present/report-tables.js'
import { warningsOf } from '../measure/report/doubts.js'
import type { NamedReport, Report } from '../measure/report/report.js'
import { listNodeWorkloads } from '../node/node-workloads.js'
import type { FormatOptions } from './measuring.js'
import { formatBlocks, print, printFile, printJson, printWarning } from './output.js'

/** Sets each of the platform's workloads against ours. */
export const platformRivals = (): Rivals =>
  new Map(
    listNodeWorkloads().flatMap(({ id, rivalOf }) => (rivalOf ? [[id, rivalOf] as const] : [])),
  )

export const blocksOf = (runs: readonly NamedReport[], title?: string): Block[] =>
  reportBlocks(runs, platformRivals(), title)

/** Says on standard error what a reader of the figures must know. */
export function warnOfReport(report: Report): void {
  for (const warning of warningsOf(report)) printWarning(warning)
}

/** In one write, so that a reader such as `head` takes all of it. `lastLine` ends the tables. */
export function printReport(report: Report, { json, csv }: FormatOptions, lastLine?: string): void {
  if (json) printJson(report)
  else if (csv) printFile(reportToCsv(report))
  else print(formatBlocks(blocksOf([{ name: '', report }])) + (lastLine ? `\n${lastLine}` : ''))
  warnOfReport(report)
}
