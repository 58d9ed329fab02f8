/** The options that choose a meter, and the opening of it. */

import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Command, Option } from 'commander'
import {
  type EnergySource,
  type MeterChoice,
  type MeterName,
  meterClash,
  meterNames,
  openSource,
} from '../node/energy-source.js'
import { wrongCall } from './failure.js'
import { positiveNumber } from './options.js'

export type { EnergySource }

export interface MeterOptions extends MeterChoice {
  readonly meter: MeterName
  readonly watts?: number
}

/** A fast recorder's meter has opened by then. */
const quietWaitMs = 3000

export function addMeterOptions(command: Command): Command {
  const meter = new Option(
    '--meter <name>',
    'where joules come from; - is a running recorder on standard input',
  )
  return command
    .addOption(meter.choices(meterNames).default('auto'))
    .option('--powercap-root <dir>', 'read RAPL from this tree (implies --meter rapl)')
    .option('--power-supply-root <dir>', 'read batteries from this tree (implies --meter battery)')
    .option('--column <title>', 'with --meter -, the power to read, of several in a table')
    .option('--watts <W>', "the model's power (default: 25)", positiveNumber)
}

function shellLine(words: readonly string[]): string {
  const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote(word))).join(' ')
}

/** This same call, fed by the companion. The paths are absolute: sudo's PATH rarely has Node. */
function companionLine({ powercapRoot }: MeterOptions): string {
  const [, script = '', ...words] = process.argv
  const command = realpathSync(script)
  const companion = [process.execPath, join(dirname(command), 'curvewatt-rapl.js')]
  const isMeterOption = (word = '') => /^--(meter|powercap-root)(=|$)/.test(word)
  const kept = words.filter((word, i) => {
    const previous = words[i - 1]
    return !isMeterOption(word) && !(isMeterOption(previous) && !previous?.includes('='))
  })
  const root = powercapRoot === undefined ? [] : ['--powercap-root', powercapRoot]
  return `sudo ${shellLine([...companion, ...root])} | ${shellLine([process.execPath, command, ...kept, '--meter', '-'])}`
}

/** Opens the chosen meter. One that was asked for by name and fails is an error, never the model. */
export async function openEnergySource(options: MeterOptions): Promise<EnergySource> {
  const clash = meterClash(options)
  if (clash) {
    const flag = `--${clash.option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`
    throw wrongCall(`${flag} is for --meter ${clash.needs}, not --meter ${clash.chosen}.`)
  }
  if (options.meter === '-' && process.stdin.isTTY) {
    throw wrongCall(
      `--meter - reads a recorder from a pipe, such as:\n\n  ${companionLine(options)}`,
    )
  }
  const sayWaiting = () => process.stderr.write('Waiting for a recorder on standard input.\n')
  const timer = options.meter === '-' ? setTimeout(sayWaiting, quietWaitMs) : undefined
  return openSource(options, companionLine(options)).finally(() => clearTimeout(timer))
}
