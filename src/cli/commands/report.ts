import { parse } from 'node:path'
import { type Command, Option } from 'commander'
import type { Chart } from '../../measure/present/chart.js'
import { chartToSvg } from '../../measure/present/chart-svg.js'
import { aboutRuns } from '../../measure/present/describe.js'
import type { Block } from '../../measure/present/document.js'
import { toLatex } from '../../measure/present/latex.js'
import { toMarkdown } from '../../measure/present/markdown.js'
import { runsToCsv } from '../../measure/present/report-csv.js'
import {
  asNotes,
  reportChart,
  resultsTitle,
  warningsOfRuns,
} from '../../measure/present/report-figures.js'
import { warningsOf } from '../../measure/report/doubts.js'
import { checkReport, hasFormat, parseSaved } from '../../measure/report/read-report.js'
import type { NamedReport, Report } from '../../measure/report/report.js'
import { withAssumptions } from '../../measure/report/summary.js'
import { withCapacity } from '../../measure/run/measure-battery.js'
import { paperChart } from '../../study/papers/charts.js'
import {
  checkReproduction,
  type Reproduction,
  reproductionFormat,
} from '../../study/papers/reproduction.js'
import { wrongCall } from '../failure.js'
import { inputName, readInput } from '../files.js'
import { addCostOptions, type CostOptions } from '../measuring.js'
import { positiveNumber } from '../options.js'
import { formatBlocks, printFile, printWarning } from '../output.js'
import {
  formatReproduction,
  formatSummary,
  reproductionBlocks,
  reproductionsToCsv,
} from '../print-findings.js'
import { blocksOf } from '../print-report.js'

const formats = ['table', 'markdown', 'latex', 'csv', 'svg'] as const
type Format = (typeof formats)[number]

interface ReportOptions extends CostOptions {
  readonly format: Format
  readonly title?: string
  readonly watts?: number
  readonly width?: string
  readonly panels?: string[]
  readonly notes: boolean
  readonly label?: string
  readonly table?: string
}

/** Reports or a reproduction, ready for any format. */
interface Printable {
  readonly warnings: readonly string[]
  table(): string
  blocks(): Block[]
  csv(): string
  chart(): Chart
}

function readSaved(bytes: Uint8Array): Report | Reproduction {
  const saved = parseSaved(bytes)
  return hasFormat(saved, reproductionFormat) ? checkReproduction(saved) : checkReport(saved)
}

/** Each report's own name, or else its file's less folder and extension. If two are alike, the paths. */
function named(files: readonly string[], reports: readonly Report[]): NamedReport[] {
  const paths = files.map(inputName)
  const short = paths.map((path, i) => reports[i]?.name ?? parse(path).name)
  const names = new Set(short).size === short.length ? short : paths
  return reports.map((report, i) => ({ name: names[i] as string, report }))
}

const revises = ({ watts, batteryWh, joulesPerByte }: ReportOptions) =>
  watts || batteryWh || joulesPerByte

/** With no new assumption, the saved results are printed as they are. */
function revised(report: Report, options: ReportOptions): Report {
  if (!revises(options)) return report
  const { watts, batteryWh, joulesPerByte } = options
  const sized = batteryWh && report.basis === 'battery' ? withCapacity(report, batteryWh) : report
  return withAssumptions(sized, {
    watts,
    batteryWattHours: batteryWh,
    radioJoulesPerByte: joulesPerByte,
  })
}

function ofReports(saved: readonly NamedReport[], options: ReportOptions): Printable {
  const { title, watts } = options
  if (watts && saved.every(({ report }) => report.basis !== 'modelled')) {
    throw wrongCall('--watts is for modelled energy, and these joules were measured. Leave it out.')
  }
  const runs = saved.map(({ name, report }) => ({ name, report: revised(report, options) }))
  return {
    warnings: warningsOfRuns(runs),
    table: () => formatBlocks(blocksOf(runs, title)),
    blocks: () => blocksOf(runs, title ?? resultsTitle),
    csv: () => runsToCsv(runs),
    chart: () => reportChart(runs),
  }
}

