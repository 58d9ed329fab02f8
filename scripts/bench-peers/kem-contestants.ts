/** Makes contestants of a KEM's three steps and of its whole exchange, after checking its answers against ours. */
import type { Kem } from '../../src/crypto/kem/types.js'
import { checkAgreement, type KemSample, sampleExchanges } from '../../src/study/workloads/kem.js'
import type { PlatformKem } from '../../src/study/workloads/platform-kem.js'
import { type Contestant, once } from './race.js'

type MaybePromise<Value> = Value | Promise<Value>

/** Fresh bytes in and bytes out, with randomness drawn inside the call. */
export interface KemSteps {
  keygen(): unknown
  encapsulate(sample: KemSample): MaybePromise<{ cipherText: Uint8Array; sharedSecret: Uint8Array }>
  decapsulate(sample: KemSample): MaybePromise<Uint8Array>
  /** All three steps, with the public key and the ciphertext passed as bytes. */
  exchange(): unknown
}

/** For a library with the calls of @noble/post-quantum. */
export const nobleSteps = (kem: {
  keygen(): { secretKey: Uint8Array; publicKey: Uint8Array }
  encapsulate(publicKey: Uint8Array): { cipherText: Uint8Array; sharedSecret: Uint8Array }
  decapsulate(cipherText: Uint8Array, secretKey: Uint8Array): Uint8Array
}): KemSteps => ({
  keygen: () => kem.keygen(),
  encapsulate: ({ publicKey }) => kem.encapsulate(publicKey),
  decapsulate: ({ cipherText, secretKey }) => kem.decapsulate(cipherText, secretKey),
  exchange() {
    const { secretKey, publicKey } = kem.keygen()
    return kem.decapsulate(kem.encapsulate(publicKey).cipherText, secretKey)
  },
})

/** Undefined where the platform lacks this KEM. Platforms take a secret key as its seed. */
export async function platformSteps<Key>(kem: PlatformKem<Key>): Promise<KemSteps | undefined> {
  try {
    await kem.keygen()
  } catch {
    return undefined
  }
  return {
    keygen: () => kem.keygen(),
    encapsulate: ({ publicKey }) => kem.encapsulate(publicKey),
    decapsulate: async ({ cipherText, seed }) =>
      kem.decapsulate(cipherText, await kem.importSeed(seed)),
    async exchange() {
      const { secretKey, publicKey } = await kem.keygen()
      return kem.decapsulate((await kem.encapsulate(publicKey)).cipherText, secretKey)
    },
  }
}

/**
 * Each step of each peer, step by step. `label` follows the step's name, and a step that a peer
 * does not give is left out.
 */
export async function kemContestants(
  ours: Kem,
  peers: Readonly<
    Record<string, (Pick<KemSteps, 'encapsulate' | 'decapsulate'> & Partial<KemSteps>) | undefined>
  >,
  { samples = sampleExchanges(ours.name, ours), label = '' } = {},
): Promise<Contestant[]> {
  const at = (index: number) => samples[index % samples.length] as KemSample
  const present = Object.entries(peers).flatMap(([who, steps]) => (steps ? [{ who, steps }] : []))
  for (const { who, steps } of present) {
    const id = `${ours.name} by ${who}`
    const { cipherText, sharedSecret } = await steps.encapsulate(at(0))
    checkAgreement(id, ours.decapsulate(cipherText, at(0).secretKey), sharedSecret)
    checkAgreement(id, await steps.decapsulate(at(1)), at(1).sharedSecret)
  }
  return (['keygen', 'encapsulate', 'decapsulate', 'exchange'] as const).flatMap((step) =>
    present.flatMap(({ who, steps }) => {
      const run = steps[step]
      return run ? [once(`${ours.name} ${step}${label}: ${who}`, (index) => run(at(index)))] : []
    }),
  )
}
