/** libsecp256k1 as machine code: secrets, a scan and signatures. */
import { secp256k1 } from '../../../src/entries/secp256k1.js'
import { deriving, inputsFor } from '../inputs.js'
import { filled, loadAddon } from '../native/addons.js'
import type { Entrants } from '../race.js'
import { peerScan } from '../scan.js'
import { type Signer, signingBothWays } from '../signing.js'

const WHO = 'libsecp256k1'

const entrants: Entrants = async ({ wants }) => {
  const addon = loadAddon<keyof Signer | 'derive' | 'addTweak'>(WHO)
  if (!addon) return []
  const [point, signature, id] = [new Uint8Array(33), new Uint8Array(64), new Uint8Array(1)]
  const share = (secretKey: Uint8Array, peer: Uint8Array) =>
    filled(point, addon.derive(point, secretKey, peer))
  const tweaker = (key: Uint8Array) => (tweak: Uint8Array) =>
    filled(point, addon.addTweak(point, key, tweak))
  const signer: Signer = {
    signSchnorr: (message, secretKey, auxRand) =>
      filled(signature, addon.signSchnorr(signature, message, secretKey, auxRand as Uint8Array)),
    verifySchnorr: addon.verifySchnorr,
    sign: (message, secretKey) => filled(signature, addon.sign(signature, message, secretKey)),
    verify: (message, key, signed) => addon.verify(message, key, signed),
    recover: (message, signed, recoveryId) =>
      filled(point, addon.recover(point, message, signed, id.fill(recoveryId))),
  }
  const inputs = inputsFor(secp256k1, 64)
  const derive = (peer: Uint8Array) => share(inputs.secretKey, peer)
  return [
    ...(wants('secp256k1') ? await deriving(inputs, { [WHO]: derive }) : []),
    ...(wants('jobs: scan') ? [peerScan(WHO, { share, tweaker })] : []),
    ...signingBothWays(WHO, signer, wants),
  ]
}

export default entrants
