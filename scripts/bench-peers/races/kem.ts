/** ML-KEM and its hybrids against noble, liboqs and WebCrypto, with fresh keys and prepared ones. */
import * as nobleHybrids from '@noble/post-quantum/hybrid.js'
import * as nobleLevels from '@noble/post-quantum/ml-kem.js'
import { findKemName } from '../../../src/catalog/kems.js'
import { allKems } from '../../../src/crypto/kem/all.js'
import type { Kem, MlKem } from '../../../src/crypto/kem/types.js'
import { type KemSample, sampleExchanges } from '../../../src/study/workloads/kem.js'
import { type SubtleKem, webCryptoKem } from '../../../src/study/workloads/platform-kem.js'
import { kemContestants, nobleSteps, platformSteps } from '../kem-contestants.js'
import { liboqsSteps } from '../liboqs.js'
import type { Contestant, Entrants } from '../race.js'

type NobleKem = typeof nobleLevels.ml_kem768

const nobleOf = ({ name }: Kem): NobleKem =>
  Reflect.get({ ...nobleLevels, ...nobleHybrids }, findKemName(name)?.id ?? name)

/** WebCrypto's nearest to a prepared key: both keys are imported beforehand. */
async function importedSteps(name: string, { publicKey, seed }: KemSample) {
  const subtle = crypto.subtle as unknown as SubtleKem
  const key = await subtle.importKey('raw-public', publicKey, name, true, ['encapsulateBits'])
  const { importSeed, decapsulate } = webCryptoKem(name)
  const secretKey = await importSeed(seed)
  return {
    async encapsulate() {
      const { ciphertext, sharedKey } = await subtle.encapsulateBits(name, key)
      return { cipherText: new Uint8Array(ciphertext), sharedSecret: new Uint8Array(sharedKey) }
    },
    decapsulate: ({ cipherText }: KemSample) => decapsulate(cipherText, secretKey),
  }
}

async function withPreparedKey(kem: MlKem, hasWebCrypto: boolean): Promise<Contestant[]> {
  const fresh = sampleExchanges(kem.name, kem)
  const owner = fresh[0] as KemSample
  const samples = fresh.map(() => ({ ...owner, ...kem.encapsulate(owner.publicKey) }))
  const stepsOf = (library: MlKem | NobleKem) => {
    const prepared = library.prepare(owner.publicKey)
    return {
      encapsulate: () => prepared.encapsulate(),
      decapsulate: ({ cipherText, secretKey }: KemSample) =>
        prepared.decapsulate(cipherText, secretKey),
    }
  }
  const peers = {
    curvewatt: stepsOf(kem),
    noble: stepsOf(nobleOf(kem)),
    WebCrypto: hasWebCrypto ? await importedSteps(kem.name, owner) : undefined,
  }
  return kemContestants(kem, peers, { samples, label: ', prepared' })
}

const entrants: Entrants = async ({ wants }) => {
  const contestants: Contestant[] = []
  for (const kem of allKems.filter(({ name }) => wants(name))) {
    const isFlagship = kem.name === 'ML-KEM-768'
    const peers = {
      curvewatt: nobleSteps(kem),
      noble: nobleSteps(nobleOf(kem)),
      'liboqs-js': isFlagship ? await liboqsSteps() : undefined,
      WebCrypto: await platformSteps(webCryptoKem(kem.name)),
    }
    contestants.push(...(await kemContestants(kem, peers)))
    if (isFlagship) contestants.push(...(await withPreparedKey(kem as MlKem, !!peers.WebCrypto)))
  }
  return contestants
}

export default entrants
