import { isCodedError, p256, x25519 } from 'curvewatt'
import { ml_kem768_x25519 } from 'curvewatt/hybrid'
import { k163 } from 'curvewatt/k163'
import { exportKey, importKey } from 'curvewatt/keys'
import { type Kem, ml_kem768 } from 'curvewatt/ml-kem'
import { createPool } from 'curvewatt/pool'

const ECDH = { name: 'ECDH', namedCurve: 'P-256' }

/** WebCrypto's types refuse bytes that might lie in shared memory. */
export async function useWebCrypto(jwk: JsonWebKey) {
  const { curve, secretKey, publicKey } = importKey(p256, jwk, { type: 'secret' })
  await crypto.subtle.importKey('raw', curve.deriveSecret(secretKey, publicKey), 'HKDF', false, [])
  await crypto.subtle.importKey('raw', curve.getPublicKey(secretKey, false), ECDH, true, [])
  await crypto.subtle.importKey('spki', exportKey({ curve, publicKey }, 'spki'), ECDH, true, [])
  await crypto.subtle.importKey(
    'jwk',
    exportKey({ curve, secretKey }, 'jwk-secret'),
    ECDH,
    true,
    [],
  )
  return createPool().deriveSecrets(curve, secretKey, [publicKey])
}

export function useSeveralCurves(pem: string): string {
  const key = importKey([p256, x25519, k163], pem)
  // @ts-expect-error The key may be a public one.
  key.curve.deriveSecret(key.secretKey, key.publicKey)
  return exportKey(key, 'spki-pem')
}

export const codeOf = (error: unknown) => (isCodedError(error) ? error.code : undefined)

export function useKems(fromWebCrypto: ArrayBuffer, kem: Kem = ml_kem768_x25519) {
  const { sharedSecret } = ml_kem768.prepare(fromWebCrypto).encapsulate()
  const other = kem.decapsulate(fromWebCrypto, kem.keygen().secretKey)
  return [sharedSecret, other].map((key) => crypto.subtle.importKey('raw', key, 'HKDF', false, []))
}
