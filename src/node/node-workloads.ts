import {
  createECDH,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  getCurves,
  type KeyObject,
} from 'node:crypto'
import { curveNames } from '../catalog/names.js'
import { type PlatformKey, platformEntries } from '../study/workloads/platform.js'
import { knownWorkloads } from '../study/workloads/registry.js'
import type { ListedWorkload, WorkloadFamily } from '../study/workloads/types.js'
import { nodeKemFamily } from './node-kem-workloads.js'

function ecdhKeys(name: string, aliases: readonly string[]): () => PlatformKey {
  let opensslName: string | undefined
  return () => {
    opensslName ??= [name, ...aliases].find((alias) => getCurves().includes(alias))
    if (!opensslName) throw new Error("Node's OpenSSL lacks the curve.")
    const ecdh = createECDH(opensslName)
    return { publicKey: ecdh.generateKeys(), derive: (peerKey) => ecdh.computeSecret(peerKey) }
  }
}

/** Node's types lack this form of the call, which gives the public half as a JWK at once. */
const generateWithJwk = generateKeyPairSync as unknown as (
  type: string,
  options: { publicKeyEncoding: { format: 'jwk' } },
) => { publicKey: { x: string }; privateKey: KeyObject }

/** JWK is the quickest way that Node has between raw bytes and a key. It names curves as we do. */
function montgomeryKey(name: string): PlatformKey {
  const { publicKey, privateKey } = generateWithJwk(name.toLowerCase(), {
    publicKeyEncoding: { format: 'jwk' },
  })
  return {
    publicKey: Buffer.from(publicKey.x, 'base64url'),
    derive(peerKey) {
      const key = { kty: 'OKP', crv: name, x: Buffer.from(peerKey).toString('base64url') }
      return diffieHellman({ privateKey, publicKey: createPublicKey({ key, format: 'jwk' }) })
    },
  }
}

const nodeCrypto = {
  id: 'node',
  title: 'node:crypto',
  deriving: "node:crypto's ECDH (native OpenSSL)",
}

const nodeCryptoFamily: WorkloadFamily = {
  name: 'platform',
  entries: () =>
    curveNames.flatMap(({ name, kind, aliases }) =>
      platformEntries(
        name,
        nodeCrypto,
        kind === 'montgomery' ? () => montgomeryKey(name) : ecdhKeys(name, aliases),
      ),
    ),
}

/** Every workload for Node, with those that only later versions of it can run. */
export function listNodeWorkloads(): ListedWorkload[] {
  return knownWorkloads([nodeCryptoFamily, nodeKemFamily])
}
