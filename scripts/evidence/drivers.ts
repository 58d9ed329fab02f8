/** The driver of each kind. A shipped module whose driver is missing or incomplete fails. */
import { existsSync, readdirSync } from 'node:fs'
import { kindsFolder } from '../wasm/all.js'
import type { WasmModule } from '../wasm/module.js'
import { type Check, Finding, mustFind } from './check.js'
import { type Driver, isOverPrimeField } from './driver.js'
import { moduleNamed, shippedModules } from './modules.js'

/** Filled by `loadDrivers`. Drivers import the suites, for their controls, so none is imported here. */
export const drivers = new Map<string, Driver>()

export async function loadDrivers(): Promise<void> {
  for (const kind of readdirSync(kindsFolder)) {
    const file = new URL(`${kind}/evidence.ts`, kindsFolder)
    if (existsSync(file)) drivers.set(kind, (await import(file.href)).default)
  }
}

function driverOf({ kind }: WasmModule): Driver {
  const driver = drivers.get(kind)
  if (!driver) throw new Finding(`has no driver: write scripts/kinds/${kind}/evidence.ts`)
  return driver
}

/** A member of the module's driver, which the module's record makes necessary. */
export function driverPart<Name extends keyof Driver>(
  module: WasmModule,
  name: Name,
): NonNullable<Driver[Name]> {
  const part = driverOf(module)[name]
  if (!part) throw new Finding(`the driver of the kind ${module.kind} has no ${name}`)
  return part
}

function checkDriver(module: WasmModule): string {
  driverOf(module)
  const needed: (keyof Driver)[] = []
  if (module.secrecy === 'constant-time') needed.push('scenarios', 'productOpcode')
  if (isOverPrimeField(module)) needed.push('onBounds')
  for (const name of needed) driverPart(module, name)
  return `is of the kind ${module.kind}, with secrecy ${module.secrecy}`
}

const control = (name: string, expected: RegExp, change: Partial<WasmModule>): Check => ({
  module: 'control',
  control: name,
  run: () => mustFind(expected, () => checkDriver({ ...moduleNamed('probe'), ...change })),
})

export const driverChecks: readonly Check[] = [
  ...shippedModules.map((module) => ({ module: module.name, run: () => checkDriver(module) })),
  control('a kind that has no driver', /has no driver/, { kind: 'unknown' }),
  control('a secret that no scenario tries', /has no scenarios/, { secrecy: 'constant-time' }),
]
