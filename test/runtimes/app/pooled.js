import { p256 } from 'curvewatt'
import { importKey } from 'curvewatt/keys'
import { createPool } from 'curvewatt/pool'
import { hex } from './exchange.js'
import { pairs } from './pairs.js'

/** The first pair's exchange by a pool, many times over, or the error that stopped it. */
export async function pooled(workerUrl) {
  const pool = createPool({ workers: 2, workerUrl })
  try {
    const [{ own, peer }] = pairs
    const keys = Array(600).fill(importKey(p256, peer).publicKey)
    const secrets = await pool.deriveSecrets(p256, importKey(p256, own).secretKey, keys)
    return { count: secrets.length, distinct: [...new Set(secrets.map(hex))] }
  } catch ({ code, message }) {
    return { code, message }
  } finally {
    await pool.close()
  }
}
