import { schnorr } from 'curvewatt/schnorr'
import * as ecc from 'curvewatt/tiny-secp256k1'

/** A Schnorr and an ECDSA signature of one hash, and the key that the second recovers to. */
export function signatures(secretKey, hash) {
  const { signature, recoveryId } = ecc.signRecoverable(hash, secretKey)
  const publicKey = ecc.recover(hash, signature, recoveryId, true)
  // These need the runtime's randomness.
  const entry = { signature: schnorr.sign(hash, secretKey), publicKey: publicKey.subarray(1) }
  const messages = [hash, hash, secretKey, hash, hash]
  const verdicts = schnorr.verifyMany(messages.map((message) => ({ ...entry, message })))
  if (verdicts.join() !== 'true,true,false,true,true' || !ecc.verify(hash, publicKey, signature))
    throw new Error('A verdict is wrong')
  return [ecc.signSchnorr(hash, secretKey), signature, publicKey]
}
