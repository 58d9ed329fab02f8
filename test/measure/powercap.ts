import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { startProcess } from '../support/cli.js'

const defaults = { watts: 0, rangeJoules: 262143.32885, startJoules: 5000 }

/** A sysfs-like tree from `{ folder: { file: content } }`, removed after this test. */
export function writeTree(folders) {
  // In memory where possible: a busy disk would hold up the simulator's writes.
  const parent = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'curvewatt-'))
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }))
  for (const [folder, files] of Object.entries(folders)) {
    mkdirSync(join(parent, folder))
    for (const [file, text] of Object.entries(files)) {
      writeFileSync(join(parent, folder, file), `${text}\n`)
    }
  }
  return parent
}

/** A tree whose counters stand still. A zone is `{ id, name, watts, rangeJoules?, startJoules? }`. */
export function stillPowercap(zones) {
  const filesOf = ({ name, rangeJoules, startJoules }) => ({
    name,
    energy_uj: startJoules * 1e6,
    max_energy_range_uj: Math.round(rangeJoules * 1e6),
  })
  const folders = zones.map((zone) => [zone.id, filesOf({ ...defaults, ...zone })])
  return writeTree({ 'intel-rapl': { enabled: 1 }, ...Object.fromEntries(folders) })
}

/** A tree that a second process advances until this test ends. */
export async function livePowercap(zones) {
  const root = stillPowercap(zones)
  const script = fileURLToPath(new URL('powercap-simulator.js', import.meta.url))
  const filled = JSON.stringify(zones.map((zone) => ({ ...defaults, ...zone })))
  const simulator = startProcess(process.execPath, [script, root, filled])
  onTestFinished(simulator.stop)
  await once(simulator.child.stdout, 'data')
  return { root, stop: simulator.stop }
}

/** 70 W of packages that wrap every second or less, among zones that must not be added to them. */
export const twoSockets = [
  { id: 'intel-rapl:0', name: 'package-0', watts: 40, rangeJoules: 25, startJoules: 20 },
  { id: 'intel-rapl:0:0', name: 'core', watts: 33 },
  { id: 'intel-rapl:0:1', name: 'dram', watts: 3 },
  { id: 'intel-rapl:1', name: 'psys', watts: 110 },
  { id: 'intel-rapl:2', name: 'package-1', watts: 30, rangeJoules: 31, startJoules: 0 },
  { id: 'intel-rapl:2:0', name: 'dram', watts: 2 },
  { id: 'intel-rapl-mmio:0', name: 'package-0', watts: 40 },
]
