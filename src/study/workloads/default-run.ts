/** What `curvewatt bench` runs when no workload is named. */
import type { WorkloadEntry } from './types.js'

/** Whole exchanges: the curves in most use, their post-quantum successors, and SIDH before those. */
export const defaultExchanges = {
  classical: ['X25519/exchange', 'P-256/exchange', 'secp256k1/exchange'],
  mlKem: 'ML-KEM-768/exchange',
  hybrid: 'MLKEM768-X25519/exchange',
  sidh: 'p503/exchange',
} as const

/** Those exchanges in their order, each followed by the platform's own. */
export const defaultRunOf = <Entry extends WorkloadEntry>(listed: readonly Entry[]): Entry[] =>
  Object.values(defaultExchanges)
    .flat()
    .flatMap((ours) => listed.filter(({ id, rivalOf }) => id === ours || rivalOf === ours))
