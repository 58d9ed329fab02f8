/** `curvewatt/tiny-secp256k1` beside the package that it stands in for, which runs only in Node. */
import * as theirs from 'tiny-secp256k1'
import * as ours from '../../../src/entries/tiny-secp256k1.js'
import { inTurn } from '../inputs.js'
import { type Entrants, once } from '../race.js'
import { signedMessages } from '../signed-messages.js'

const entrants: Entrants = async ({ wants }) => {
  if (!wants('tiny-secp256k1')) return []
  const entries = signedMessages(64).map((entry) => ({
    ...entry,
    point: ours.pointFromScalar(entry.secretKey) as Uint8Array,
    ecdsa: ours.signRecoverable(entry.message, entry.secretKey),
  }))
  type Operation = (ecc: typeof theirs, entry: (typeof entries)[number]) => unknown
  const operations: Record<string, Operation> = {
    signSchnorr: (ecc, { message, secretKey, auxRand }) =>
      ecc.signSchnorr(message, secretKey, auxRand),
    verifySchnorr: (ecc, { message, publicKey, signature }) =>
      ecc.verifySchnorr(message, publicKey, signature),
    sign: (ecc, { message, secretKey }) => ecc.sign(message, secretKey),
    verify: (ecc, { message, point, ecdsa }) => ecc.verify(message, point, ecdsa.signature),
    recover: (ecc, { message, ecdsa }) => ecc.recover(message, ecdsa.signature, ecdsa.recoveryId),
    pointAddScalar: (ecc, { point, message }) => ecc.pointAddScalar(point, message),
  }
  return Object.entries(operations).flatMap(([name, operation]) =>
    Object.entries({ curvewatt: ours, 'tiny-secp256k1': theirs }).map(([who, ecc]) =>
      once(`ecc.${name}: ${who}`, (index) => operation(ecc, inTurn(entries, index))),
    ),
  )
}

export default entrants
