import { codedError } from '../errors.js'
import type { LiveMeter } from '../measure/meters/meter.js'
import type { BatteryGauge } from '../measure/run/measure-battery.js'
import { assertOptions } from '../options.js'
import { type MeterChoice, meterClash, openSource } from './energy-source.js'

/** Call `close` when done: an open pipe keeps the process alive. */
export type Closable<Source> = Source & { close(): void }

const companionLine = "sudo curvewatt-rapl | node program.js    # with openMeter({ meter: '-' })"

/**
 * Opens one of the meters of `curvewatt bench`, for `measure`. It resolves to undefined for the
 * model, which `measure` then uses, and for a battery to the gauge that `measureOnBattery` takes.
 * A meter that was asked for by name and fails is an error, never the model.
 *
 * @example
 * const meter = await openMeter()
 * const report = await measure(tasks, { meter })
 * meter?.close()
 */
export function openMeter(
  options: MeterChoice & ({ meter: 'battery' } | { powerSupplyRoot: string }),
): Promise<Closable<BatteryGauge>>
export function openMeter(
  options: MeterChoice & ({ meter: 'rapl' | '-' } | { powercapRoot: string } | { input: object }),
): Promise<Closable<LiveMeter>>
export function openMeter(options?: {
  readonly meter?: 'auto' | 'model' | 'rapl' | '-'
}): Promise<Closable<LiveMeter> | undefined>
export function openMeter(
  options: MeterChoice,
): Promise<Closable<LiveMeter> | Closable<BatteryGauge> | undefined>
export async function openMeter(
  options: MeterChoice = {},
): Promise<Closable<LiveMeter | BatteryGauge> | undefined> {
  assertOptions(options, ['meter', 'powercapRoot', 'powerSupplyRoot', 'input', 'column'])
  const clash = meterClash(options)
  if (clash) {
    const message = `${clash.option} is for the meter ${clash.needs}, not ${clash.chosen}.`
    throw codedError('invalid-option', message, RangeError)
  }
  const { meter, gauge, close } = await openSource(options, companionLine)
  const source = meter ?? gauge
  return source && Object.assign(source, { close })
}
