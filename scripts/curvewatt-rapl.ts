#!/usr/bin/env node
// Prints the RAPL energy counters 50 times a second, and does nothing else. They need root, so this
// is kept short enough to read before you run it:
//
//   sudo curvewatt-rapl | curvewatt bench --meter -
//
// The output is CSV: wall-clock milliseconds, then each zone's microjoules (empty if unread) under
// the title `folder/name/range`. The header stands again wherever the clock jumped.

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'

const usage = 'Usage: curvewatt-rapl [--powercap-root DIR] [--duration SECONDS]'

function fail(message: string, status = 1): never {
  console.error(`curvewatt-rapl: ${message}`)
  process.exit(status)
}

function attempt<Value>(action: () => Value, otherwise: (error: NodeJS.ErrnoException) => Value) {
  try {
    return action()
  } catch (error) {
    return otherwise(error as NodeJS.ErrnoException)
  }
}

const options = {
  'powercap-root': { type: 'string', default: '/sys/class/powercap' },
  duration: { type: 'string', default: 'Infinity' },
  help: { type: 'boolean', short: 'h' },
} as const
const { values } = attempt(
  () => parseArgs({ options }),
  (error) => fail(`${error.message}\n${usage}`, 2),
)
if (values.help) {
  console.log(`${usage}\nPrints RAPL samples for curvewatt bench --meter - and curvewatt energy.`)
  process.exit(0)
}
const root = values['powercap-root']
const durationMs = Number(values.duration) * 1000
if (!(durationMs > 0)) fail(`--duration must be a number of seconds above 0.\n${usage}`, 2)

let denied = false
function noteDenial({ code }: NodeJS.ErrnoException): string {
  denied ||= code === 'EACCES' || code === 'EPERM'
  return ''
}

/** A zone's file, if it has the expected form. Nothing else that root can read is ever printed. */
function read(zone: string, file: string, form = /^\d{1,20}$/): string {
  const text = attempt(() => readFileSync(join(root, zone, file), 'utf8').trim(), noteDenial)
  return form.test(text) ? text : ''
}

const nameOf = (zone: string) => read(zone, 'name', /^(package|core|uncore|dram|psys)(-die|-\d+)*$/)
const listed = attempt(
  () => readdirSync(root),
  (error) => [noteDenial(error)],
).filter((zone) => /^[\w-]+-rapl(-mmio)?(:\d+)+$/.test(zone))
const zones = listed.filter(nameOf).sort()
const readCounters = () => zones.map((zone) => read(zone, 'energy_uj'))

if (![1, 2, 3].some(() => readCounters().some(Boolean))) {
  if (denied) fail('permission to read the RAPL counters was denied. Run this with sudo.')
  if (listed.some((zone) => !existsSync(join(root, zone)))) {
    fail('this container masks the RAPL counters. Run this on the host.')
  }
  fail(`no RAPL zones in ${root}. They need Linux on an Intel or AMD processor, not in a VM.`)
}

const titles = zones.map((zone) => `${zone}/${nameOf(zone)}/${read(zone, 'max_energy_range_uj')}`)
const began = performance.now()
let origin = Number.NaN

function printSample(): void {
  const before = performance.now()
  const counters = readCounters()
  const wall = Date.now() + 0.5
  const after = performance.now()
  // If the process was held up while reading, the time of the readings is not known.
  if (after - before < 5 + zones.length) {
    if (!(Math.abs(wall - after - origin) < 25)) {
      origin = wall - after
      console.log(`# curvewatt-rapl/1\ntime_ms,${titles}`)
    }
    console.log(`${(origin + (before + after) / 2).toFixed(3)},${counters}`)
  }
  if (after - began < durationMs) setTimeout(printSample, 20)
}

process.stdout.on('error', (error) =>
  error.code === 'EPIPE' ? process.exit(0) : fail(error.message),
)
printSample()
