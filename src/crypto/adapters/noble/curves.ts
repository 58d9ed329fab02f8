/** Copies of the objects of @noble/curves whose key exchange and Schnorr signatures run on ours. */
import { isAllZero } from '../../../runtime/bytes.js'
import type { Curve, Sec1Curve } from '../../exchange/types.js'
import type { Schnorr } from '../../sign/schnorr.js'
import { optionalBytes, optionalFlag, taking, takingHex } from './arguments.js'
import { copyOf, decline, type Method, type Origin, served } from './serve.js'

/** Some NIST and Brainpool curves have points whose x is 0, which early versions refuse. */
function unlessZeroX(publicKey: Uint8Array, { lengths }: Sec1Curve): Uint8Array {
  const x = publicKey.subarray(1, lengths.publicKey)
  return isAllZero(x) ? decline("the public key's x is zero") : publicKey
}

export const exchangeMethods = (ours: Sec1Curve, origin: Origin): Record<string, Method> => ({
  keygen: taking(1, (seed) => ours.keygen(optionalBytes(seed))),
  getPublicKey: takingHex(origin, 2, (bytes, secretKey, isCompressed) =>
    ours.getPublicKey(bytes(secretKey), optionalFlag(isCompressed)),
  ),
  getSharedSecret: takingHex(origin, 3, (bytes, secretKey, publicKey, isCompressed) =>
    ours.getSharedSecret(
      bytes(secretKey),
      unlessZeroX(bytes(publicKey), ours),
      optionalFlag(isCompressed),
    ),
  ),
})

/** ECDSA on these curves passes through only so that the counts show it. */
export function sec1Curve(noble: object, ours: Sec1Curve, origin: Origin): object {
  const noKernel = () => decline('ECDSA has kernels on secp256k1 alone')
  const ecdsa = { sign: noKernel, verify: noKernel, recoverPublicKey: noKernel }
  return copyOf(noble, () =>
    served(origin.name, noble, { ...exchangeMethods(ours, origin), ...ecdsa }),
  )
}

/**
 * Early versions refuse a scalar or a u that is p or more, which RFC 7748 allows. The upper half of
 * such a number is all ones, bar its first and last byte. The branch shows only whether a key is
 * like that, as one in 2^112 is.
 */
function unlessNearModulus(key: Uint8Array): Uint8Array {
  let common = 0xff
  for (let i = (key.length >> 1) + 1; i < key.length - 1; i++) common &= key[i] as number
  return common === 0xff ? decline('a key is too short, or close to the modulus') : key
}

export function xdhCurve(noble: object, ours: Curve, origin: Origin): object {
  const getPublicKey = takingHex(origin, 1, (bytes, secretKey) =>
    ours.getPublicKey(unlessNearModulus(bytes(secretKey))),
  )
  const getSharedSecret = takingHex(origin, 2, (bytes, secretKey, publicKey) =>
    ours.deriveSecret(unlessNearModulus(bytes(secretKey)), unlessNearModulus(bytes(publicKey))),
  )
  const keygen = taking(1, (given) => {
    const seed = optionalBytes(given)
    // noble's secret key is the caller's own array, and no copy of it.
    return seed ? { secretKey: seed, publicKey: getPublicKey(seed) } : ours.keygen()
  })
  return copyOf(noble, () =>
    served(origin.name, noble, {
      keygen,
      getPublicKey,
      getSharedSecret,
      scalarMult: getSharedSecret,
      scalarMultBase: getPublicKey,
    }),
  )
}

export const schnorrScheme = (noble: object, ours: Schnorr, origin: Origin): object =>
  copyOf(noble, () =>
    served(origin.name, noble, {
      keygen: taking(1, (seed) => ours.keygen(optionalBytes(seed))),
      getPublicKey: takingHex(origin, 1, (bytes, secretKey) => ours.getPublicKey(bytes(secretKey))),
      sign: takingHex(origin, 3, (bytes, message, secretKey, auxRand) =>
        ours.sign(
          bytes(message),
          bytes(secretKey),
          auxRand === undefined ? auxRand : bytes(auxRand),
        ),
      ),
      verify: takingHex(origin, 3, (bytes, signature, message, publicKey) =>
        ours.verify(bytes(signature), bytes(message), bytes(publicKey)),
      ),
    }),
  )
