/** Whole jobs: a scan, tweaks, a prepared peer, many keys at once, and compressed peers. */
import { secp256k1 as noble } from '@noble/curves/secp256k1.js'
import type { Curve, Sec1Curve } from '../../../src/crypto/exchange/types.js'
import { p256, secp256k1, x25519 } from '../../../src/entries/index.js'
import { exportKey } from '../../../src/entries/keys.js'
import { secp256k1 as points } from '../../../src/entries/points.js'
import { inputsFor, inTurn } from '../inputs.js'
import { type Contestant, type Entrants, once } from '../race.js'
import { ourScan, peerScan } from '../scan.js'

const MANY = 256

const secretKeys = (curve: Curve, count: number) =>
  curve.keygenMany(count).map(({ secretKey }) => secretKey)

function scans(): Contestant[] {
  const { Point } = noble
  const peer = peerScan('noble', {
    share: (scanKey, key) => noble.getSharedSecret(scanKey, key),
    tweaker(spendKey) {
      const spendPoint = Point.fromBytes(spendKey)
      return (tweak) => spendPoint.add(Point.BASE.multiply(Point.Fn.fromBytes(tweak))).toBytes()
    },
  })
  return [ourScan(), peer]
}

function tweaks(): Contestant[] {
  const scalars = secretKeys(secp256k1, 2000)
  const { publicKey } = secp256k1.keygen()
  return [
    {
      id: 'secp256k1 addTweaks: curvewatt',
      run: () => points.addTweaks(publicKey, scalars).length,
    },
    once('secp256k1 addTweaks: getPublicKey', (i) => secp256k1.getPublicKey(inTurn(scalars, i))),
  ]
}

function prepared(curve: Curve): Contestant[] {
  const { name } = curve
  const { peers } = inputsFor(curve)
  const keys = secretKeys(curve, MANY)
  const peer = inTurn(peers, 0)
  const one = curve.prepare(peer)
  const thousand = peers.map((each) => curve.prepare(each))
  const single = `${name} prepared: curvewatt`
  const plain = `${name} prepared: deriveSecret`
  const derive = (i: number) => curve.deriveSecret(inTurn(keys, i), peer)
  return [
    once(single, (i) => one.deriveSecret(inTurn(keys, i))),
    once(plain, derive),
    once(`${name} prepared: 1,000 in turn`, (i) =>
      inTurn(thousand, i).deriveSecret(inTurn(keys, i)),
    ),
    once(`${name} prepared: prepare itself`, (i) => curve.prepare(inTurn(peers, i)), plain),
    { id: `${name} prepared × ${MANY}: curvewatt`, run: () => one.deriveSecrets(keys).length },
    once(`${name} prepared × ${MANY}: deriveSecret`, derive),
    { id: `${name} keygenMany: curvewatt`, run: () => curve.keygenMany(MANY).length },
    once(`${name} keygenMany: keygen`, () => curve.keygen()),
  ]
}

/** WebCrypto at its best: both keys are imported already. */
async function importedP256(): Promise<Contestant> {
  const { secretKey, peers } = inputsFor(p256, 1)
  const kind = { name: 'ECDH', namedCurve: 'P-256' }
  const { subtle } = crypto
  const pkcs8 = exportKey({ curve: p256, secretKey }, 'pkcs8')
  const own = await subtle.importKey('pkcs8', pkcs8, kind, false, ['deriveBits'])
  const peer = await subtle.importKey('raw', inTurn(peers, 0), kind, true, [])
  return once('P-256 prepared: WebCrypto', () =>
    subtle.deriveBits({ ...kind, public: peer }, own, 256),
  )
}

function compressed(curve: Sec1Curve): Contestant[] {
  const { name } = curve
  const { secretKey, peers } = inputsFor(curve, 512)
  const short = peers.map((peer) => curve.convertPublicKey(peer, 'compressed'))
  return Object.entries({ curvewatt: peers, compressed: short }).flatMap(([who, keys]) => [
    once(`${name} peer: ${who}`, (i) => curve.deriveSecret(secretKey, inTurn(keys, i))),
    { id: `${name} peers: ${who}`, run: () => curve.deriveSecrets(secretKey, keys).length },
  ])
}

const entrants: Entrants = async ({ wants }) => [
  ...(wants('jobs: scan') ? scans() : []),
  ...(wants('jobs: tweaks') ? tweaks() : []),
  ...(wants('jobs: prepared')
    ? [...prepared(p256), await importedP256(), ...prepared(x25519)]
    : []),
  ...(wants('jobs: compressed') ? [p256, secp256k1].flatMap(compressed) : []),
]

export default entrants
