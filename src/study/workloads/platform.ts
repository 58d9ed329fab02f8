import { codedError } from '../../errors.js'
import { checkSecrets, type Exchanges, prepareExchanges } from './exchange.js'
import { cycle } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'

/** A key pair that the platform holds, and its way from a peer's key bytes to the secret's. */
export interface PlatformKey {
  readonly publicKey: Uint8Array
  readonly derive: (peerKey: Uint8Array) => Uint8Array | Promise<Uint8Array>
}

/**
 * The platform's counterpart of `<curve>/derive`: peer bytes in, secret bytes out. It is checked by
 * exchanging keys with this package, so each implementation vouches for the other.
 */
export function platformEntry(
  curveName: string,
  platform: { readonly id: string; readonly description: string; readonly inDefaultRun: boolean },
  makeKey: () => PlatformKey | Promise<PlatformKey>,
): WorkloadEntry {
  const id = `${curveName}/${platform.id}/derive`
  async function load(): Promise<Workload> {
    const { publicKey, derive } = await (async () => makeKey())().catch((cause: unknown) => {
      const message = `This platform cannot run ${id}: ${cause instanceof Error ? cause.message : cause}`
      throw codedError('workload-unavailable', message, Error, { cause })
    })
    const ours = await prepareExchanges(curveName)
    const crossed: Exchanges = {
      ...ours,
      secrets: [ours.curve.deriveSecret(ours.secretKey, publicKey)],
    }
    checkSecrets(id, crossed, [await derive(ours.publicKey)])
    const nextPeer = cycle(ours.peerKeys)
    return { run: () => derive(nextPeer()) }
  }
  return { ...platform, id, rivalOf: `${curveName}/derive`, load }
}

async function webCryptoKey(curve: string, secretBytes: number): Promise<PlatformKey> {
  const subtle = globalThis.crypto?.subtle
  if (!subtle) throw new Error('WebCrypto needs a page on HTTPS or localhost.')
  const algorithm = curve === 'X25519' ? { name: curve } : { name: 'ECDH', namedCurve: curve }
  const pair = (await subtle.generateKey(algorithm, false, ['deriveBits'])) as CryptoKeyPair
  return {
    publicKey: new Uint8Array(await subtle.exportKey('raw', pair.publicKey)),
    async derive(peerKey) {
      const peer = await subtle.importKey('raw', peerKey as BufferSource, algorithm, true, [])
      const parameters = { name: algorithm.name, public: peer }
      return new Uint8Array(await subtle.deriveBits(parameters, pair.privateKey, 8 * secretBytes))
    },
  }
}

const webCryptoSecretBytes = { 'P-256': 32, 'P-384': 48, 'P-521': 66, X25519: 32 }

/** The ECDH that browsers and Node have built in. */
export const webCryptoFamily: WorkloadFamily = {
  name: 'platform',
  entries: () =>
    Object.entries(webCryptoSecretBytes).map(([curve, secretBytes]) =>
      platformEntry(
        curve,
        {
          id: 'webcrypto',
          description: "WebCrypto's importKey and deriveBits, awaited",
          inDefaultRun: curve === 'P-256',
        },
        () => webCryptoKey(curve, secretBytes),
      ),
    ),
}
