/** The whole comparison, as each runtime performs it. */
import { p256, setBackend } from '../../src/entries/index.js'
import { createPool } from '../../src/entries/pool.js'
import { contestantsFor, type ExtraPeers, inputsFor } from './contestants.js'
import { race, type Timing } from './race.js'

export interface Settings {
  /** A pattern over curve names, `pool` and `first call`. */
  readonly only: string
  readonly rounds: number
  readonly baseline: boolean
}

async function racePool(rounds: number): Promise<Timing[]> {
  const { secretKey, peers } = inputsFor(p256, 20_000)
  const pool = createPool({ workers: 2 })
  const pooled = (keys: Uint8Array[]) => async () =>
    (await pool.deriveSecrets(p256, secretKey, keys)).length
  const contestants = [
    { id: 'P-256 20,000 keys: one thread', run: () => p256.deriveSecrets(secretKey, peers).length },
    { id: 'P-256 20,000 keys: pool of two', run: pooled(peers) },
    { id: 'P-256 5,120 keys: pool of two', run: pooled(peers.slice(0, 5120)) },
  ]
  return race(contestants, Math.ceil((2 * rounds) / 3)).finally(pool.close)
}

export async function runComparison(settings: Settings, extraPeers?: ExtraPeers) {
  if (settings.baseline) setBackend('simd')
  const only = new RegExp(settings.only, 'i')
  const timings = await race(await contestantsFor(only, extraPeers), settings.rounds)
  if (only.test('pool')) timings.push(...(await racePool(settings.rounds)))
  return { backend: p256.backend(), timings }
}
