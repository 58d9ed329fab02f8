/** The options that measuring commands share. */

import { type Command, Option } from 'commander'
import type { Effort, Settings } from '../measure/report/report.js'
import { efforts } from '../measure/report/settings.js'
import { type BrowserName, browserNames } from '../node/browser/find.js'
import { addMeterOptions, type MeterOptions } from './meters.js'
import { positiveNumber, wholeNumber } from './options.js'

export interface CostOptions {
  readonly batteryWh?: number
  readonly joulesPerByte?: number
}

export interface FormatOptions {
  readonly json?: boolean
  readonly csv?: boolean
}

export interface MeasuringOptions extends MeterOptions, CostOptions, FormatOptions {
  readonly effort: Effort
  readonly rounds?: number
  readonly window?: number
  readonly seed?: number
  readonly browser?: BrowserName
  readonly processes?: number
  readonly timeout: number
}

export function addCostOptions(command: Command): Command {
  return command
    .option(
      '--battery-wh <Wh>',
      'battery capacity for operations per charge; without it a saved report keeps its own (default: 60)',
      positiveNumber,
    )
    .option(
      '--joules-per-byte <J>',
      "a radio's energy per byte, to cost exchanges and key encodings",
      positiveNumber,
    )
}

export function addFormatOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON alone')
    .addOption(new Option('--csv', 'print CSV alone').conflicts('json'))
}

/** Adds every option of {@link MeasuringOptions}. */
export function addMeasuringOptions(command: Command): Command {
  const effort = new Option('--effort <level>', 'how long to measure')
  command
    .addOption(effort.choices(Object.keys(efforts)).default('quick'))
    .option('--rounds <N>', 'windows for each workload (default: by effort)', wholeNumber(1))
    .option('--window <seconds>', 'the length of a window (default: by effort)', positiveNumber)
    .option('--seed <N>', 'repeat the order of windows of an earlier report', wholeNumber(0))
    .addOption(new Option('--browser <name>', 'run in this browser, unseen').choices(browserNames))
    .option(
      '--processes <N>',
      'spread the rounds over fresh processes or browsers (default: by effort)',
      wholeNumber(1),
    )
    .option(
      '--timeout <seconds>',
      'how late a browser or a process may answer before it counts as hung',
      positiveNumber,
      30,
    )
  return addFormatOptions(addCostOptions(addMeterOptions(command)))
}

export function settingsOf(options: MeasuringOptions): Partial<Settings> {
  const settings: Partial<Settings> = {
    effort: options.effort,
    rounds: options.rounds,
    windowSeconds: options.window,
    seed: options.seed,
    watts: options.watts,
    batteryWattHours: options.batteryWh,
    radioJoulesPerByte: options.joulesPerByte,
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
}
