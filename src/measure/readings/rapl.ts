/** What RAPL's zones mean, for sysfs, the companion's stream and its files. */

import { codedError } from '../../errors.js'
import type { Silence } from './power.js'
import type { Channel } from './reading.js'

export interface Zone {
  /** Its folder, such as `intel-rapl:0:1`. */
  readonly id: string
  /** What it is, such as `package-0`. The number in the id says nothing of that. */
  readonly name: string
  /** The microjoules at which its counter wraps. NaN if unknown. */
  readonly range: number
}

export const joulesOfMicrojoules = (microjoules: number): number => microjoules / 1e6

/** `core` and `uncore` are inside the package, and so have none. */
const scopeOf = ({ name }: Zone) => /^(package|dram|psys)(-|$)/.exec(name)?.[1]

/** Names the hardware behind a zone: alike for its plain and mmio views, unlike for two sockets. */
function hardwareOf(zone: Zone, zones: readonly Zone[]): string {
  const parentId = /^(.*:\d+):\d+$/.exec(zone.id)?.[1]
  if (!parentId) return zone.name
  return `${zones.find(({ id }) => id === parentId)?.name ?? parentId}/${zone.name}`
}

/** The zones worth reading, a channel for each, and the main scope: `package`, or else `psys`. */
export function meteredZones<Found extends Zone>(
  found: readonly Found[],
): { zones: Found[]; channels: Channel[]; scope: string } {
  // Of two views the first readable one counts, and the plain one is preferred.
  const isMmio = ({ id }: Zone) => Number(id.includes('mmio'))
  const zones = found.filter(scopeOf).sort((a, b) => isMmio(a) - isMmio(b))
  const channels = zones.map(
    (zone): Channel => ({
      scope: scopeOf(zone) as string,
      name: `${zone.name} (${zone.id})`,
      unit: 'counter',
      range: joulesOfMicrojoules(zone.range),
      hardware: hardwareOf(zone, found),
      socket: /^(package-\d+)-die-/.exec(zone.name)?.[1],
    }),
  )
  const scope = ['package', 'psys'].find((name) => zones.some((zone) => scopeOf(zone) === name))
  if (scope) return { zones, channels, scope }
  const names = found.map(({ name }) => name).join(', ') || 'none'
  const message = `RAPL has no package or psys zone here (zones found: ${names}). Use another meter.`
  throw codedError('rapl-absent', message)
}

/** The error for a RAPL counter that has stopped giving samples. */
export function silenceError({ channel, cause }: Silence): Error {
  return cause === 'stalled'
    ? codedError(
        'rapl-not-advancing',
        `The RAPL counter of ${channel.name} is readable but not advancing, as in virtual machines that only imitate it. Run on the host itself, or use another meter.`,
      )
    : codedError(
        'meter-lost',
        `The RAPL zone ${channel.name} can no longer be read. Check that its driver is still loaded.`,
      )
}
