/** RAPL, read from Linux's powercap tree by this process. */

import { codedError } from '../errors.js'
import { sleep, wallClock } from '../measure/clock.js'
import { LiveMeter } from '../measure/meters/meter.js'
import { Notes } from '../measure/readings/notes.js'
import {
  joulesOfMicrojoules,
  meteredZones,
  silenceError,
  type Zone,
} from '../measure/readings/rapl.js'
import type { Legend } from '../measure/readings/reading.js'
import { Stage, sampleOf } from '../measure/readings/stage.js'
import { isDangling, isDenied, listFolder, readAttribute, readInteger } from './sysfs.js'

export const defaultPowercapRoot = '/sys/class/powercap'

/** The counters tick every millisecond, so this is ample to see one move. */
const startSeconds = 1.5

const zoneFolder = /-rapl(-mmio)?(:\d+)+$/

function findZones(root: string): Zone[] {
  return listFolder(root).flatMap((id) => {
    const name = zoneFolder.test(id) && readAttribute(root, id, 'name')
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

function noZones(root: string, companionLine: string): Error {
  if (isDenied(root)) return denied(root, companionLine)
  // Docker, Podman and containerd mount an empty folder over the zones, and leave the links to them.
  if (listFolder(root).some((id) => zoneFolder.test(id) && isDangling(root, id))) {
    return codedError(
      'rapl-masked',
      `The RAPL zones in ${root} are listed, but this container masks their counters (/sys/devices/virtual/powercap). Run on the host, or pipe the host's curvewatt-rapl into the container with --meter -.`,
    )
  }
  return codedError(
    'rapl-absent',
    `There are no RAPL zones in ${root}. They need Linux on an Intel or AMD processor, with the intel_rapl_msr module; virtual machines and WSL have none, and perf and turbostat need them too. Use the battery, a trace from a meter at the plug, or the model.`,
  )
}

/**
 * Opens the meter once its counters have been seen to move. It takes a reading at each `poll`.
 * `companionLine` is the command to suggest if permission is denied.
 */
export async function openPowercap(root: string, companionLine: string): Promise<LiveMeter> {
  const found = findZones(root)
  if (found.length === 0) throw noZones(root, companionLine)
  const { zones, channels, scope } = meteredZones(found)
  const legend: Legend = { channels, scope, clock: 'utc', clockErrorMs: 0, pace: 'irregular' }
  const read = ({ id }: Zone) => joulesOfMicrojoules(readInteger(root, id, 'energy_uj'))

  const notes = new Notes()
  let advanced = false
  const stage = new Stage(notes, (step) => {
    advanced ||= step.watts >= 0
    meter.push(sampleOf(step, step.time - step.shiftMs))
  })
  const poll = () => {
    const before = wallClock()
    // A read may fail now and then, and the first readings decide which view of a zone is used.
    const values = zones.map((zone) =>
      stage.first ? read(zone) : read(zone) || read(zone) || read(zone),
    )
    const after = wallClock()
    // If the process was held up while reading, the time of the readings is not known.
    if (Math.abs(after - before) > 5 + zones.length) return
    const time = (before + after) / 2
    stage.add({ legend, values, time, restarts: time < (stage.latest?.time ?? time) })
  }
  const explainSilence = () => stage.power.silence && silenceError(stage.power.silence)
  const meter: LiveMeter = new LiveMeter({
    name: 'RAPL',
    scope,
    clockErrorMs: 0,
    patienceSeconds: 2,
    poll,
    explainSilence,
    warnings: () => notes.warnings.map((warning) => `RAPL: ${warning}`),
  })

  for (let waited = 0; !advanced && waited < startSeconds; waited += 0.01) {
    poll()
    const { cause, channel } = stage.power.silence ?? {}
    const unread = cause === 'unread' && channel && zones[channels.indexOf(channel)]
    if (unread && isDenied(root, unread.id, 'energy_uj')) throw denied(root, companionLine)
    await sleep(0.01)
  }
  if (advanced) return meter
  throw (
    explainSilence() ??
    codedError('meter-lost', `The RAPL counters in ${root} jump about, and give no usable step.`)
  )
}
