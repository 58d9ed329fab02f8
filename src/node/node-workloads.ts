import {
  createECDH,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  getCurves,
} from 'node:crypto'
import { curveNames } from '../catalog/names.js'
import { outsideDefaultRun } from '../study/workloads/exchange.js'
import { type PlatformKey, platformEntry } from '../study/workloads/platform.js'
import { knownWorkloads } from '../study/workloads/registry.js'
import type { ListedWorkload, WorkloadFamily } from '../study/workloads/types.js'
import { nodeKemFamily } from './node-kem-workloads.js'

function ecdhKey(name: string, aliases: readonly string[]): PlatformKey {
  const opensslName = [name, ...aliases].find((alias) => getCurves().includes(alias))
  if (!opensslName) throw new Error("Node's OpenSSL lacks the curve.")
  const ecdh = createECDH(opensslName)
  return { publicKey: ecdh.generateKeys(), derive: (peerKey) => ecdh.computeSecret(peerKey) }
}

/** JWK is the quickest way that Node has from raw bytes to a key. It names curves as we do. */
function montgomeryKey(name: string): PlatformKey {
  const { publicKey, privateKey } = generateKeyPairSync(name.toLowerCase() as 'x25519')
  return {
    publicKey: Buffer.from(publicKey.export({ format: 'jwk' }).x as string, 'base64url'),
    derive(peerKey) {
      const key = { kty: 'OKP', crv: name, x: Buffer.from(peerKey).toString('base64url') }
      return diffieHellman({ privateKey, publicKey: createPublicKey({ key, format: 'jwk' }) })
    },
  }
}

const nodeCryptoFamily: WorkloadFamily = {
  name: 'platform',
  entries: () =>
    curveNames.map(({ name, kind, aliases }) =>
      platformEntry(
        name,
        {
          id: 'node',
          description: "node:crypto's ECDH (native OpenSSL)",
          inDefaultRun: !outsideDefaultRun.includes(name),
        },
        () => (kind === 'montgomery' ? montgomeryKey(name) : ecdhKey(name, aliases)),
      ),
    ),
}

/** Every workload for Node, with those that only later versions of it can run. */
export function listNodeWorkloads(): ListedWorkload[] {
  return knownWorkloads([nodeCryptoFamily, nodeKemFamily])
}
