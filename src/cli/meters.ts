/** The options that choose a meter, and the opening of it. */

import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Command, Option } from 'commander'
import type { LiveMeter } from '../measure/meters/meter.js'
import type { BatteryGauge } from '../measure/run/measure-battery.js'
import { openCompanionStream } from '../node/companion-stream.js'
import { defaultPowerSupplyRoot, openPowerSupply } from '../node/power-supply.js'
import { defaultPowercapRoot, openPowercap } from '../node/powercap.js'
import { codeOf, wrongCall } from './failure.js'
import { positiveNumber } from './options.js'

const meterNames = ['auto', 'rapl', 'battery', 'model', '-'] as const

export interface MeterOptions {
  readonly meter: (typeof meterNames)[number]
  readonly powercapRoot?: string
  readonly powerSupplyRoot?: string
  readonly watts?: number
}

/** With neither `meter` nor `gauge`, energy is modelled. */
export interface EnergySource {
  /** RAPL. Where it has `poll`, it reads only when that is called. */
  readonly meter?: LiveMeter
  readonly gauge?: BatteryGauge
  /** Why `auto` settled for the model. */
  readonly raplFailure?: Error
  close(): void
}

export function addMeterOptions(command: Command): Command {
  const meter = new Option(
    '--meter <name>',
    'where joules come from; - is curvewatt-rapl on standard input',
  )
  return command
    .addOption(meter.choices(meterNames).default('auto'))
    .option('--powercap-root <dir>', 'read RAPL from this tree (implies --meter rapl)')
    .option('--power-supply-root <dir>', 'read batteries from this tree (implies --meter battery)')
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

function chosenMeter({
  meter,
  powercapRoot,
  powerSupplyRoot,
}: MeterOptions): MeterOptions['meter'] {
  const implied = [
    ...(powercapRoot === undefined ? [] : [{ flag: '--powercap-root', name: 'rapl' } as const]),
    ...(powerSupplyRoot === undefined
      ? []
      : [{ flag: '--power-supply-root', name: 'battery' } as const]),
  ]
  const chosen = meter === 'auto' ? (implied[0]?.name ?? meter) : meter
  const clash = implied.find(({ name }) => name !== chosen)
  if (clash) throw wrongCall(`${clash.flag} is for --meter ${clash.name}, not --meter ${chosen}.`)
  return chosen
}

/** Opens the chosen meter. One that was asked for by name and fails is an error, never the model. */
export async function openEnergySource(options: MeterOptions): Promise<EnergySource> {
  const close = () => {}
  const openRapl = () =>
    openPowercap(options.powercapRoot ?? defaultPowercapRoot, companionLine(options))
  switch (chosenMeter(options)) {
    case 'model':
      return { close }
    case 'rapl':
      return { meter: await openRapl(), close }
    case 'battery':
      return { gauge: openPowerSupply(options.powerSupplyRoot ?? defaultPowerSupplyRoot), close }
    case '-':
      return openCompanion(options)
    case 'auto':
      try {
        return { meter: await openRapl(), close }
      } catch (error) {
        if (!codeOf(error)) throw error
        return { raplFailure: error as Error, close }
      }
  }
}

async function openCompanion(options: MeterOptions): Promise<EnergySource> {
  if (process.stdin.isTTY) {
    throw wrongCall(`--meter - reads the companion from a pipe:\n\n  ${companionLine(options)}`)
  }
  // The companion ends when its pipe closes.
  const close = () => void process.stdin.destroy()
  try {
    return { meter: await openCompanionStream(process.stdin), close }
  } catch (error) {
    close()
    throw error
  }
}
