import nodeCrypto, { type KeyObject } from 'node:crypto'
import { mlKemLevels } from '../catalog/kems.js'
import { type PlatformKem, platformKemEntries } from '../study/workloads/platform-kem.js'
import type { WorkloadFamily } from '../study/workloads/types.js'

interface RawKey {
  readonly key: Uint8Array
  readonly format: 'raw-public' | 'raw-seed'
  readonly asymmetricKeyType: string
}

/** What recent versions of node:crypto add. The types of Node 20 lack it. */
interface CryptoWithKems {
  generateKeyPairSync(type: string): {
    privateKey: KeyObject
    publicKey: { export(options: { format: 'raw-public' }): Uint8Array }
  }
  createPublicKey(key: RawKey): KeyObject
  createPrivateKey(key: RawKey): KeyObject
  encapsulate(key: KeyObject): { sharedKey: Uint8Array; ciphertext: Uint8Array }
  decapsulate(key: KeyObject, ciphertext: Uint8Array): Uint8Array
}

const hasKems = 'encapsulate' in nodeCrypto

export function nodeKem(name: string): PlatformKem<KeyObject> {
  const node = nodeCrypto as unknown as CryptoWithKems
  const asymmetricKeyType = name.toLowerCase()
  return {
    keygen() {
      if (!hasKems) throw new Error(`Node ${process.versions.node} has no key encapsulation.`)
      const { privateKey, publicKey } = node.generateKeyPairSync(asymmetricKeyType)
      return { secretKey: privateKey, publicKey: publicKey.export({ format: 'raw-public' }) }
    },
    importSeed: (key) => node.createPrivateKey({ key, format: 'raw-seed', asymmetricKeyType }),
    encapsulate(key) {
      const publicKey = node.createPublicKey({ key, format: 'raw-public', asymmetricKeyType })
      const { ciphertext, sharedKey } = node.encapsulate(publicKey)
      return { cipherText: ciphertext, sharedSecret: sharedKey }
    },
    decapsulate: (cipherText, secretKey) => node.decapsulate(secretKey, cipherText),
  }
}

/** The ML-KEM of node:crypto, which has no hybrids. */
export const nodeKemFamily: WorkloadFamily = {
  name: 'platform-kem',
  entries() {
    const platform = { id: 'node', title: 'node:crypto (native OpenSSL)', has: () => hasKems }
    return mlKemLevels.flatMap(({ name }) => platformKemEntries(name, platform, nodeKem(name)))
  },
}
