import { schnorr } from 'curvewatt/schnorr'
import * as ecc from 'curvewatt/tiny-secp256k1'

/** A Schnorr and an ECDSA signature of one hash, and the key that the second recovers to. */
export function signatures(secretKey, hash) {
  const { signature, recoveryId } = ecc.signRecoverable(hash, secretKey)
  const publicKey = ecc.recover(hash, signature, recoveryId, true)
  // These need the runtime's randomness.
  const entry = { signature: schnorr.sign(hash, secretKey), publicKey: publicKey.subarray(1) }
  const messages = [hash, hash, secretKey, hash, hash]
  const invalid = schnorr.findInvalid(messages.map((message) => ({ ...entry, message })))
  if (invalid.join() !== '2' || !ecc.verify(hash, publicKey, signature))
    throw new Error('A verdict is wrong')
  return [ecc.signSchnorr(hash, secretKey), signature, publicKey]
}
