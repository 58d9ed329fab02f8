import { parse } from 'node:path'
import { type Command, Option } from 'commander'
import { aboutRuns } from '../../measure/present/describe.js'
import type { Block } from '../../measure/present/document.js'
import { toLatex } from '../../measure/present/latex.js'
import { toMarkdown } from '../../measure/present/markdown.js'
import { runsToCsv } from '../../measure/present/report-csv.js'
import { runsToSvg } from '../../measure/present/report-svg.js'
import { sourceWarnings } from '../../measure/report/compare-reports.js'
import { warningsOf } from '../../measure/report/doubts.js'
import { checkReport, hasFormat, parseSaved } from '../../measure/report/read-report.js'
import type { NamedReport, Report } from '../../measure/report/report.js'
import { withAssumptions } from '../../measure/report/summary.js'
import { withCapacity } from '../../measure/run/measure-battery.js'
import { wrongCall } from '../failure.js'
import { inputName, readInput } from '../files.js'
import { addCostOptions, type CostOptions } from '../measuring.js'
import { formatBlocks, printFile, printWarning } from '../output.js'
import {
  formatReproduction,
  formatSummary,
  reproductionBlocks,
  reproductionsToCsv,
} from '../print-findings.js'
import { blocksOf } from '../print-report.js'
import {
  checkReproduction,
  reproductionFormat,
  type SavedReproduction,
} from '../reproduction-file.js'

const formats = ['table', 'markdown', 'latex', 'csv', 'svg'] as const

interface ReportOptions extends CostOptions {
  readonly format: (typeof formats)[number]
  readonly title?: string
}

/** Reports or a reproduction, ready for any format. */
interface Printable {
  readonly runs: readonly NamedReport[]
  readonly warnings: readonly string[]
  table(): string
  blocks(): Block[]
  csv(): string
}

function readSaved(bytes: Uint8Array): Report | SavedReproduction {
  const saved = parseSaved(bytes)
  return hasFormat(saved, reproductionFormat) ? checkReproduction(saved) : checkReport(saved)
}

/** Each file's name without its folder and extension, or its whole path if two would be alike. */
function runNames(files: readonly string[]): string[] {
  const names = files.map((file) => parse(inputName(file)).name)
  return new Set(names).size === names.length ? names : files.map(inputName)
}

/** With no new assumption, the saved results are printed as they are. */
function revised(report: Report, { batteryWh, joulesPerByte }: CostOptions): Report {
  if (!batteryWh && !joulesPerByte) return report
  const sized = batteryWh && report.basis === 'battery' ? withCapacity(report, batteryWh) : report
  return withAssumptions(sized, { batteryWattHours: batteryWh, radioJoulesPerByte: joulesPerByte })
}

function ofReports(saved: readonly NamedReport[], options: ReportOptions): Printable {
  const { title } = options
  const runs = saved.map(({ name, report }) => ({ name, report: revised(report, options) }))
  const unlike = runs.slice(1).flatMap((run) => sourceWarnings(runs[0] as NamedReport, run))
  return {
    runs,
    warnings: [...unlike, ...aboutRuns(runs, warningsOf)],
    table: () => formatBlocks(blocksOf(runs, title)),
    blocks: () => blocksOf(runs, title ?? 'Time and energy per operation'),
    csv: () => runsToCsv(runs),
  }
}

function ofReproduction({ complete, reproductions }: SavedReproduction): Printable {
  const runs = reproductions.map(({ paper, report }) => ({ name: paper.id, report }))
  const unfinished = complete ? [] : ['The reproduction stopped before its end.']
  return {
    runs,
    warnings: [...aboutRuns(runs, warningsOf), ...unfinished],
    table: () =>
      [...reproductions.map(formatReproduction), formatSummary(reproductions)].join('\n\n\n'),
    blocks: () => reproductionBlocks(reproductions),
    csv: () => reproductionsToCsv(reproductions),
  }
}

async function open(files: readonly string[], options: ReportOptions): Promise<Printable> {
  if (new Set(files).size < files.length) throw wrongCall('Name each file once.')
  const names = runNames(files)
  const runs: NamedReport[] = []
  for (const [i, file] of files.entries()) {
    const saved = await readInput(file, readSaved)
    if (!('reproductions' in saved)) runs.push({ name: names[i] as string, report: saved })
    else if (files.length > 1 || options.batteryWh || options.joulesPerByte) {
      throw wrongCall(
        `${inputName(file)} is a reproduction, which is printed alone and as it was judged: it takes no other file, --battery-wh or --joules-per-byte.`,
      )
    } else return ofReproduction(saved)
  }
  return ofReports(runs, options)
}

async function report(files: string[], options: ReportOptions): Promise<void> {
  const { runs, warnings, table, blocks, csv } = await open(files, options)
  // A document travels without the terminal, so its warnings go with it.
  const cautions = warnings.length > 0 ? [{ lines: warnings.map((w) => `Warning: ${w}`) }] : []
  const writers = {
    table: () => `${table()}\n`,
    markdown: () => toMarkdown([...blocks(), ...cautions]),
    latex: () => toLatex([...blocks(), ...cautions]),
    csv,
    svg: () => runsToSvg(runs, options),
  }
  printFile(writers[options.format]())
  for (const warning of warnings) printWarning(warning)
}

export function registerReport(program: Command): void {
  const format = new Option('--format <name>', 'what to print').choices(formats).default('table')
  const command = program
    .command('report')
    .description('print saved reports, or a reproduction, as tables or a chart')
    .argument('<file...>', 'from bench --json or reproduce --json; - is standard input')
    .addOption(format)
    .option('--title <text>', 'the title of the chart, or of the table of results')
  addCostOptions(command).action(report)
}
