/** One real exchange by a KEM, with everything that each side sent and derived. */

import { loadCurve, loadKem, type Scheme } from 'curvewatt/workloads'
import type { Part } from './parts.js'

export interface Message {
  readonly bytes: Uint8Array
  readonly parts: readonly Part[]
}

export interface KemTranscript {
  readonly name: string
  /** What Alice's key pair is derived from. */
  readonly seed: Uint8Array
  readonly publicKey: Message
  readonly cipherText: Message
  readonly secrets: { readonly alice: Uint8Array; readonly bob: Uint8Array }
  /** What a hybrid combines. */
  readonly halves?: readonly { readonly name: string; readonly secret: Uint8Array }[]
}

/** The seed of ML-KEM's matrix, which ends its public key, and the length of its randomness. */
const seedBytes = 32

const random = (length: number) => crypto.getRandomValues(new Uint8Array(length))

export async function encapsulateWith(scheme: Scheme): Promise<KemTranscript> {
  const { name } = scheme
  const kem = await loadKem(name)
  const [seed, randomness] = [random(kem.lengths.seed), random(kem.lengths.msgRand)]
  const { secretKey, publicKey } = kem.keygen(seed)
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, randomness)
  const secrets = { alice: kem.decapsulate(cipherText, secretKey), bob: sharedSecret }
  const transcript = (keyParts: Part[], cipherParts: Part[]) => ({
    name,
    seed,
    publicKey: { bytes: publicKey, parts: keyParts },
    cipherText: { bytes: cipherText, parts: cipherParts },
    secrets,
  })

  if (scheme.kind !== 'hybrid') {
    return transcript(
      [
        { name: 'the vector t', tone: 'good', length: publicKey.length - seedBytes },
        { name: 'the matrix’s seed', tone: 'caution', length: seedBytes },
      ],
      [{ name: 'the ciphertext', tone: 'good', length: cipherText.length }],
    )
  }

  // A hybrid's key, ciphertext and randomness each hold ML-KEM's part, and then the curve's.
  const lattice = await loadKem(scheme.lattice)
  const curve = await loadCurve(scheme.curve)
  const split = lattice.lengths.publicKey
  const parts = (length: number, whole: Uint8Array) => [
    { name: lattice.name, tone: 'good', length },
    { name: scheme.curve, tone: 'cool', length: whole.length - length },
  ]
  const latticeHalf = lattice.encapsulate(publicKey.slice(0, split), randomness.slice(0, seedBytes))
  const bobsScalar = randomness.slice(seedBytes, seedBytes + curve.lengths.secretKey)
  return {
    ...transcript(parts(split, publicKey), parts(lattice.lengths.cipherText, cipherText)),
    halves: [
      { name: lattice.name, secret: latticeHalf.sharedSecret },
      { name: scheme.curve, secret: curve.deriveSecret(bobsScalar, publicKey.slice(split)) },
    ],
  }
}
