/** A report for the terminal, as `bench`, `report` and `energy --report` print it. */

import { type NamedReport, warningsOf } from '../measure/report/describe.js'
import type { Block } from '../measure/report/document.js'
import type { Report } from '../measure/report/report.js'
import { reportBlocks } from '../measure/report/report-blocks.js'
import { reportToCsv } from '../measure/report/report-csv.js'
import { listNodeWorkloads } from '../node/node-workloads.js'
import type { FormatOptions } from './measuring.js'
import { formatBlocks, print, printFile, printJson, printWarning } from './output.js'

/** The runs' blocks, in which each of the platform's workloads is set against ours. */
export function blocksOf(runs: readonly NamedReport[], title?: string): Block[] {
  const rivals = listNodeWorkloads().flatMap(({ id, rivalOf }) =>
    rivalOf ? [[id, rivalOf] as const] : [],
  )
  return reportBlocks(runs, new Map(rivals), title)
}

/** Says on standard error what a reader of the figures must know. */
export function warnOfReport(report: Report): void {
  for (const warning of warningsOf(report)) printWarning(warning)
}

export function printReport(report: Report, { json, csv }: FormatOptions): void {
  if (json) printJson(report)
  else if (csv) printFile(reportToCsv(report))
  else print(formatBlocks(blocksOf([{ name: '', report }])))
  warnOfReport(report)
}
