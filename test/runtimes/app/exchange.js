import { isSupported, p256, p384, p521, secp256k1, x25519 } from 'curvewatt'
import { b163 } from 'curvewatt/b163'
import { b233 } from 'curvewatt/b233'
import { b283 } from 'curvewatt/b283'
import { brainpoolP256r1 } from 'curvewatt/brainpoolP256r1'
import { brainpoolP384r1 } from 'curvewatt/brainpoolP384r1'
import { brainpoolP512r1 } from 'curvewatt/brainpoolP512r1'
import { ml_kem768_p256, ml_kem768_x25519, ml_kem1024_p384 } from 'curvewatt/hybrid'
import { k163 } from 'curvewatt/k163'
import { k233 } from 'curvewatt/k233'
import { k283 } from 'curvewatt/k283'
import { exportKey, importKey } from 'curvewatt/keys'
import { ml_kem512, ml_kem768, ml_kem1024 } from 'curvewatt/ml-kem'
import { p192 } from 'curvewatt/p192'
import { x448 } from 'curvewatt/x448'
import { pairs, sent, toSign } from './pairs.js'
import { signatures } from './signatures.js'

const curves = [
  ...[p256, p384, p521, secp256k1, p192, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1],
  ...[x25519, x448, b163, k163, b233, k233, b283, k283],
]
const kems = [ml_kem512, ml_kem768, ml_kem1024, ml_kem768_x25519, ml_kem768_p256, ml_kem1024_p384]

export const hex = (bytes) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

function secretOf({ own, peer }) {
  const { curve, secretKey } = importKey(curves, own)
  // A new key needs the runtime's randomness, and must agree with ours both ways.
  const fresh = curve.keygen()
  const back = importKey(curve, exportKey({ curve, secretKey }, 'spki')).publicKey
  const [secret, there] = curve.deriveSecrets(secretKey, [
    importKey(curve, peer).publicKey,
    fresh.publicKey,
  ])
  if (hex(there) !== hex(curve.deriveSecret(fresh.secretKey, back)))
    throw new Error('The sides differ')
  return hex(secret)
}

function decapsulated(kem, index) {
  const { seed, cipherText } = sent[index]
  const { secretKey, publicKey } = kem.keygen(Uint8Array.from(seed))
  // A new ciphertext needs the runtime's randomness.
  const fresh = kem.encapsulate(publicKey)
  if (hex(kem.decapsulate(fresh.cipherText, secretKey)) !== hex(fresh.sharedSecret))
    throw new Error('The sides differ')
  return hex(kem.decapsulate(Uint8Array.from(cipherText), secretKey))
}

/** An exchange on each curve and each KEM, and signatures, or the error that stopped the first. */
export function exchange() {
  const supported = isSupported()
  try {
    return {
      supported,
      secrets: [...pairs.map(secretOf), ...kems.map(decapsulated)],
      signatures: signatures(...toSign.map((bytes) => Uint8Array.from(bytes))).map(hex),
    }
  } catch ({ code, message }) {
    return { supported, code, message }
  }
}
