/** ML-KEM and its hybrids against noble and WebCrypto, with fresh keys and prepared ones. */
import * as nobleHybrids from '@noble/post-quantum/hybrid.js'
import * as nobleLevels from '@noble/post-quantum/ml-kem.js'
import { findKemName, type KemName } from '../../../src/catalog/kems.js'
import { allKems } from '../../../src/crypto/kem/all.js'
import type { Kem, MlKem } from '../../../src/crypto/kem/types.js'
import { type KemSample, sampleExchanges } from '../../../src/study/workloads/kem.js'
import { type SubtleKem, webCryptoKem } from '../../../src/study/workloads/platform-kem.js'
import { kemContestants, nobleSteps, platformSteps } from '../kem-contestants.js'
import { type Contestant, type Entrants, versionsOf } from '../race.js'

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

async function withPreparedKey(
  kem: MlKem,
  versions: [string, Kem][],
  hasWebCrypto: boolean,
): Promise<Contestant[]> {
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
    ...Object.fromEntries(versions.map(([who, version]) => [who, stepsOf(version as MlKem)])),
    noble: stepsOf(nobleOf(kem)),
    WebCrypto: hasWebCrypto ? await importedSteps(kem.name, owner) : undefined,
  }
  return kemContestants(kem, peers, { samples, label: ', prepared' })
}

/** The other levels and hybrids are made of the same code, so each has only its whole exchange. */
const WITH_PEERS = ['ML-KEM-768', 'MLKEM768-X25519']

const entrants: Entrants = async (setting) => {
  const contestants: Contestant[] = []
  for (const kem of allKems.filter(({ name }) => setting.wants(name))) {
    const { kind, id } = findKemName(kem.name) as KemName
    const versions = await versionsOf(setting, kind, id, kem)
    const ours = Object.fromEntries(versions.map(([who, version]) => [who, nobleSteps(version)]))
    if (!WITH_PEERS.includes(kem.name)) {
      const all = await kemContestants(kem, ours)
      contestants.push(...all.filter(({ id }) => id.includes(' exchange: ')))
      continue
    }
    const peers = {
      noble: nobleSteps(nobleOf(kem)),
      WebCrypto: await platformSteps(webCryptoKem(kem.name)),
    }
    contestants.push(...(await kemContestants(kem, { ...ours, ...peers })))
    if (kem.name === 'ML-KEM-768') {
      contestants.push(...(await withPreparedKey(kem as MlKem, versions, !!peers.WebCrypto)))
    }
  }
  return contestants
}

export default entrants
