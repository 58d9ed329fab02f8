/** A pool of two workers. One thread's time is that of the row `P-256 batch of 512`. */
import { p256 } from '../../../src/entries/p256.js'
import { createPool } from '../../../src/entries/pool.js'
import { inputsFor } from '../inputs.js'
import { type Entrants, many, versionsOf } from '../race.js'

const KEYS = 2048

const entrants: Entrants = async (setting) => {
  if (!setting.wants('pool')) return []
  const { secretKey, peers } = inputsFor(p256, KEYS)
  const curves = new Map(await versionsOf(setting, 'p256', 'p256', p256))
  const versions = await versionsOf(setting, 'pool', 'createPool', createPool)
  return versions.map(([who, create]) => {
    // Its workers end with the process.
    const pool = create({ workers: 2 })
    const curve = curves.get(who) as typeof p256
    return many(`P-256 pool of two: ${who}`, KEYS, () =>
      pool.deriveSecrets(curve, secretKey, peers),
    )
  })
}

export default entrants
