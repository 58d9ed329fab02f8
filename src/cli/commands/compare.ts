import type { Command } from 'commander'
import { codedError } from '../../errors.js'
import { describeRuns } from '../../measure/present/describe.js'
import { tableOf } from '../../measure/present/document.js'
import { comparisonToCsv } from '../../measure/present/report-csv.js'
import {
  type Comparison,
  type ComparisonRow,
  compareReports,
} from '../../measure/report/compare-reports.js'
import { formatRatio, listSome } from '../../measure/report/figures.js'
import { readReport } from '../../measure/report/read-report.js'
import type { Estimate, Report } from '../../measure/report/report.js'
import { isResolved } from '../../measure/statistics.js'
import { wrongCall } from '../failure.js'
import { inputName, readInput } from '../files.js'
import { addFormatOptions, type FormatOptions } from '../measuring.js'
import { positiveNumber } from '../options.js'
import { formatBlocks, print, printFile, printJson, printWarning } from '../output.js'

interface CompareOptions extends FormatOptions {
  readonly failAbove?: number
}

const isUnjudged = ({ seconds }: ComparisonRow) => seconds.low === null
const oneProcess =
  'one process cannot show how much two starts of the same build differ. Measure both sides with --effort standard, or with --processes 5.'

function verdictOf({ low, high }: Estimate): string {
  if (low === null || high === null) return 'no verdict'
  if (low > 1) return 'slower'
  return high < 1 ? 'faster' : 'not resolved'
}

function formatComparison({ rows }: Comparison, files: string[], [a, b]: [Report, Report]): string {
  const table = tableOf<ComparisonRow>(rows, [
    { title: 'Workload', cell: ({ workload }) => workload },
    { title: 'Time', cell: ({ seconds }) => formatRatio(seconds) },
    { title: 'Energy', cell: ({ joules }) => (joules ? formatRatio(joules) : '') },
    {
      title: 'Computing alone',
      cell: ({ joules, grossJoules: part }) =>
        part && part.mean !== joules?.mean ? formatRatio(part) : '',
    },
    { title: 'B is', cell: ({ seconds }) => verdictOf(seconds) },
  ])
  const runs = [
    { name: 'A', report: a },
    { name: 'B', report: b },
  ]
  return formatBlocks([
    { lines: [`A is ${files[0]}, and B is ${files[1]}`, ...describeRuns(runs)] },
    {
      table: { title: 'B ÷ A, of geometric means, with 95% intervals between processes', ...table },
    },
    ...(rows.some(isUnjudged) ? [{ lines: [`No verdict: ${oneProcess}`] }] : []),
  ])
}

async function compare(fileA: string, fileB: string, options: CompareOptions): Promise<void> {
  if (fileA === '-' && fileB === '-') {
    throw wrongCall('Only one of the reports can come from standard input.')
  }
  const { json, csv, failAbove = Number.POSITIVE_INFINITY } = options
  const reports: [Report, Report] = [
    await readInput(fileA, readReport),
    await readInput(fileB, readReport),
  ]
  const comparison = compareReports(...reports)
  const unjudged = comparison.rows.filter(isUnjudged).map(({ workload }) => workload)
  if (options.failAbove && unjudged.length > 0) {
    throw wrongCall(`--fail-above cannot judge ${listSome(unjudged)}: ${oneProcess}`)
  }
  if (json) printJson(comparison)
  else if (csv) printFile(comparisonToCsv(comparison))
  else print(formatComparison(comparison, [fileA, fileB].map(inputName), reports))
  for (const warning of comparison.warnings) printWarning(warning)

  const slower = comparison.rows.filter(({ seconds }) => isResolved(seconds, failAbove))
  if (slower.length === 0) return
  const named = slower.map(({ workload, seconds }) => `${workload} ${formatRatio(seconds)}`)
  throw codedError('slower', `B takes more than ${failAbove} times as long: ${listSome(named)}.`)
}

export function registerCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('give B over A, with intervals, for each workload in two saved reports')
    .argument('<A>', 'a report from bench --json; - is standard input')
    .argument('<B>', 'another')
    .option(
      '--fail-above <ratio>',
      "exit with status 1 if some time's whole interval lies above this; both reports need several processes",
      positiveNumber,
    )
  addFormatOptions(command).action(compare)
}