/** One paper's chart, or all their panels under their papers' names. */
function chartOfPapers({ papers }: Reproduction): Chart {
  const charts = papers.map((paper) => ({ id: paper.id, ...paperChart(paper) }))
  const [first, second] = charts
  if (first && !second) return first
  const panels = charts.flatMap(({ id, panels }) =>
    panels.map((panel) => ({
      ...panel,
      name: panel.name === 'finding' ? id : panel.name,
      title: `${id}: ${panel.title}`,
    })),
  )
  const notes = aboutRuns(
    papers.map(({ id, report }) => ({ name: id, report })),
    (report) => reportChart(report).notes,
  )
  return { title: 'The papers’ findings', panels, notes }
}

function ofReproduction(reproduction: Reproduction): Printable {
  const { complete, papers } = reproduction
  const runs = papers.map(({ id, report }) => ({ name: id, report }))
  const unfinished = complete ? [] : ['The reproduction stopped before its end.']
  return {
    warnings: [...aboutRuns(runs, warningsOf), ...unfinished],
    table: () => [...papers.map(formatReproduction), formatSummary(papers)].join('\n\n\n'),
    blocks: () => reproductionBlocks(papers),
    csv: () => reproductionsToCsv(papers),
    chart() {
      const chart = chartOfPapers(reproduction)
      return { ...chart, notes: [...chart.notes, ...asNotes(unfinished)] }
    },
  }
}

async function open(files: readonly string[], options: ReportOptions): Promise<Printable> {
  if (new Set(files).size < files.length) throw wrongCall('Name each file once.')
  const reports: Report[] = []
  for (const file of files) {
    const saved = await readInput(file, readSaved)
    if (!('papers' in saved)) reports.push(saved)
    else if (files.length > 1 || revises(options)) {
      throw wrongCall(
        `${inputName(file)} is a reproduction, which is printed alone and as it was judged: it takes no other file, --watts, --battery-wh or --joules-per-byte.`,
      )
    } else return ofReproduction(saved)
  }
  return ofReports(named(files, reports), options)
}

/** An option that the format would ignore is refused. */
function checkFormat({ format, width, panels, notes, label, table }: ReportOptions): void {
  const needs: [flag: string, given: unknown, ...formats: Format[]][] = [
    ['--width', width, 'svg'],
    ['--panels', panels, 'svg'],
    ['--no-notes', notes ? undefined : true, 'svg', 'latex'],
    ['--label', label, 'latex'],
    ['--table', table, 'latex'],
  ]
  for (const [flag, given, ...served] of needs) {
    if (given === undefined || served.includes(format)) continue
    throw wrongCall(`${flag} needs --format ${served.join(' or ')}.`)
  }
}

async function report(files: string[], options: ReportOptions): Promise<void> {
  checkFormat(options)
  const { format, title, width, panels, notes, label, table } = options
  const printable = await open(files, options)
  const { warnings } = printable
  const cautions = warnings.length > 0 ? [{ lines: asNotes(warnings) }] : []
  const writers = {
    table: () => `${printable.table()}\n`,
    markdown: () => toMarkdown([...printable.blocks(), ...cautions]),
    latex: () => toLatex([...printable.blocks(), ...cautions], { title, label, table, notes }),
    csv: printable.csv,
    svg: () => chartToSvg(printable.chart(), { title, width, panels, notes }),
  }
  printFile(writers[format]())
  for (const warning of warnings) printWarning(warning)
}

const commaList = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(',').map((name) => name.trim()),
]

export function registerReport(program: Command): void {
  const format = new Option('--format <name>', 'what to print').choices(formats).default('table')
  const command = program
    .command('report')
    .description('print saved reports, or a reproduction, as tables or a chart')
    .argument('<file...>', 'from bench --json or reproduce --json; - is standard input')
    .addOption(format)
    .option('--title <text>', 'the title of the chart, or of the first table')
    .option('--width <length>', 'SVG: the width, such as 3.5in or 85mm (default: 7in)')
    .option(
      '--panels <names>',
      'SVG: some of time,energy,radio (default: all that differ)',
      commaList,
    )
    .option('--no-notes', 'SVG and LaTeX: leave out the machine, the method and the warnings')
    .option('--label <name>', 'LaTeX: the label of the first table')
    .option('--table <name>', 'LaTeX: only results, exchanges, break-even or keys')
    .option('--watts <W>', "the model's power; without it a report keeps its own", positiveNumber)
  addCostOptions(command).action(report)
}
