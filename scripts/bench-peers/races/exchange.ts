/** The exchange on every curve: ours, an earlier commit's, and the peers that run everywhere. */

import { x448 } from '@noble/curves/ed448.js'
import { x25519 } from '@noble/curves/ed25519.js'
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js'
import { p256, p384, p521 } from '@noble/curves/nist.js'
import { secp256k1 } from '@noble/curves/secp256k1.js'
import sodium from 'libsodium-wrappers'
import { findCurveName } from '../../../src/catalog/names.js'
import { BATCH_CAPACITY } from '../../../src/crypto/common/layout.js'
import type { BinaryCurve, Curve } from '../../../src/crypto/exchange/types.js'
import { exportKey, importKey } from '../../../src/entries/keys.js'
import { allCurves } from '../../../src/generated/all-curves.js'
import type { Bytes } from '../../../src/runtime/bytes.js'
import { deriving, type Inputs, inputsFor, inTurn } from '../inputs.js'
import { type Contestant, type Entrants, many, once, versionsOf } from '../race.js'

interface NobleCurve {
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array
}

const noble: Record<string, NobleCurve> = {
  'P-256': p256,
  'P-384': p384,
  'P-521': p521,
  secp256k1,
  X25519: x25519,
  X448: x448,
  brainpoolP256r1,
  brainpoolP384r1,
  brainpoolP512r1,
}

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

/** The calls of one version of this package. */
async function ownContestants(inputs: Inputs, curve: Curve, who: string): Promise<Contestant[]> {
  const { secretKey, peers } = inputs
  const { name } = curve
  const contestants = [
    ...(await deriving(inputs, { [who]: (peer) => curve.deriveSecret(secretKey, peer) })),
    many(`${name} batch of ${peers.length}: ${who}`, peers.length, () =>
      curve.deriveSecrets(secretKey, peers),
    ),
    once(`${name} keygen: ${who}`, () => curve.keygen()),
  ]
  if ('multiplyCollapsed' in curve) {
    const binary = curve as BinaryCurve
    const collapsed = peers.map((peer) => binary.convertPublicKey(peer, 'collapsed'))
    const derive = (i: number) =>
      binary.deriveSecret(secretKey, inTurn(collapsed, i), { form: 'collapsed' })
    contestants.push(once(`${name} collapsed: ${who}`, derive))
  }
  return contestants
}

async function peerContestants(inputs: Inputs): Promise<Contestant[]> {
  const { secretKey } = inputs
  const { name } = inputs.curve
  const theirs = noble[name]
  const native = await webCrypto(inputs)
  const contestants = await deriving(inputs, {
    ...(native && { WebCrypto: native.derive }),
    ...(theirs && { noble: (peer) => theirs.getSharedSecret(secretKey, peer) }),
    ...(name === 'X25519' && { libsodium: (peer) => sodium.crypto_scalarmult(secretKey, peer) }),
  })
  if (native) contestants.push(once(`${name} keygen: WebCrypto`, native.keygen))
  return contestants
}

/** A full batch of the other curves would take most of a round. */
const batchSize = ({ name }: Curve) =>
  ['P-256', 'secp256k1', 'X25519'].includes(name) ? BATCH_CAPACITY : 64

const entrants: Entrants = async (setting) => {
  await sodium.ready
  const contestants: Contestant[] = []
  for (const curve of allCurves.filter(({ name }) => setting.wants(name))) {
    const inputs = inputsFor(curve, batchSize(curve))
    const id = findCurveName(curve.name)?.id ?? ''
    for (const [who, version] of await versionsOf(setting, id, id, curve)) {
      contestants.push(...(await ownContestants(inputs, version, who)))
    }
    contestants.push(...(await peerContestants(inputs)))
  }
  return contestants
}

export default entrants
