/** The battery, from `curvewatt demo --meter battery` or else from the Battery Status API. */

import { computed, signal } from '@preact/signals'
import type { BatteryReading } from 'curvewatt/measure'
import { relayedBattery } from './relay.js'

interface BatteryManager extends EventTarget {
  readonly level: number
  readonly charging: boolean
}

const browserBattery = signal<BatteryReading | undefined>(undefined)
export const whyNoBattery = signal('Looking for a battery…')

/** The latest change, stamped with the moment when it was seen. */
export const battery = computed(() => relayedBattery.value ?? browserBattery.value)

export async function watchBattery(): Promise<void> {
  const { getBattery } = navigator as { getBattery?: () => Promise<BatteryManager> }
  if (!getBattery) {
    whyNoBattery.value = isSecureContext
      ? 'This browser has no Battery Status API. Only Chromium’s family has it, and not on iOS.'
      : 'This page came over plain HTTP, so it has no Battery Status API. Use HTTPS or localhost.'
    return
  }
  try {
    const manager = await getBattery.call(navigator)
    const look = () => {
      browserBattery.value = { time: Date.now(), level: manager.level, charging: manager.charging }
    }
    manager.addEventListener('levelchange', look)
    manager.addEventListener('chargingchange', look)
    look()
  } catch {
    whyNoBattery.value = 'This page is not allowed to use the Battery Status API.'
  }
}
