import type { Command } from 'commander'
import { joinTrace } from '../../measure/report/join.js'
import { readReport } from '../../measure/report/read-report.js'
import { withAssumptions } from '../../measure/report/summary.js'
import { readTrace } from '../../measure/traces/read-trace.js'
import type { Totals, Trace } from '../../measure/traces/trace.js'
import { wrongCall } from '../failure.js'
import { readInput } from '../files.js'
import {
  addCostOptions,
  addFormatOptions,
  type CostOptions,
  type FormatOptions,
} from '../measuring.js'
import { anyNumber, positiveNumber } from '../options.js'
import { formatTable, print, printJson, printWarning, type TableColumn } from '../output.js'
import { printReport } from '../print-report.js'

interface EnergyOptions extends CostOptions, FormatOptions {
  readonly interval?: number
  readonly column?: string
  readonly report?: string
  readonly offset?: number
}

function printTotals({ recording, ...trace }: Trace, json: boolean | undefined): void {
  if (json) {
    printJson(trace)
    return
  }
  const figure = (title: string, key: 'seconds' | 'joules' | 'meanWatts'): TableColumn<Totals> => ({
    title,
    align: 'right',
    cell: (totals) => totals[key]?.toFixed(3) ?? 'unknown',
  })
  const table = formatTable<Totals>(
    [trace, ...trace.apart],
    [
      { title: 'Scope', cell: ({ scope }) => scope ?? 'processor' },
      figure('Seconds', 'seconds'),
      figure('Joules', 'joules'),
      figure('Mean watts', 'meanWatts'),
    ],
  )
  print(`Format: ${trace.format}\n\n${table}`)
  for (const warning of trace.warnings) printWarning(warning)
}

function checkCall(file: string, options: EnergyOptions): void {
  if (file === '-' && options.report === '-') {
    throw wrongCall('Only one of the trace and the report can come from standard input.')
  }
  const forReports = {
    '--offset': options.offset,
    '--csv': options.csv,
    '--battery-wh': options.batteryWh,
    '--joules-per-byte': options.joulesPerByte,
  }
  const [flag] = Object.entries(forReports).find(([, value]) => value !== undefined) ?? []
  if (flag && options.report === undefined) throw wrongCall(`${flag} needs --report FILE.`)
}

async function energy(file: string, options: EnergyOptions): Promise<void> {
  checkCall(file, options)
  const report =
    options.report === undefined ? undefined : await readInput(options.report, readReport)
  const trace = await readInput(file, (bytes) =>
    readTrace(bytes, { intervalSeconds: options.interval, column: options.column }),
  )
  if (!report) return printTotals(trace, options.json)
  const joined = joinTrace(report, trace, { offsetSeconds: options.offset })
  const assumptions = {
    batteryWattHours: options.batteryWh,
    radioJoulesPerByte: options.joulesPerByte,
  }
  printReport(withAssumptions(joined, assumptions), options)
}

export function registerEnergy(program: Command): void {
  const command = program
    .command('energy')
    .description("give a power trace's totals, or join it to a saved report")
    .argument(
      '<file>',
      'from curvewatt-rapl, Intel Power Gadget, perf stat, turbostat, powermetrics, EnergiBridge, PowerJoular, HWiNFO, the Firefox Profiler or a plug meter; - is standard input',
    )
    .option(
      '--interval <seconds>',
      'the time between samples, for a file with no clock',
      positiveNumber,
    )
    .option('--column <title>', 'the power to read, of several: its title or number')
    .option('--report <file>', 'a report from bench --json, made while the trace was recorded')
    .option('--offset <seconds>', "how far into the trace the report's run began", anyNumber)
  addFormatOptions(addCostOptions(command)).action(energy)
}
