import { curveNames } from '../../catalog/names.js'
import type { BinaryCurve, Curve, Sec1Curve } from '../../crypto/exchange/types.js'
import { codedError } from '../../errors.js'
import { loadCurve } from './load-curve.js'
import { checkResult, cycle, sameBytes } from './support.js'
import type { Workload, WorkloadEntry, WorkloadFamily } from './types.js'
import { wholeExchange, wholeExchangeDescription } from './whole-exchange.js'

const peerCount = 16
const batchSize = 64

const isSec1 = (curve: Curve): curve is Sec1Curve => 'convertPublicKey' in curve
const isBinary = (curve: Curve): curve is BinaryCurve => 'multiplyCollapsed' in curve

/** One side's key, its peers' public keys, and the secret that each peer derives. */
export interface Exchanges {
  readonly curve: Curve
  readonly secretKey: Uint8Array
  readonly publicKey: Uint8Array
  /** Uncompressed, where the curve has a choice. */
  readonly peerKeys: readonly Uint8Array[]
  readonly secrets: readonly Uint8Array[]
}

/** Fresh keys on a curve, with the peers' half of each exchange already done. */
export async function prepareExchanges(name: string, count = peerCount): Promise<Exchanges> {
  const curve = await loadCurve(name)
  const uncompressed = (key: Uint8Array) =>
    isSec1(curve) ? curve.convertPublicKey(key, 'uncompressed') : key
  const { secretKey, publicKey } = curve.keygen()
  const peers = Array.from({ length: count }, () => curve.keygen())
  return {
    curve,
    secretKey,
    publicKey: uncompressed(publicKey),
    peerKeys: peers.map((peer) => uncompressed(peer.publicKey)),
    secrets: peers.map((peer) => curve.deriveSecret(peer.secretKey, publicKey)),
  }
}

/** Throws unless `derived` holds the very secrets that the peers got. */
export function checkSecrets(
  id: string,
  { secrets }: Exchanges,
  derived: readonly (Uint8Array | null)[],
): void {
  const agree = secrets.every((secret, i) => sameBytes(derived[i], secret))
  checkResult(agree, `The two sides of ${id} derived different secrets`)
}

/** The lengths of a real public key in each of its encodings. */
function wireBytes({ curve, publicKey }: Exchanges): Record<string, number> {
  if (!isSec1(curve)) return { raw: publicKey.length }
  const shortest = isBinary(curve) ? 'collapsed' : 'compact'
  const forms = ['uncompressed', 'compressed', shortest] as const
  const sec1: Sec1Curve = curve
  return Object.fromEntries(
    forms.map((form) => [form, sec1.convertPublicKey(publicKey, form).length]),
  )
}

/** A workload that derives one secret a call, from each of `peerKeys` in turn. */
function deriving(
  id: string,
  exchanges: Exchanges,
  peerKeys: readonly Uint8Array[],
  derive: (peerKey: Uint8Array) => Uint8Array,
): Workload {
  const nextPeer = cycle(peerKeys)
  const run = () => derive(nextPeer())
  checkSecrets(id, exchanges, peerKeys.map(run))
  return { run, wireBytes: wireBytes(exchanges), backend: exchanges.curve.backend() }
}

async function loadDerive(name: string, id: string): Promise<Workload> {
  const exchanges = await prepareExchanges(name)
  const { curve, secretKey, peerKeys } = exchanges
  return deriving(id, exchanges, peerKeys, (peerKey) => curve.deriveSecret(secretKey, peerKey))
}

async function loadCollapsed(name: string, id: string): Promise<Workload> {
  const exchanges = await prepareExchanges(name)
  const { curve, secretKey } = exchanges
  if (!isBinary(curve)) {
    throw codedError('workload-unavailable', `${name} has no collapsed keys.`)
  }
  const peerKeys = exchanges.peerKeys.map((key) => curve.convertPublicKey(key, 'collapsed'))
  return deriving(id, exchanges, peerKeys, (peerKey) =>
    curve.deriveSecret(secretKey, peerKey, { form: 'collapsed' }),
  )
}

async function loadBatch(name: string, id: string): Promise<Workload> {
  const exchanges = await prepareExchanges(name, batchSize)
  const { curve, secretKey, peerKeys } = exchanges
  const run = () => curve.deriveSecrets(secretKey, peerKeys)
  checkSecrets(id, exchanges, run())
  return { run, operations: batchSize, backend: curve.backend() }
}

async function loadKeygen(name: string, id: string): Promise<Workload> {
  // Keys that agree on a secret are right: the check of `derive` is the check of `keygen` too.
  const exchanges = await prepareExchanges(name)
  const { curve, secretKey, peerKeys } = exchanges
  checkSecrets(id, exchanges, curve.deriveSecrets(secretKey, peerKeys))
  return { run: () => curve.keygen(), backend: curve.backend() }
}

/** Fresh keys on both sides and both secrets. `keygen` gives the shortest standard encoding. */
async function loadWhole(name: string, id: string): Promise<Workload> {
  const curve: Curve = await loadCurve(name)
  return { ...wholeExchange(id, curve, curve), backend: curve.backend() }
}

/** The constant-time calls that applications make. */
export const exchangeFamily: WorkloadFamily = {
  name: 'exchange',
  entries: () =>
    curveNames.flatMap(({ name, kind }) => {
      const entry = (
        operation: string,
        description: string,
        load: (name: string, id: string) => Promise<Workload>,
      ): WorkloadEntry => {
        const id = `${name}/${operation}`
        return { id, description, load: () => load(name, id) }
      }
      return [
        entry('derive', "deriveSecret from a peer's key bytes", loadDerive),
        entry('keygen', 'A new key pair', loadKeygen),
        entry('derive-batch', `One secret of ${batchSize} by deriveSecrets`, loadBatch),
        entry('exchange', wholeExchangeDescription, loadWhole),
        ...(kind === 'binary'
          ? [entry('derive-collapsed', 'deriveSecret from a collapsed key', loadCollapsed)]
          : []),
      ]
    }),
}
