/** Us and the peers that run everywhere. Each takes fresh peer bytes and gives secret bytes. */
import { x25519 } from '@noble/curves/ed25519.js'
import { p256, p384, p521 } from '@noble/curves/nist.js'
import { secp256k1 } from '@noble/curves/secp256k1.js'
import sodium from 'libsodium-wrappers'
import type { BinaryCurve, Curve, Sec1Curve } from '../../src/crypto/exchange/types.js'
import { p503, p751 } from '../../src/entries/insecure-sidh.js'
import { exportKey, importKey } from '../../src/entries/keys.js'
import { allCurves } from '../../src/generated/all-curves.js'
import type { Bytes } from '../../src/runtime/bytes.js'
import type { Contestant } from './race.js'

/** One secret key and many peers, uncompressed. */
export interface Inputs {
  readonly curve: Curve
  readonly secretKey: Bytes
  readonly peers: Bytes[]
}

type Derive = (peer: Bytes) => Uint8Array | Promise<Uint8Array>

/** Peers that only one runtime has. */
export type ExtraPeers = (inputs: Inputs) => Record<string, Derive>

const BATCH = 1000

interface NobleCurve {
  keygen(): unknown
  getPublicKey(secretKey: Uint8Array): Uint8Array
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array
}

const noble: Record<string, NobleCurve> = {
  'P-256': p256,
  'P-384': p384,
  'P-521': p521,
  secp256k1,
  X25519: x25519,
}

export function inputsFor(curve: Curve, count = BATCH): Inputs {
  const publicKey = () => (curve as Sec1Curve).getPublicKey(curve.utils.randomSecretKey(), false)
  return {
    curve,
    secretKey: curve.keygen().secretKey,
    peers: Array.from({ length: count }, publicKey),
  }
}

const once = (id: string, work: (index: number) => unknown): Contestant => ({
  id,
  run(index) {
    const result = work(index)
    return result instanceof Promise ? result.then(() => 1) : 1
  },
})

async function webCrypto({ curve, secretKey }: Inputs) {
  if (!['P-256', 'P-384', 'P-521', 'X25519'].includes(curve.name)) return undefined
  const { subtle } = crypto
  const kind =
    curve.name === 'X25519' ? { name: 'X25519' } : { name: 'ECDH', namedCurve: curve.name }
  const pkcs8 = exportKey(importKey(curve, secretKey, { type: 'secret' }), 'pkcs8')
  const own = await subtle.importKey('pkcs8', pkcs8, kind, false, ['deriveBits'])
  return {
    async derive(peer: Bytes) {
      const other = await subtle.importKey('raw', peer, kind, true, [])
      const bits = 8 * secretKey.length
      return new Uint8Array(await subtle.deriveBits({ name: kind.name, public: other }, own, bits))
    },
    keygen: () => subtle.generateKey(kind, true, ['deriveBits']),
  }
}

async function curveContestants(curve: Curve, extraPeers: ExtraPeers): Promise<Contestant[]> {
  const inputs = inputsFor(curve)
  const { secretKey, peers } = inputs
  const { name } = curve
  const theirs = noble[name]
  const native = await webCrypto(inputs)

  const derivers: Record<string, Derive> = {
    curvewatt: (peer) => curve.deriveSecret(secretKey, peer),
    ...(native && { WebCrypto: native.derive }),
    ...(theirs && { noble: (peer) => theirs.getSharedSecret(secretKey, peer) }),
    ...(name === 'X25519' && { libsodium: (peer) => sodium.crypto_scalarmult(secretKey, peer) }),
    ...extraPeers(inputs),
  }
  const peerAt = (index: number, list = peers) => list[index % list.length] as Bytes
  const expected = String(curve.deriveSecret(secretKey, peerAt(0)))
  const contestants: Contestant[] = []
  for (const [who, derive] of Object.entries(derivers)) {
    const answer = Uint8Array.from(await derive(peerAt(0))).slice(-secretKey.length)
    if (String(answer) !== expected) throw new Error(`${who} disagrees on ${name}`)
    contestants.push(once(`${name} derive: ${who}`, (index) => derive(peerAt(index))))
  }

  contestants.push({
    id: `${name} batch: curvewatt`,
    run: () => curve.deriveSecrets(secretKey, peers).length,
  })
  if ('multiplyCollapsed' in curve) {
    const binary = curve as BinaryCurve
    const collapsed = peers.map((peer) => binary.convertPublicKey(peer, 'collapsed'))
    const derive = (i: number) =>
      binary.deriveSecret(secretKey, peerAt(i, collapsed), { form: 'collapsed' })
    contestants.push(once(`${name} collapsed: curvewatt`, derive))
  }
  if (theirs) {
    contestants.push(
      once(`${name} getPublicKey: curvewatt`, () => curve.getPublicKey(secretKey)),
      once(`${name} getPublicKey: noble`, () => theirs.getPublicKey(secretKey)),
      once(`${name} keygen: curvewatt`, () => curve.keygen()),
    )
  }
  if (native) contestants.push(once(`${name} keygen: WebCrypto`, native.keygen))
  return contestants
}

function sidhContestant(name: string, { alice, bob }: typeof p503): Contestant {
  const [a, b] = [alice.keygen().secretKey, bob.keygen().secretKey]
  return once(`${name} four steps: curvewatt`, () => {
    const [fromAlice, fromBob] = [alice.getPublicKey(a), bob.getPublicKey(b)]
    return [alice.deriveSecret(a, fromBob), bob.deriveSecret(b, fromAlice)]
  })
}

/** The contestants of the curves whose names match. */
export async function contestantsFor(only: RegExp, extraPeers: ExtraPeers = () => ({})) {
  await sodium.ready
  const contestants: Contestant[] = []
  for (const curve of allCurves) {
    if (only.test(curve.name)) contestants.push(...(await curveContestants(curve, extraPeers)))
  }
  for (const [name, parameters] of Object.entries({ p503, p751 })) {
    if (only.test(name)) contestants.push(sidhContestant(name, parameters))
  }
  return contestants
}
