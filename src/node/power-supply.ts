/** Batteries, read from Linux's power_supply tree. */

import { join } from 'node:path'
import { codedError } from '../errors.js'
import { wallClock } from '../measure/clock.js'
import type { BatteryReading } from '../measure/meters/battery.js'
import type { BatteryGauge } from '../measure/run/measure-battery.js'
import { sum } from '../measure/statistics.js'
import { listFolder, readAttribute, readInteger } from './sysfs.js'

export const defaultPowerSupplyRoot = '/sys/class/power_supply'

/** A read can wake the embedded controller, which would add to the drain. */
const rereadMs = 100

/** The folders of the machine's own supplies of a type. A mouse's or headset's has the scope Device. */
function findSupplies(root: string, type: RegExp): string[] {
  return listFolder(root)
    .map((name) => join(root, name))
    .filter((supply) => type.test(readAttribute(supply, 'type') ?? ''))
    .filter((supply) => readAttribute(supply, 'scope') !== 'Device')
}

const findPacks = (root: string) =>
  findSupplies(root, /^Battery$/).filter((pack) => readAttribute(pack, 'present') !== '0')
const findChargers = (root: string) => findSupplies(root, /^(Mains|USB|Wireless)/)

/** A weak charger, or a limit on charging, lets a pack discharge while this holds. */
const isOnline = (chargers: readonly string[]) =>
  chargers.some((charger) => readInteger(charger, 'online') > 0)

/** NaN if the driver gives no power. Drivers differ on the sign of a discharge. */
function reportedWatts(pack: string): number {
  const microwatts = readInteger(pack, 'power_now')
  if (!Number.isNaN(microwatts)) return Math.abs(microwatts) / 1e6
  return Math.abs(readInteger(pack, 'current_now') * readInteger(pack, 'voltage_now')) / 1e12
}

/** A second pack rests as Unknown or Not charging while the first discharges. */
function isDischarging(packs: readonly string[]): boolean {
  const statuses = packs.map((pack) => readAttribute(pack, 'status'))
  return statuses.includes('Discharging') && !statuses.includes('Charging')
}

/** What powers the machine now, if it has a battery. */
export function powerSource(root = defaultPowerSupplyRoot): 'battery' | 'mains' | undefined {
  const packs = findPacks(root)
  if (packs.length === 0) return undefined
  return isDischarging(packs) && !isOnline(findChargers(root)) ? 'battery' : 'mains'
}

interface Pack {
  /** Today's capacity. NaN if the driver gives only percent. */
  readonly wattHours: number
  /** From 0 to 1, or NaN if the read failed. */
  level(): number
}

/**
 * A pack that counts charge. Each fall is weighed by the mean voltage over its step: taking
 * differences of charge × voltage would read the sag under load as a drain.
 */
function chargePack(pack: string, full: number, nominalVolts: number): Pack {
  const read = () => ({
    charge: readInteger(pack, 'charge_now') / full,
    volts: readInteger(pack, 'voltage_now') / 1e6 || nominalVolts,
  })
  let before = read()
  let level = before.charge
  return {
    wattHours: (full / 1e6) * nominalVolts,
    level() {
      const now = read()
      if (Number.isNaN(now.charge)) return Number.NaN
      if (now.charge === before.charge) return level
      level -= ((before.charge - now.charge) * (before.volts + now.volts)) / 2 / nominalVolts
      before = now
      return level
    },
  }
}

function openPack(pack: string): Pack {
  const has = (file: string) => readInteger(pack, file) >= 0
  const energyFull = readInteger(pack, 'energy_full')
  if (energyFull > 0 && has('energy_now')) {
    return {
      wattHours: energyFull / 1e6,
      level: () => readInteger(pack, 'energy_now') / energyFull,
    }
  }
  const chargeFull = readInteger(pack, 'charge_full')
  const volts = (readInteger(pack, 'voltage_min_design') || readInteger(pack, 'voltage_now')) / 1e6
  if (chargeFull > 0 && has('charge_now') && volts > 0) return chargePack(pack, chargeFull, volts)
  return { wattHours: Number.NaN, level: () => readInteger(pack, 'capacity') / 100 }
}

/** The machine's packs as one gauge. */
export function openPowerSupply(root: string): BatteryGauge {
  const folders = findPacks(root)
  if (folders.length === 0) {
    throw codedError('battery-absent', `There is no battery in ${root}. Use another meter.`)
  }
  const packs = folders.map(openPack)
  const chargers = findChargers(root)
  const capacity = sum(packs.map(({ wattHours }) => wattHours))
  const share = ({ wattHours }: Pack) => (capacity > 0 ? wattHours / capacity : 1 / packs.length)

  let latest: BatteryReading | undefined
  let failures = 0
  return {
    name: 'battery gauge',
    ...(capacity > 0 && { capacityWattHours: capacity, capacityDoubt: 0.05 }),
    read() {
      if (latest && Math.abs(wallClock() - latest.time) < rereadMs) return latest
      const level = sum(packs.map((pack) => pack.level() * share(pack)))
      failures = Number.isNaN(level) ? failures + 1 : 0
      if (failures === 0) {
        const bounded = Math.min(Math.max(level, 0), 1)
        const discharging = isDischarging(folders)
        const onWeakMains = discharging && isOnline(chargers)
        const watts = sum(folders.map(reportedWatts))
        latest = {
          time: wallClock(),
          level: bounded,
          charging: !discharging || onWeakMains,
          ...(onWeakMains && { onWeakMains }),
          ...(watts > 0 && { watts }),
        }
      }
      if (latest && failures < 50) return latest
      throw codedError('meter-lost', `The battery's level cannot be read from ${root}.`)
    },
  }
}
