/** Every check, under the name that selects it on the command line. Slow ones come first. */
import { boundsChecks } from './bounds.js'
import type { Check } from './check.js'
import { cornerChecks } from './corners.js'
import { driverChecks, drivers, loadDrivers } from './drivers.js'
import { opcodeChecks } from './opcodes.js'
import { sanitizerChecks } from './sanitizers.js'
import { secretChecks } from './secrets.js'
import { stackChecks } from './stack.js'

await loadDrivers()

const all: Record<string, readonly Check[]> = {
  sanitizers: sanitizerChecks(),
  bounds: boundsChecks,
  secrets: secretChecks,
  corners: cornerChecks,
  opcodes: opcodeChecks,
  stack: stackChecks,
  drivers: driverChecks,
}

for (const driver of drivers.values()) {
  for (const [suite, checks] of Object.entries(driver.checks?.() ?? {})) {
    all[suite] = [...(all[suite] ?? []), ...checks]
  }
}

export const suites: Readonly<typeof all> = all

export interface Job {
  readonly suite: string
  readonly index: number
}

export interface CheckOutcome {
  readonly passed: boolean
  readonly detail: string
}
