/** RAPL, read from Linux's powercap tree by this process. */

import { codedError } from '../errors.js'
import { LiveMeter } from '../measure/meters/meter.js'
import { explainSilence, RaplCounters, type Zone } from '../measure/meters/rapl.js'
import { sleep, wallClock } from '../measure/run/clock.js'
import { isDenied, listFolder, readAttribute, readInteger } from './sysfs.js'

export const defaultPowercapRoot = '/sys/class/powercap'

/** The counters tick every millisecond, so this is ample to see one move. */
const startSeconds = 1.5

function findZones(root: string): Zone[] {
  return listFolder(root).flatMap((id) => {
    const name = /-rapl(-mmio)?(:\d+)+$/.test(id) && readAttribute(root, id, 'name')
    const range = readInteger(root, id, 'max_energy_range_uj') || Number.NaN
    return name ? [{ id, name, range }] : []
  })
}

function denied(root: string, companionLine: string): Error {
  return codedError(
    'rapl-denied',
    `Permission to read the RAPL counters in ${root} was denied: Linux keeps them for root. Run only the small companion as root:

  ${companionLine}

Or let a group read energy_uj (chmod until the next boot, or a udev rule). That lets its members infer secrets from power readings (PLATYPUS, CVE-2020-8694).`,
  )
}

/**
 * Opens the meter once its counters have been seen to move. It takes a reading at each `poll`.
 * `companionLine` is the command to suggest if permission is denied.
 */
export async function openPowercap(root: string, companionLine: string): Promise<LiveMeter> {
  const zones = findZones(root)
  if (zones.length === 0) {
    if (isDenied(root)) throw denied(root, companionLine)
    throw codedError(
      'rapl-absent',
      `There are no RAPL zones in ${root}. They need Linux on an Intel or AMD processor, with the intel_rapl_msr module; virtual machines and WSL have none. Record a trace with another tool, or use the battery or the model.`,
    )
  }
  const read = ({ id }: Zone) => readInteger(root, id, 'energy_uj')
  // A read may fail now and then, which says nothing of whether the zone is usable.
  const counters = new RaplCounters(
    zones,
    zones.map((zone) => read(zone) || read(zone) || read(zone)),
  )
  if (counters.unread && isDenied(root, counters.unread.id, 'energy_uj')) {
    throw denied(root, companionLine)
  }

  let lastTime = Number.NEGATIVE_INFINITY
  const poll = () => {
    const before = wallClock()
    const readings = zones.map((zone, i) =>
      counters.columns.includes(i) ? read(zone) : Number.NaN,
    )
    const after = wallClock()
    // If the process was held up while reading, the time of the readings is not known.
    if (after - before > 5 + zones.length || before <= lastTime) return
    lastTime = after
    const sample = counters.next((before + after) / 2, readings)
    if (sample) meter.push(sample)
  }
  const meter: LiveMeter = new LiveMeter({
    scope: counters.scope,
    clockErrorMs: 0,
    patienceSeconds: 2,
    poll,
    explainSilence: () => explainSilence(counters),
  })

  let advanced = false
  const unsubscribe = meter.subscribe(({ watts }) => {
    advanced ||= watts !== null
  })
  for (let waited = 0; !advanced && waited < startSeconds; waited += 0.01) {
    poll()
    await sleep(0.01)
  }
  unsubscribe()
  if (advanced) return meter
  throw (
    explainSilence(counters) ??
    codedError('meter-lost', `The RAPL counters in ${root} jump about, and give no usable step.`)
  )
}
