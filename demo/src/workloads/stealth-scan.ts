/** A real job: a wallet looks through ERC-5564 announcements for the payments that are its own. */

import type { WorkloadEntry, WorkloadFamily } from 'curvewatt/workloads'

const entries: readonly WorkloadEntry[] = [
  {
    id: 'secp256k1/scan',
    description: 'One announcement of a stealth-address scan (ERC-5564), by deriveSecrets',
    load: async () => (await import('./scanners.js')).loadScan('curvewatt'),
  },
  {
    id: 'secp256k1/noble/scan',
    description: 'The same stealth-address scan by @noble/curves, in plain JavaScript',
    rivalOf: 'secp256k1/scan',
    load: async () => (await import('./scanners.js')).loadScan('noble'),
  },
]

export const scanIds = entries.map(({ id }) => id)

export const scanFamily: WorkloadFamily = { name: 'scan', entries: () => entries }
