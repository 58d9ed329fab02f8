import { findKemName, hybridSchemes, type KemName, kemNames } from '../../catalog/kems.js'
import { kemLoaders } from '../../crypto/kem/loaders.js'
import type { Kem, MlKem } from '../../crypto/kem/types.js'
import { codedError } from '../../errors.js'
import { loadCurve } from './load-curve.js'
import { checkResult, cycle, sameBytes } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'

const keyCount = 16

export const kemSteps = ['keygen', 'encapsulate', 'decapsulate', 'exchange'] as const

export type KemStep = (typeof kemSteps)[number]

export const kemStepDescriptions: Readonly<Record<KemStep, string>> = {
  keygen: 'A new key pair',
  encapsulate: "A secret and its ciphertext, from a peer's key bytes",
  decapsulate: 'The secret of a ciphertext, from secret key bytes',
  exchange: 'A new key pair, an encapsulation and its decapsulation',
}

/** Fetches the KEM of this name or alias, and no other's module. */
export async function loadKem(name: string): Promise<Kem> {
  const load = kemLoaders[findKemName(name)?.name ?? '']
  if (!load) throw codedError('workload-unavailable', `There is no KEM named ${name}.`)
  return load()
}

/** One whole exchange, with the seed of its keys. */
export interface KemSample {
  readonly seed: Uint8Array
  readonly secretKey: Uint8Array
  readonly publicKey: Uint8Array
  readonly cipherText: Uint8Array
  readonly sharedSecret: Uint8Array
}

/** Throws unless both sides of `id` got the same secret. */
export function checkAgreement(id: string, one: Uint8Array, other: Uint8Array): void {
  checkResult(sameBytes(one, other), `The two sides of ${id} derived different secrets`)
}

/** Exchanges on fresh keys, each checked. That checks all three steps at once. */
export function sampleExchanges(id: string, kem: Kem): KemSample[] {
  return Array.from({ length: keyCount }, () => {
    const seed = crypto.getRandomValues(new Uint8Array(kem.lengths.seed))
    const { secretKey, publicKey } = kem.keygen(seed)
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey)
    checkAgreement(id, kem.decapsulate(cipherText, secretKey), sharedSecret)
    return { seed, secretKey, publicKey, cipherText, sharedSecret }
  })
}

/** A public key goes one way, and a ciphertext comes back. */
export const bytesSentBy = ({ lengths }: Kem): number => lengths.publicKey + lengths.cipherText

async function loadStep(name: string, step: KemStep, id: string): Promise<Workload> {
  const kem = await loadKem(name)
  const next = cycle(sampleExchanges(id, kem))
  const steps: Record<KemStep, Workload> = {
    keygen: { run: () => kem.keygen() },
    encapsulate: { run: () => kem.encapsulate(next().publicKey) },
    decapsulate: {
      run() {
        const { cipherText, secretKey } = next()
        return kem.decapsulate(cipherText, secretKey)
      },
    },
    exchange: {
      run() {
        const { secretKey, publicKey } = kem.keygen()
        return kem.decapsulate(kem.encapsulate(publicKey).cipherText, secretKey)
      },
      bytesSent: bytesSentBy(kem),
    },
  }
  // ML-KEM has one build. A hybrid's curve may have two.
  const curve = hybridSchemes.find((scheme) => scheme.name === name)?.curve
  return { ...steps[step], ...(curve && { backend: (await loadCurve(curve)).backend() }) }
}

const preparedSteps = ['encapsulate', 'decapsulate'] as const

async function loadPrepared(
  name: string,
  step: (typeof preparedSteps)[number],
  id: string,
): Promise<Workload> {
  const kem = (await loadKem(name)) as MlKem
  const { secretKey, publicKey } = kem.keygen()
  const prepared = kem.prepare(publicKey)
  const cipherTexts = Array.from({ length: keyCount }, () => {
    const { cipherText, sharedSecret } = prepared.encapsulate()
    checkAgreement(id, kem.decapsulate(cipherText, secretKey), sharedSecret)
    checkAgreement(id, prepared.decapsulate(cipherText, secretKey), sharedSecret)
    return cipherText
  })
  const next = cycle(cipherTexts)
  const runs = {
    encapsulate: () => prepared.encapsulate(),
    decapsulate: () => prepared.decapsulate(next(), secretKey),
  }
  return { run: runs[step] }
}

function entriesOf({ name, kind }: KemName): WorkloadEntry[] {
  const fresh = kemSteps.map((step): WorkloadEntry => {
    const id = `${name}/${step}`
    return {
      id,
      description: kemStepDescriptions[step],
      load: () => loadStep(name, step, id),
    }
  })
  if (kind === 'hybrid') return fresh
  const prepared = preparedSteps.map((step): WorkloadEntry => {
    const id = `${name}/${step}-prepared`
    const description = `One ${step} with a public key that was prepared beforehand`
    return { id, description, load: () => loadPrepared(name, step, id) }
  })
  return [...fresh, ...prepared]
}

/** Each step of ML-KEM and its hybrids, and all three together. */
export const kemFamily: WorkloadFamily = {
  name: 'kem',
  entries: () => kemNames.flatMap(entriesOf),
}
