import { codedError } from '../../errors.js'
import { checkSecrets, type Exchanges, prepareExchanges } from './exchange.js'
import { cycle } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'
import { wholeExchangeDescription } from './whole-exchange.js'

/** A key pair that the platform holds, and its way from a peer's key bytes to the secret's. */
export interface PlatformKey {
  readonly publicKey: Uint8Array
  readonly derive: (peerKey: Uint8Array) => Uint8Array | Promise<Uint8Array>
}

type MakeKey = () => PlatformKey | Promise<PlatformKey>

/** A key of the platform's, checked by an exchange with this package: each vouches for the other. */
async function checkedKey(id: string, curveName: string, makeKey: MakeKey) {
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
  return { publicKey, derive, ours }
}

interface Platform {
  /** The second part of its workloads' ids. */
  readonly id: string
  readonly title: string
  /** The calls that give one secret. */
  readonly deriving: string
}

/**
 * The platform's counterparts of `<curve>/derive` and `<curve>/exchange`. It sends its keys
 * uncompressed, the one form that WebCrypto exports, and so more bytes than we do on a SEC 1 curve.
 */
export function platformEntries(
  curveName: string,
  platform: Platform,
  makeKey: MakeKey,
): WorkloadEntry[] {
  async function loadDerive(id: string): Promise<Workload> {
    const { derive, ours } = await checkedKey(id, curveName, makeKey)
    const nextPeer = cycle(ours.peerKeys)
    return { run: () => derive(nextPeer()) }
  }
  async function exchange() {
    const [hers, his] = [await makeKey(), await makeKey()]
    return [await hers.derive(his.publicKey), await his.derive(hers.publicKey)]
  }
  async function loadExchange(id: string): Promise<Workload> {
    const { publicKey } = await checkedKey(id, curveName, makeKey)
    return { run: exchange, bytesSent: 2 * publicKey.length }
  }
  const entry = (operation: string, description: string, load: typeof loadDerive) => {
    const id = `${curveName}/${platform.id}/${operation}`
    return { id, description, rivalOf: `${curveName}/${operation}`, load: () => load(id) }
  }
  return [
    entry('derive', platform.deriving, loadDerive),
    entry(
      'exchange',
      `${wholeExchangeDescription} by ${platform.title}, with raw keys`,
      loadExchange,
    ),
  ]
}

/** WebKitGTK 2.50 fails about one X25519 key in 200, and a timed loop makes thousands. */
async function generatePair(algorithm: Algorithm, attempts = 5): Promise<CryptoKeyPair> {
  try {
    return (await crypto.subtle.generateKey(algorithm, false, ['deriveBits'])) as CryptoKeyPair
  } catch (error) {
    if (attempts === 1 || (error as Error).name !== 'OperationError') throw error
    return generatePair(algorithm, attempts - 1)
  }
}

async function webCryptoKey(curve: string, secretBytes: number): Promise<PlatformKey> {
  const subtle = globalThis.crypto?.subtle
  if (!subtle) throw new Error('WebCrypto needs a page on HTTPS or localhost.')
  const algorithm = curve === 'X25519' ? { name: curve } : { name: 'ECDH', namedCurve: curve }
  const pair = await generatePair(algorithm)
  return {
    publicKey: new Uint8Array(await subtle.exportKey('raw', pair.publicKey)),
    async derive(peerKey) {
      const peer = await subtle.importKey('raw', peerKey as BufferSource, algorithm, true, [])
      const parameters = { name: algorithm.name, public: peer }
      return new Uint8Array(await subtle.deriveBits(parameters, pair.privateKey, 8 * secretBytes))
    },
  }
}

const webCrypto: Platform = {
  id: 'webcrypto',
  title: 'WebCrypto',
  deriving: "WebCrypto's importKey and deriveBits, awaited",
}

const webCryptoSecretBytes = { 'P-256': 32, 'P-384': 48, 'P-521': 66, X25519: 32 }

/** The ECDH that browsers and Node have built in. */
export const webCryptoFamily: WorkloadFamily = {
  name: 'platform',
  entries: () =>
    Object.entries(webCryptoSecretBytes).flatMap(([curve, secretBytes]) =>
      platformEntries(curve, webCrypto, () => webCryptoKey(curve, secretBytes)),
    ),
}
