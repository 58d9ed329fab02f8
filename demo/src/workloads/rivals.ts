/** Workloads of other people's libraries, which the package itself does not carry. */

import type { Curve } from 'curvewatt'
import {
  loadCurve,
  type Workload,
  type WorkloadEntry,
  type WorkloadFamily,
} from 'curvewatt/workloads'
import { toHex } from '../ui/format.js'

interface NobleCurve {
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array
}

const nobleCurves = {
  'P-256': async () => (await import('@noble/curves/nist.js')).p256,
  'P-384': async () => (await import('@noble/curves/nist.js')).p384,
  'P-521': async () => (await import('@noble/curves/nist.js')).p521,
  secp256k1: async () => (await import('@noble/curves/secp256k1.js')).secp256k1,
  X25519: async () => (await import('@noble/curves/ed25519.js')).x25519,
  X448: async () => (await import('@noble/curves/ed448.js')).x448,
  brainpoolP256r1: async () => (await import('@noble/curves/misc.js')).brainpoolP256r1,
  brainpoolP384r1: async () => (await import('@noble/curves/misc.js')).brainpoolP384r1,
  brainpoolP512r1: async () => (await import('@noble/curves/misc.js')).brainpoolP512r1,
}

const peerCount = 16

function requireAgreement(a: Uint8Array, b: Uint8Array, id: string): void {
  if (toHex(a) !== toHex(b)) throw new Error(`${id} gave a wrong secret, so it will not be timed.`)
}

/** The job of our `derive`: an uncompressed key in, and the secret out. */
function nobleDerive(id: string, theirs: NobleCurve, ours: Curve): Workload {
  const { secretKey } = ours.keygen()
  const getPublicKey: (secretKey: Uint8Array, compressed: boolean) => Uint8Array = ours.getPublicKey
  const peers = Array.from({ length: peerCount }, () =>
    getPublicKey(ours.utils.randomSecretKey(), false),
  )
  let calls = 0
  const run = () => theirs.getSharedSecret(secretKey, peers[calls++ % peerCount] as Uint8Array)
  requireAgreement(run(), ours.getSharedSecret(secretKey, peers[0] as Uint8Array), id)
  return { run, note: 'noble is plain JavaScript, on BigInt.' }
}

const nobleEntries = (): WorkloadEntry[] =>
  Object.entries(nobleCurves).map(([name, loadTheirs]) => {
    const id = `${name}/noble/derive`
    return {
      id,
      description: 'getSharedSecret of @noble/curves, in plain JavaScript',
      rivalOf: `${name}/derive`,
      load: async () => nobleDerive(id, await loadTheirs(), await loadCurve(name)),
    }
  })

const mlKemSteps = ['keygen', 'encapsulate', 'decapsulate'] as const

async function loadMlKem(id: string, step: (typeof mlKemSteps)[number]): Promise<Workload> {
  const { ml_kem768: kem } = await import('@noble/post-quantum/ml-kem.js')
  const { publicKey, secretKey } = kem.keygen()
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey)
  requireAgreement(kem.decapsulate(cipherText, secretKey), sharedSecret, id)
  const steps = {
    keygen: { run: () => kem.keygen(), wireBytes: { raw: publicKey.length } },
    encapsulate: {
      run: () => kem.encapsulate(publicKey),
      wireBytes: { ciphertext: cipherText.length },
    },
    decapsulate: { run: () => kem.decapsulate(cipherText, secretKey) },
  }
  const note = '@noble/post-quantum is plain JavaScript.'
  return { ...steps[step], note }
}

const mlKemEntries = (): WorkloadEntry[] =>
  mlKemSteps.map((step) => {
    const id = `ML-KEM-768/noble/${step}`
    const description = `${step} of @noble/post-quantum, in plain JavaScript`
    return { id, description, load: () => loadMlKem(id, step) }
  })

export const rivalFamily: WorkloadFamily = {
  name: 'noble',
  entries: () => [...nobleEntries(), ...mlKemEntries()],
}
