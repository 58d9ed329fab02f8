/** The battery, from `curvewatt demo --meter battery` or else from the Battery Status API. */

import type { BatteryReading } from 'curvewatt/measure'
import { signal } from '../ui/signal.js'
import { relayedBattery } from './relay.js'

interface BatteryManager extends EventTarget {
  readonly level: number
  readonly charging: boolean
}

const browserBattery = signal<BatteryReading | undefined>(undefined)
export const whyNoBattery = signal('Looking for a battery…')

/** The latest change, stamped with the moment when it was seen. */
export const battery = () => relayedBattery.get() ?? browserBattery.get()

export async function watchBattery(): Promise<void> {
  const { getBattery } = navigator as { getBattery?: () => Promise<BatteryManager> }
  if (!getBattery) {
    return whyNoBattery.set(
      'This browser has no Battery Status API. Only Chromium’s family has it, on HTTPS or localhost.',
    )
  }
  try {
    const manager = await getBattery.call(navigator)
    const look = () =>
      browserBattery.set({ time: Date.now(), level: manager.level, charging: manager.charging })
    manager.addEventListener('levelchange', look)
    manager.addEventListener('chargingchange', look)
    look()
  } catch {
    whyNoBattery.set('This page is not allowed to use the Battery Status API.')
  }
}
