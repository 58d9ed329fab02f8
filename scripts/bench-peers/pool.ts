/** The pool against one thread. It has a race of its own, since its windows are long. */
import { p256 } from '../../src/entries/index.js'
import { createPool, type Pool } from '../../src/entries/pool.js'
import { inputsFor } from './inputs.js'
import { type Contestant, race, type Timing } from './race.js'

export async function racePool(rounds: number): Promise<Timing[]> {
  const { secretKey, peers } = inputsFor(p256, 20_000)
  const pools = [2, 1, 1].map((workers) => createPool({ workers })) as [Pool, Pool, Pool]
  const pooled = async (pool: Pool, keys: Uint8Array[]) =>
    (await pool.deriveSecrets(p256, secretKey, keys)).length
  const against = 'P-256 20,000 keys: pool of two'
  const contestants: Contestant[] = [
    { id: against, run: () => pooled(pools[0], peers) },
    {
      id: 'P-256 20,000 keys: one thread',
      against,
      run: () => p256.deriveSecrets(secretKey, peers).length,
    },
    {
      id: 'P-256 20,000 keys: two pools of one',
      against,
      async run() {
        await Promise.all([
          pooled(pools[1], peers.slice(0, 10_000)),
          pooled(pools[2], peers.slice(10_000)),
        ])
        return peers.length
      },
    },
  ]
  try {
    return await race(contestants, Math.ceil(rounds / 3))
  } finally {
    await Promise.all(pools.map((pool) => pool.close()))
  }
}
