/**
 * A copy of noble's `secp256k1`, with its key exchange and its ECDSA on the kernels. noble still
 * hashes messages, and reads and writes the formats of signatures.
 */
import { withRandomness } from '../../../runtime/random.js'
import { STATUS_OK } from '../../../runtime/status.js'
import { frame } from '../../common/point-format.js'
import type { Sec1Curve } from '../../exchange/types.js'
import { DIGEST_BYTES, statusOf } from '../../sign/layout.js'
import { ecdsaSign, type RecoverableSignature } from '../../sign/sign-abi.js'
import { signer } from '../../sign/signer.js'
import { verifier } from '../../sign/verifier.js'
import { ecdsaVerify } from '../../sign/verify-abi.js'
import { optionalFlag, plainOptions, type ReadBytes, takingHex } from './arguments.js'
import { exchangeMethods } from './curves.js'
import { copyOf, decline, type Method, type Origin, served } from './serve.js'
import {
  compactBytes,
  type NobleEcdsa,
  type NobleSignature,
  recoverKey,
  SCALAR_BYTES,
  signatureClass,
  wholeHash,
} from './signature.js'

const KEY_FORMAT = { name: 'secp256k1', fieldBytes: SCALAR_BYTES, bareForm: 'compact' } as const
const DER_SEQUENCE = 0x30

const numberOf = (bytes: Uint8Array): bigint =>
  BigInt(bytes.reduce((digits, byte) => digits + byte.toString(16).padStart(2, '0'), '0x'))

/** `entropy` is true for fresh random bytes. */
function signHash(
  hash: Uint8Array,
  secretKey: Uint8Array,
  entropy: Uint8Array | true | undefined,
): RecoverableSignature {
  if (secretKey.length !== SCALAR_BYTES) decline('the secret key is invalid')
  const signWith = (extra?: Uint8Array) => ecdsaSign(signer(), hash, secretKey, extra)
  const outcome = entropy
    ? withRandomness(entropy === true ? undefined : entropy, 'extraEntropy', DIGEST_BYTES, signWith)
    : signWith()
  return typeof outcome === 'number' ? decline('the secret key is invalid') : outcome
}

/**
 * noble 1 tries DER and then the compact form, and only its later versions heed `format`. All agree
 * where the bytes can be only one of the two, and `format` is absent or names that one.
 */
function readAsNoble1(
  { Signature }: NobleEcdsa,
  bytes: ReadBytes,
  given: unknown,
  format: unknown,
): NobleSignature {
  const { r, s } = Object(given)
  if (typeof given === 'object' && typeof r === 'bigint' && !ArrayBuffer.isView(given)) {
    if (format === undefined && typeof s === 'bigint') return new Signature(r, s)
  }
  const encoded = bytes(given)
  const mayBeDer = encoded[0] === DER_SEQUENCE && encoded[1] === encoded.length - 2
  const form = mayBeDer || encoded.length !== 2 * SCALAR_BYTES ? 'der' : 'compact'
  if (format !== undefined && format !== form) decline('the signature may be in another format')
  return form === 'der' ? Signature.fromDER(encoded) : Signature.fromCompact(encoded)
}

/** Only the later versions of noble 2 check the recovery id of a signature that they verify. */
function readAsNoble2(
  { Signature }: NobleEcdsa,
  bytes: ReadBytes,
  given: unknown,
  format: unknown = 'compact',
): NobleSignature {
  if (format !== 'compact' && format !== 'der') decline("the format is not 'compact' or 'der'")
  return Signature.fromBytes(bytes(given), format)
}

function ecdsaMethods(noble: NobleEcdsa, origin: Origin): Record<string, Method> {
  const isNoble1 = origin.major === 1
  const hashOf = (message: Uint8Array, prehash: unknown): Uint8Array =>
    (optionalFlag(prehash) ?? !isNoble1)
      ? (isNoble1 ? noble.CURVE : noble).hash(message)
      : wholeHash(message)

  function entropyOf(bytes: ReadBytes, given: unknown): Uint8Array | true | undefined {
    // Before 1.4, noble throws on false.
    if (given === false && !(isNoble1 && origin.minor < 4)) return undefined
    return given === undefined || given === true ? given : bytes(given)
  }

  const sign = takingHex(origin, 3, (bytes, message, secretKey, options) => {
    const names = ['lowS', 'prehash', 'extraEntropy', 'format'] as const
    const { lowS, prehash, extraEntropy, format } = plainOptions(options, names)
    if (optionalFlag(lowS) === false) decline('the kernels sign with a low s only')
    if (isNoble1 && format !== undefined) decline("noble 1's sign was given a format")
    const hash = hashOf(bytes(message), prehash)
    const { signature, recoveryId } = signHash(
      hash,
      bytes(secretKey),
      entropyOf(bytes, extraEntropy),
    )
    const [r, s] = [signature.subarray(0, SCALAR_BYTES), signature.subarray(SCALAR_BYTES)]
    const result = new noble.Signature(numberOf(r), numberOf(s), recoveryId)
    return isNoble1 ? result : result.toBytes(format)
  })

  const verify = takingHex(origin, 4, (bytes, given, message, publicKey, options) => {
    const { lowS, prehash, format } = plainOptions(options, ['lowS', 'prehash', 'format'])
    const signature = (isNoble1 ? readAsNoble1 : readAsNoble2)(noble, bytes, given, format)
    // Most versions of noble 1 let a high s pass if there are options, but no lowS among them.
    if (isNoble1 && options && lowS === undefined && signature.hasHighS()) {
      decline('s is high, and the options have no lowS')
    }
    const demandsLowS = optionalFlag(lowS) ?? true
    const hash = hashOf(bytes(message), prehash)
    const key = frame(KEY_FORMAT, bytes(publicKey), false)
    const status = key && ecdsaVerify(verifier(), compactBytes(signature), hash, key, demandsLowS)
    if (status === STATUS_OK) return true
    return status === statusOf('bad-signature') ? false : decline('the public key is invalid')
  })

  const recoverPublicKey = takingHex(origin, 3, (bytes, signature, message, options) => {
    if (isNoble1) decline('noble 1 recovers keys through its Signature')
    const hash = hashOf(bytes(message), plainOptions(options, ['prehash']).prehash)
    return recoverKey(noble.Signature.fromBytes(bytes(signature), 'recovered'), hash, true)
  })

  return { sign, verify, recoverPublicKey }
}

export const secp256k1Curve = (noble: object, ours: Sec1Curve, origin: Origin): object =>
  copyOf(noble, () => {
    const { Signature, adopt } = signatureClass(noble as NobleEcdsa, origin)
    const methods = served(origin.name, noble, {
      ...exchangeMethods(ours, origin),
      ...ecdsaMethods(noble as NobleEcdsa, origin),
    })
    const sign: Method = (...args) => adopt(methods.sign?.(...args))
    return { ...methods, sign, Signature }
  })
