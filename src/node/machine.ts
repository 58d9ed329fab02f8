import { arch, cpus, release, type } from 'node:os'
import type { Report } from '../measure/report/report.js'
import { powerSource } from './power-supply.js'
import { readAttribute } from './sysfs.js'

/** What someone repeating a measurement needs to know. It names no person and no host. */
export function describeMachine(): Report['machine'] {
  const processors = cpus()
  const facts = {
    runtime: `Node.js ${process.version}`,
    cpu: processors[0]?.model.trim(),
    cores: processors.length,
    system: `${type()} ${release()} ${arch()}`,
    governor: readAttribute('/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor'),
    powerSource: powerSource(),
  }
  return Object.fromEntries(
    Object.entries(facts).flatMap(([name, fact]) => (fact ? [[name, fact]] : [])),
  )
}
