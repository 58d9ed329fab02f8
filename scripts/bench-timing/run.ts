/** Times the public API with one fixed secret against random ones. It runs in any engine. */

import type { Curve } from '../../src/crypto/exchange/types.js'
import { setBackend } from '../../src/entries/index.js'
import { getVariant } from '../../src/entries/lab.js'
import { type Kem, ml_kem512, ml_kem768, ml_kem1024 } from '../../src/entries/ml-kem.js'
import { p256 } from '../../src/entries/p256.js'
import { secp256k1 } from '../../src/entries/secp256k1.js'
import { sign, signSchnorr } from '../../src/entries/tiny-secp256k1.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { LEAKY_VARIANT } from '../evidence/leaky-variant.js'
import { type Comparison, compareClasses, type Sample } from './statistics.js'

export interface Plan {
  /** Names of curves and of levels of ML-KEM, and `signatures`. */
  readonly subjects: readonly string[]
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

/** The two classes of input, which are of one length. */
interface Inputs {
  readonly fixed: Uint8Array
  random(): Uint8Array
}

const secretKeysOf = (curve: Curve): Inputs => ({
  fixed: sparseSecret(curve.lengths.secretKey),
  random: () => curve.utils.randomSecretKey(),
})

const againstRandomBytes = (fixed: Uint8Array): Inputs => ({
  fixed,
  random: () => crypto.getRandomValues(new Uint8Array(fixed.length)),
})

/**
 * A block's secrets are made before any is timed, by the same steps for both classes, and each
 * goes through the same buffer: so only its value tells the classes apart.
 */
function sample(
  inputs: Inputs,
  action: (secret: Uint8Array) => unknown,
  seconds: number,
): Sample[] {
  const { fixed } = inputs
  const size = fixed.length
  const [block, secret] = [new Uint8Array(BLOCK * size), new Uint8Array(size)]
  const times = new Float64Array(BLOCK)
  const samples: Sample[] = []
  const end = performance.now() + 1000 * seconds
  do {
    const classes = Array.from(crypto.getRandomValues(new Uint8Array(BLOCK)), (byte) => byte < 128)
    for (const [i, isFixed] of classes.entries()) {
      const random = inputs.random()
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

function compare(inputs: Inputs, action: (secret: Uint8Array) => unknown, seconds: number) {
  sample(inputs, action, WARM_UP_SECONDS)
  const samples = sample(inputs, action, seconds)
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
      ...compare(secretKeysOf(curve), action, seconds),
    }))
  })
}

/** The fixed ciphertext is accepted, and the random ones are rejected. */
function kemRowsOf(kem: Kem, seconds: number): Row[] {
  const { secretKey, publicKey } = kem.keygen()
  const row = (operation: string, fixed: Uint8Array, action: (input: Uint8Array) => unknown) => ({
    ...{ subject: kem.name, operation, backend: 'simd', isControl: false },
    ...compare(againstRandomBytes(fixed), action, seconds),
  })
  return [
    row('encapsulate', sparseSecret(kem.lengths.msgRand), (m) => kem.encapsulate(publicKey, m)),
    row('decapsulate', kem.encapsulate(publicKey).cipherText, (c) => kem.decapsulate(c, secretKey)),
  ]
}

/** The hash is fixed, so the fixed key has a fixed nonce too. */
function signatureRows(seconds: number): Row[] {
  const hash = new Uint8Array(32).fill(1)
  return Object.entries({ Schnorr: signSchnorr, ECDSA: sign }).map(([subject, action]) => ({
    ...{ subject, operation: 'sign', backend: 'simd', isControl: false },
    ...compare(secretKeysOf(secp256k1), (secret) => action(hash, secret), seconds),
  }))
}

function controlRow(seconds: number): Row {
  const variant = getVariant(LEAKY_VARIANT)
  const multiply = (secret: Uint8Array) =>
    variant.multiply(secret.reduce((k, byte) => (k << 8n) | BigInt(byte), 0n))
  const labels = { subject: LEAKY_VARIANT, operation: 'multiply', backend: 'lab', isControl: true }
  return { ...labels, ...compare(secretKeysOf(p256), multiply, seconds) }
}

export const run = ({ subjects, seconds }: Plan): Row[] => [
  ...allCurves.filter(({ name }) => subjects.includes(name)).flatMap((c) => rowsOf(c, seconds)),
  ...[ml_kem512, ml_kem768, ml_kem1024]
    .filter(({ name }) => subjects.includes(name))
    .flatMap((kem) => kemRowsOf(kem, seconds)),
  ...(subjects.includes('signatures') ? signatureRows(seconds) : []),
  controlRow(seconds),
]
