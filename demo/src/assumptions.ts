/**
 * The figures that a visitor states and nothing measures. Those here are for new runs, and live in
 * the address. Each result keeps its own, as notes.
 */

import { server } from './energy/server.js'
import { choice, text } from './selection.js'
import { Quantity } from './ui/quantity.js'
import type { Setting } from './ui/setting.js'

/** The package power in Banerjee and Hasan's study. */
const usualWatts = 25
/** A radio of 62.5 mW at 250 kbit/s. */
export const usualMicrojoulesPerByte = 2
/** The nominal voltage of a phone's lithium cell, which turns its mAh into Wh. */
export const cellVolts = 3.85
export const capacityUnits = ['Wh', 'mAh']

export const defaultWatts = () => server.value?.watts ?? usualWatts

export const wattsIn = (typed: Setting<string>, label: string) =>
  new Quantity(label, typed, () => ({ min: 0.001, max: 10000 }))

export const radioIn = (typed: Setting<string>, label = 'Radio (µJ per byte)') =>
  new Quantity(label, typed, () => ({ min: 0.0001, max: 1e6 }))

/** A battery's capacity, in the unit that its label gives. */
export function capacityIn(typed: Setting<string>, unit: string, name: string) {
  const inWattHours = unit !== 'mAh'
  const range = inWattHours ? { min: 0.1, max: 1000 } : { min: 100, max: 100_000 }
  const field = new Quantity(`${name} (${inWattHours ? 'Wh' : 'mAh'})`, typed, () => range)
  const { value } = field
  return { field, wattHours: value && (inWattHours ? value : (value * cellVolts) / 1000) }
}

export const watts = wattsIn(text('watts'), 'Assumed power (W)')
/** Exchange prices its messages by this too. */
export const radio = radioIn(text('radio'))
export const capacityUnit = choice('capacity-unit', capacityUnits)
const capacityText = text('capacity')
export const capacity = () => capacityIn(capacityText, capacityUnit.value, 'Capacity')

/** What a new result starts with. A refused number stays refused there, and its field says so. */
export const notesForNewRun = (onBattery: boolean) => ({
  radio: radio.text.value,
  ...(onBattery
    ? { capacity: capacityText.value, capacityUnit: capacityUnit.value }
    : { watts: watts.text.value }),
})
