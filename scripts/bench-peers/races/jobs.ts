/** Whole jobs: a scan, tweaks, a prepared peer, many keys at once, and compressed peers. */
import { secp256k1 as noble } from '@noble/curves/secp256k1.js'
import type { Curve, Sec1Curve } from '../../../src/crypto/exchange/types.js'
import * as index from '../../../src/entries/index.js'
import { exportKey } from '../../../src/entries/keys.js'
import { secp256k1 as points } from '../../../src/entries/points.js'
import { inputsFor, inTurn } from '../inputs.js'
import { type Contestant, type Entrants, many, once, versionsOf } from '../race.js'
import { ourScan, peerScan, type Scanner } from '../scan.js'

const MANY = 256

const secretKeys = (curve: Curve) => curve.keygenMany(MANY).map(({ secretKey }) => secretKey)

function nobleScan(): Contestant {
  const { Point } = noble
  return peerScan('noble', {
    share: (scanKey, key) => noble.getSharedSecret(scanKey, key),
    tweaker(spendKey) {
      const spendPoint = Point.fromBytes(spendKey)
      return (tweak) => spendPoint.add(Point.BASE.multiply(Point.Fn.fromBytes(tweak))).toBytes()
    },
  })
}

function tweaks(who: string, { curve, points }: Scanner): Contestant {
  const scalars = secretKeys(curve)
  const { publicKey } = curve.keygen()
  return many(`secp256k1 addTweaks: ${who}`, MANY, () => points.addTweaks(publicKey, scalars))
}

function prepared(who: string, curve: Curve): Contestant[] {
  const { name } = curve
  const { peers } = inputsFor(curve, 16)
  const keys = secretKeys(curve)
  const peer = curve.prepare(inTurn(peers, 0))
  return [
    once(`${name} prepare: ${who}`, (i) => curve.prepare(inTurn(peers, i))),
    once(`${name} derive, prepared: ${who}`, (i) => peer.deriveSecret(inTurn(keys, i))),
    many(`${name} batch of ${MANY}, prepared: ${who}`, MANY, () => peer.deriveSecrets(keys)),
    many(`${name} keygenMany: ${who}`, MANY, () => curve.keygenMany(MANY)),
  ]
}

/** WebCrypto at its best: both keys are imported already. */
async function importedP256(): Promise<Contestant> {
  const { curve, secretKey, peers } = inputsFor(index.p256, 1)
  const kind = { name: 'ECDH', namedCurve: 'P-256' }
  const { subtle } = crypto
  const pkcs8 = exportKey({ curve, secretKey }, 'pkcs8')
  const own = await subtle.importKey('pkcs8', pkcs8, kind, false, ['deriveBits'])
  const peer = await subtle.importKey('raw', inTurn(peers, 0), kind, true, [])
  return once('P-256 derive, prepared: WebCrypto', () =>
    subtle.deriveBits({ ...kind, public: peer }, own, 256),
  )
}

function compressed(who: string, curve: Sec1Curve): Contestant {
  const { secretKey, peers } = inputsFor(curve, 64)
  const short = peers.map((peer) => curve.convertPublicKey(peer, 'compressed'))
  return once(`${curve.name} derive, compressed: ${who}`, (i) =>
    curve.deriveSecret(secretKey, inTurn(short, i)),
  )
}

const entrants: Entrants = async (setting) => {
  const { wants, earlier } = setting
  const contestants: Contestant[] = []
  for (const [who, version] of await versionsOf(setting, 'points', 'secp256k1', points)) {
    const { p256, secp256k1, x25519 } =
      who === 'earlier' ? ((await earlier('index')) as typeof index) : index
    const scanner = { curve: secp256k1, points: version }
    if (wants('jobs: scan')) contestants.push(ourScan(who, scanner))
    if (wants('jobs: tweaks')) contestants.push(tweaks(who, scanner))
    if (wants('jobs: prepared')) contestants.push(...prepared(who, p256), ...prepared(who, x25519))
    if (wants('jobs: compressed'))
      contestants.push(compressed(who, p256), compressed(who, secp256k1))
  }
  if (wants('jobs: scan')) contestants.push(nobleScan())
  if (wants('jobs: prepared')) contestants.push(await importedP256())
  return contestants
}

export default entrants
