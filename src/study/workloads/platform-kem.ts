/** The KEMs that a platform has built in, timed on the same jobs as ours: bytes in, bytes out. */
import { kemNames } from '../../catalog/kems.js'
import type { Kem } from '../../crypto/kem/types.js'
import { codedError } from '../../errors.js'
import {
  bytesSentBy,
  checkAgreement,
  type KemStep,
  kemStepDescriptions,
  kemSteps,
  loadKem,
  sampleExchanges,
} from './kem.js'
import { cycle } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'

type MaybePromise<Value> = Value | Promise<Value>

/** A platform's KEM. `SecretKey` is its handle on a secret key. */
export interface PlatformKem<SecretKey> {
  keygen(): MaybePromise<{ secretKey: SecretKey; publicKey: Uint8Array }>
  /** Platforms keep a secret key as its seed, and expand it here. */
  importSeed(seed: Uint8Array): MaybePromise<SecretKey>
  encapsulate(
    publicKey: Uint8Array,
  ): MaybePromise<{ cipherText: Uint8Array; sharedSecret: Uint8Array }>
  decapsulate(cipherText: Uint8Array, secretKey: SecretKey): MaybePromise<Uint8Array>
}

/** An exchange with this package in each direction: each vouches for the other. */
async function crossCheck<Key>(id: string, ours: Kem, theirs: PlatformKem<Key>): Promise<void> {
  const theirPair = await (async () => theirs.keygen())().catch((cause: unknown) => {
    // The same words for each step, so that a run of all four can say them once.
    const message = `This platform cannot run ${id.replace(/\/\w+$/, '')}: ${cause instanceof Error ? cause.message : cause}`
    throw codedError('workload-unavailable', message, Error, { cause })
  })
  const toThem = ours.encapsulate(theirPair.publicKey)
  const theirSecret = await theirs.decapsulate(toThem.cipherText, theirPair.secretKey)
  checkAgreement(id, theirSecret, toThem.sharedSecret)
  const ourPair = ours.keygen()
  const toUs = await theirs.encapsulate(ourPair.publicKey)
  checkAgreement(id, ours.decapsulate(toUs.cipherText, ourPair.secretKey), toUs.sharedSecret)
}

async function loadStep<Key>(
  name: string,
  step: KemStep,
  id: string,
  theirs: PlatformKem<Key>,
): Promise<Workload> {
  const ours = await loadKem(name)
  await crossCheck(id, ours, theirs)
  const next = cycle(sampleExchanges(id, ours))
  async function decapsulate({ cipherText, seed } = next()) {
    return theirs.decapsulate(cipherText, await theirs.importSeed(seed))
  }
  const sample = next()
  checkAgreement(id, await decapsulate(sample), sample.sharedSecret)
  const steps: Record<KemStep, Workload> = {
    keygen: { run: () => theirs.keygen() },
    encapsulate: { run: () => theirs.encapsulate(next().publicKey) },
    decapsulate: {
      run: () => decapsulate(),
      note: "A platform's decapsulate includes expanding its secret key from the seed.",
    },
    exchange: {
      async run() {
        const { secretKey, publicKey } = await theirs.keygen()
        return theirs.decapsulate((await theirs.encapsulate(publicKey)).cipherText, secretKey)
      },
      bytesSent: bytesSentBy(ours),
    },
  }
  return steps[step]
}

/** The platform's counterparts of `<name>/keygen` and the other steps. */
export function platformKemEntries<Key>(
  name: string,
  platform: { readonly id: string; readonly title: string; has(kem: string): boolean },
  theirs: PlatformKem<Key>,
): WorkloadEntry[] {
  return kemSteps.map((step) => {
    const id = `${name}/${platform.id}/${step}`
    return {
      id,
      description: `${kemStepDescriptions[step]}, by ${platform.title}`,
      isAvailable: () => platform.has(name),
      rivalOf: `${name}/${step}`,
      load: () => loadStep(name, step, id, theirs),
    }
  })
}

/** The part of "Modern Algorithms in the Web Cryptography API" that TypeScript's library lacks. */
export interface SubtleKem {
  generateKey(name: string, extractable: boolean, usages: string[]): Promise<CryptoKeyPair>
  exportKey(format: string, key: CryptoKey): Promise<ArrayBuffer>
  importKey(
    format: string,
    data: Uint8Array,
    name: string,
    extractable: boolean,
    usages: string[],
  ): Promise<CryptoKey>
  encapsulateBits(
    name: string,
    key: CryptoKey,
  ): Promise<{ sharedKey: ArrayBuffer; ciphertext: ArrayBuffer }>
  decapsulateBits(name: string, key: CryptoKey, ciphertext: Uint8Array): Promise<ArrayBuffer>
}

const webCryptoHasKems = (): boolean => 'encapsulateBits' in (globalThis.crypto?.subtle ?? {})

function webCryptoHas(kem: string): boolean {
  if (!webCryptoHasKems()) return false
  const statics = SubtleCrypto as { supports?(operation: string, algorithm: string): boolean }
  return statics.supports?.('encapsulateBits', kem) ?? false
}

function subtle(): SubtleKem {
  if (!webCryptoHasKems()) throw new Error('It has no WebCrypto with key encapsulation.')
  return crypto.subtle as unknown as SubtleKem
}

export function webCryptoKem(name: string): PlatformKem<CryptoKey> {
  return {
    async keygen() {
      const pair = await subtle().generateKey(name, false, ['encapsulateBits', 'decapsulateBits'])
      const publicKey = new Uint8Array(await subtle().exportKey('raw-public', pair.publicKey))
      return { secretKey: pair.privateKey, publicKey }
    },
    importSeed: (seed) => subtle().importKey('raw-seed', seed, name, false, ['decapsulateBits']),
    async encapsulate(publicKey) {
      const key = await subtle().importKey('raw-public', publicKey, name, true, ['encapsulateBits'])
      const { ciphertext, sharedKey } = await subtle().encapsulateBits(name, key)
      return { cipherText: new Uint8Array(ciphertext), sharedSecret: new Uint8Array(sharedKey) }
    },
    decapsulate: async (cipherText, secretKey) =>
      new Uint8Array(await subtle().decapsulateBits(name, secretKey, cipherText)),
  }
}

/** The KEMs of WebCrypto. Few platforms have them all, and some have none. */
export const webCryptoKemFamily: WorkloadFamily = {
  name: 'platform-kem',
  entries() {
    const platform = { id: 'webcrypto', title: 'WebCrypto', has: webCryptoHas }
    return kemNames.flatMap(({ name }) => platformKemEntries(name, platform, webCryptoKem(name)))
  },
}
