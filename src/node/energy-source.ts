/** Chooses and opens a meter, for the command and for programs. */

import type { LiveMeter } from '../measure/meters/meter.js'
import type { BatteryGauge } from '../measure/run/measure-battery.js'
import { badOption } from '../options.js'
import { defaultPowerSupplyRoot, openPowerSupply } from './power-supply.js'
import { defaultPowercapRoot, openPowercap } from './powercap.js'
import { openRecorderStream } from './recorder-stream.js'

export const meterNames = ['auto', 'rapl', 'battery', 'model', '-'] as const
export type MeterName = (typeof meterNames)[number]

export interface MeterChoice {
  /** Default: `auto`, which is RAPL where it can be read, and otherwise the model. */
  readonly meter?: MeterName
  /** Reads RAPL from this tree. Implies `rapl`. */
  readonly powercapRoot?: string
  /** Reads batteries from this tree. Implies `battery`. */
  readonly powerSupplyRoot?: string
  /** The recorder's output, as a Node.js readable stream. Implies `-`. Default: standard input. */
  readonly input?: AsyncIterable<unknown>
  /** The power to read, of several in a piped table: its title, or its number from 1. */
  readonly column?: string | number
}

/** With neither `meter` nor `gauge`, energy is modelled. */
export interface EnergySource {
  /** Where it has `poll`, it reads only when that is called. */
  readonly meter?: LiveMeter
  readonly gauge?: BatteryGauge
  /** Why `auto` settled for the model. */
  readonly raplFailure?: Error
  close(): void
}

const meterOfOption = {
  powercapRoot: 'rapl',
  powerSupplyRoot: 'battery',
  input: '-',
  column: '-',
} as const

function impliedMeters(choice: MeterChoice) {
  const options = Object.keys(meterOfOption) as (keyof typeof meterOfOption)[]
  const given = options.filter((option) => choice[option] !== undefined)
  return given.map((option) => ({ option, needs: meterOfOption[option] }))
}

function chosenMeter(choice: MeterChoice): MeterName {
  const { meter = 'auto' } = choice
  if (!meterNames.includes(meter))
    throw badOption('meter', `one of ${meterNames.join(', ')}`, meter)
  const implied = impliedMeters(choice).find(({ option }) => option !== 'column')
  return meter === 'auto' ? (implied?.needs ?? meter) : meter
}

/** An option that belongs to another meter than the chosen one. */
export function meterClash(
  choice: MeterChoice,
): { option: string; needs: MeterName; chosen: MeterName } | undefined {
  const chosen = chosenMeter(choice)
  const clash = impliedMeters(choice).find(({ needs }) => needs !== chosen)
  return clash && { ...clash, chosen }
}

async function openPipe({ input = process.stdin, column }: MeterChoice): Promise<EnergySource> {
  const stream = input as typeof process.stdin
  if (typeof stream?.setEncoding !== 'function')
    throw badOption('input', 'a readable stream', input)
  // A recorder ends when its pipe closes.
  const close = () => void stream.destroy()
  try {
    return { meter: await openRecorderStream(stream, column), close }
  } catch (error) {
    close()
    throw error
  }
}

/**
 * One that was asked for by name and fails is an error, never the model. `companionLine` is the
 * command to suggest if RAPL may not be read.
 */
export async function openSource(
  choice: MeterChoice,
  companionLine: string,
): Promise<EnergySource> {
  const close = () => {}
  const openRapl = () => openPowercap(choice.powercapRoot ?? defaultPowercapRoot, companionLine)
  switch (chosenMeter(choice)) {
    case 'model':
      return { close }
    case 'rapl':
      return { meter: await openRapl(), close }
    case 'battery':
      return { gauge: openPowerSupply(choice.powerSupplyRoot ?? defaultPowerSupplyRoot), close }
    case '-':
      return openPipe(choice)
    case 'auto':
      try {
        return { meter: await openRapl(), close }
      } catch (error) {
        if (!Object.hasOwn(error as Error, 'code')) throw error
        return { raplFailure: error as Error, close }
      }
  }
}
