/** The figures that a visitor states and nothing measures. Each result keeps its own. */

import { server } from './energy/server.js'
import { choice, quantity, text } from './selection.js'
import { Quantity } from './ui/quantity.js'
import type { Setting } from './ui/setting.js'

/** The package power in Banerjee and Hasan's study. */
const usualWatts = 25
/** A radio of 62.5 mW at 250 kbit/s. */
export const usualMicrojoulesPerByte = 2
/** The nominal voltage of a phone's lithium cell, which turns its mAh into Wh. */
export const cellVolts = 3.85

export const defaultWatts = () => server.value?.watts ?? usualWatts

/** These are for runs to come. */
export const watts = quantity('watts', 'Assumed power (W)', { min: 0.001, max: 10000 })
export const radio = quantity('radio', 'Radio (µJ per byte)', { min: 0.0001, max: 1e6 })
export const capacityText = text('capacity')
export const capacityUnit = choice('capacity-unit', ['Wh', 'mAh'])

/** A battery's capacity, in the unit that its label gives. */
export function capacityIn(typed: Setting<string>, unit: string) {
  const inWattHours = unit !== 'mAh'
  const range = inWattHours ? { min: 0.1, max: 1000 } : { min: 100, max: 100_000 }
  const field = new Quantity(`Capacity (${inWattHours ? 'Wh' : 'mAh'})`, typed, () => range)
  const { value } = field
  return { field, wattHours: value && (inWattHours ? value : (value * cellVolts) / 1000) }
}
