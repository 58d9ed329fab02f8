/** Times the public API with one fixed secret against random ones. It runs in any engine. */

import type { Curve } from '../../src/crypto/exchange/types.js'
import { setBackend } from '../../src/entries/index.js'
import { getVariant } from '../../src/entries/lab.js'
import { p256 } from '../../src/entries/p256.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { LEAKY_VARIANT } from '../evidence/leaky-variant.js'
import { type Comparison, compareClasses, type Sample } from './statistics.js'

export interface Plan {
  readonly curves: readonly string[]
  /** For each row. */
  readonly seconds: number
}

export interface Row extends Comparison {
  readonly subject: string
  readonly operation: string
  readonly backend: string
  readonly samples: number
  readonly isControl: boolean
}

const BLOCK = 128
const WARM_UP_SECONDS = 0.2

/** Nearly all zeros, so as unlike a random secret as a valid one can be. */
function sparseSecret(length: number): Uint8Array {
  const secret = new Uint8Array(length)
  secret[2] = 1
  return secret
}

/**
 * A block's secrets are made before any is timed, by the same steps for both classes, and each
 * goes through the same buffer: so only its value tells the classes apart.
 */
function sample(curve: Curve, action: (secret: Uint8Array) => unknown, seconds: number): Sample[] {
  const size = curve.lengths.secretKey
  const fixed = sparseSecret(size)
  const [block, secret] = [new Uint8Array(BLOCK * size), new Uint8Array(size)]
  const times = new Float64Array(BLOCK)
  const samples: Sample[] = []
  const end = performance.now() + 1000 * seconds
  do {
    const classes = Array.from(crypto.getRandomValues(new Uint8Array(BLOCK)), (byte) => byte < 128)
    for (const [i, isFixed] of classes.entries()) {
      const random = curve.utils.randomSecretKey()
      block.set(isFixed ? fixed : random, i * size)
    }
    for (let i = 0; i < BLOCK; i++) {
      secret.set(block.subarray(i * size, (i + 1) * size))
      const start = performance.now()
      action(secret)
      times[i] = performance.now() - start
    }
    // To whole nanoseconds, so that equal ticks of a coarse clock are equal numbers.
    for (const [i, isFixed] of classes.entries()) {
      samples.push({ isFixed, microseconds: Math.round(1e6 * (times[i] ?? 0)) / 1000 })
    }
  } while (performance.now() < end)
  return samples
}

function compare(curve: Curve, action: (secret: Uint8Array) => unknown, seconds: number) {
  sample(curve, action, WARM_UP_SECONDS)
  const samples = sample(curve, action, seconds)
  return { ...compareClasses(samples), samples: samples.length }
}

function rowsOf(curve: Curve, seconds: number): Row[] {
  const { publicKey } = curve.keygen()
  const operations = {
    getPublicKey: (secret: Uint8Array) => curve.getPublicKey(secret),
    deriveSecret: (secret: Uint8Array) => curve.deriveSecret(secret, publicKey),
  }
  setBackend('auto')
  const choices = curve.backend() === 'simd' ? (['simd'] as const) : (['simd', 'auto'] as const)
  return choices.flatMap((choice) => {
    setBackend(choice)
    return Object.entries(operations).map(([operation, action]) => ({
      subject: curve.name,
      operation,
      backend: curve.backend(),
      isControl: false,
      ...compare(curve, action, seconds),
    }))
  })
}

function controlRow(seconds: number): Row {
  const variant = getVariant(LEAKY_VARIANT)
  const multiply = (secret: Uint8Array) =>
    variant.multiply(secret.reduce((k, byte) => (k << 8n) | BigInt(byte), 0n))
  const labels = { subject: LEAKY_VARIANT, operation: 'multiply', backend: 'lab', isControl: true }
  return { ...labels, ...compare(p256, multiply, seconds) }
}

export const run = ({ curves, seconds }: Plan): Row[] => [
  ...allCurves.filter(({ name }) => curves.includes(name)).flatMap((c) => rowsOf(c, seconds)),
  controlRow(seconds),
]
