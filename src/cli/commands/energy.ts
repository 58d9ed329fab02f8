import { type Command, Option } from 'commander'
import { joinTrace } from '../../measure/report/join.js'
import { readReport } from '../../measure/report/read-report.js'
import { withAssumptions } from '../../measure/report/summary.js'
import { readTrace, traceChoices } from '../../measure/traces/read-trace.js'
import type { Totals, Trace, TraceOptions } from '../../measure/traces/trace.js'
import { wrongCall } from '../failure.js'
import { readInput } from '../files.js'
import {
  addCostOptions,
  addFormatOptions,
  type CostOptions,
  type FormatOptions,
} from '../measuring.js'
import { anyNumber, positiveNumber } from '../options.js'
import {
  formatTable,
  print,
  printable,
  printJson,
  printWarning,
  type TableColumn,
} from '../output.js'
import { printReport } from '../print-report.js'

interface EnergyOptions extends CostOptions, FormatOptions, TraceOptions {
  readonly interval?: number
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
  const understood = trace.understood ? `\nRead: ${trace.understood}` : ''
  print(`Format: ${trace.format}${understood}\n\n${table}`)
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
  const { interval, column, unit, timeUnit, dateOrder, decimalMark, device, rows } = options
  const settled = { column, unit, timeUnit, dateOrder, decimalMark, device, rows }
  const trace = await readInput(file, (bytes) =>
    readTrace(bytes, { intervalSeconds: interval, ...settled }),
  )
  if (!report) return printTotals(trace, options.json)
  if (trace.understood) process.stderr.write(`Read: ${printable(trace.understood)}\n`)
  const joined = joinTrace(report, trace, { offsetSeconds: options.offset })
  const assumptions = {
    batteryWattHours: options.batteryWh,
    radioJoulesPerByte: options.joulesPerByte,
  }
  printReport(withAssumptions(joined, assumptions), options)
}

const choice = (flags: string, help: string, name: keyof typeof traceChoices) =>
  new Option(flags, help).choices(traceChoices[name])

export function registerEnergy(program: Command): void {
  const command = program
    .command('energy')
    .description("give a power trace's totals, or join it to a saved report")
    .argument(
      '<file>',
      'from curvewatt-rapl, Intel Power Gadget, perf stat, turbostat, powermetrics, EnergiBridge, PowerJoular, HWiNFO, the Firefox Profiler or any table of time and power; - is standard input',
    )
    .option(
      '--interval <seconds>',
      'the time between samples, for a file with no clock',
      positiveNumber,
    )
    .option('--column <title>', 'the power to read, of several: its title or number')
    .addOption(choice('--unit <unit>', 'the unit of that column, if not stated', 'unit'))
    .addOption(choice('--time-unit <unit>', 'the unit of the times, if not stated', 'timeUnit'))
    .addOption(choice('--date-order <order>', 'for dates such as 01/02/2026', 'dateOrder'))
    .addOption(choice('--decimal-mark <mark>', 'for numbers such as 1,234', 'decimalMark'))
    .addOption(choice('--rows <kind>', 'how a power was logged, or what an energy is', 'rows'))
    .option('--device <name>', 'the one to read, of several; all adds them; single if there is one')
    .option('--report <file>', 'a report from bench --json, made while the trace was recorded')
    .option('--offset <seconds>', "how far into the trace the report's run began", anyNumber)
  addFormatOptions(addCostOptions(command)).action(energy)
}
