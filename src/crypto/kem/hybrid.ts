/**
 * ML-KEM joined with a curve, as in draft-irtf-cfrg-concrete-hybrid-kems-04. The secret holds while
 * either part does. Keys, ciphertexts and randomness are ML-KEM's, and then the curve's.
 */
import type { HybridScheme } from '../../catalog/kems.js'
import { codedError, isCodedError } from '../../errors.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import { withRandomness } from '../../runtime/random.js'
import { publicKeyBytes } from '../common/arguments.js'
import type { Curve, Sec1Curve } from '../exchange/types.js'
import { combine, encapsulate, type KemModule, openHybridSeed, unwrap } from './abi.js'
import { SECRET_BYTES } from './layout.js'
import type { Kem } from './types.js'

/** A curve's part in a hybrid. */
export interface HybridGroup {
  readonly curve: Curve
  readonly pointBytes: number
  /** A view of the secret key within the seed, or undefined if the seed holds none. */
  secretKeyIn(seed: Bytes): Bytes | undefined
  pointOf(secretKey: Bytes): Bytes
}

/** Any bytes are a secret key. */
export const montgomeryGroup = (curve: Curve): HybridGroup => ({
  curve,
  pointBytes: curve.lengths.publicKey,
  secretKeyIn: (seed) => seed,
  pointOf: curve.getPublicKey,
})

/** Points are uncompressed. The secret key is the first piece of the seed that is in range. */
export const sec1Group = (curve: Sec1Curve): HybridGroup => ({
  curve,
  pointBytes: curve.lengths.publicKeyUncompressed,
  secretKeyIn(seed) {
    // The time shows how many pieces were thrown away, which says nothing of the one that is kept.
    const size = curve.lengths.secretKey
    for (let start = 0; start < seed.length; start += size) {
      const piece = seed.subarray(start, start + size)
      if (curve.utils.isValidSecretKey(piece)) return piece
    }
    return undefined
  },
  pointOf: (secretKey) => curve.getPublicKey(secretKey, false),
})

function concat(first: Uint8Array, second: Uint8Array): Bytes {
  const both = new Uint8Array(first.length + second.length)
  both.set(first)
  both.set(second, first.length)
  return both
}

/** Runs `work`, and then erases every array that it passed through `secret`. */
function erasing<Result>(work: (secret: (bytes: Bytes) => Bytes) => Result): Result {
  const secrets: Bytes[] = []
  try {
    return work((bytes) => {
      secrets.push(bytes)
      return bytes
    })
  } finally {
    for (const bytes of secrets) bytes.fill(0)
  }
}

export function hybridKem(scheme: HybridScheme, module: KemModule, group: HybridGroup): Kem {
  const { name, curveSeedBytes } = scheme
  const { kernel, lengths: inner } = module
  const { curve, pointBytes, pointOf } = group
  const label = Uint8Array.from(scheme.label, (letter) => letter.charCodeAt(0))
  const lengths = Object.freeze({
    seed: SECRET_BYTES,
    publicKey: inner.publicKey + pointBytes,
    secretKey: SECRET_BYTES,
    msg: SECRET_BYTES,
    msgRand: inner.msgRand + curveSeedBytes,
    cipherText: inner.cipherText + pointBytes,
  })

  function curveKeyIn(seed: Bytes, what: string): Bytes {
    const secretKey = group.secretKeyIn(seed)
    if (secretKey) return secretKey
    const message = `The ${name} ${what} gives no ${curve.name} secret key in range. Use random bytes.`
    throw codedError('invalid-secret-key', message, RangeError)
  }

  /** The curve would call a bad point a public key, even if it came in a ciphertext. */
  function curveSecret(secretKey: Bytes, point: Bytes, what: string): Bytes {
    try {
      return curve.deriveSecret(secretKey, point)
    } catch (cause) {
      if (!(cause instanceof RangeError && isCodedError(cause))) throw cause
      const { code, message } = cause
      const where = `The ${name} ${what} ends in an invalid point.`
      throw codedError(code, `${where} ${message}`, RangeError, { cause })
    }
  }

  const publicKeyOf = (seed: Uint8Array): Bytes =>
    erasing((secret) => {
      const { result, curveSeed } = openHybridSeed(kernel(), seed, curveSeedBytes)
      return concat(result, pointOf(curveKeyIn(secret(curveSeed), 'secret key')))
    })

  // Each input is copied first, so that what is checked is what is hashed.
  return Object.freeze<Kem>({
    name,
    lengths,
    keygen: (seed) =>
      withRandomness(seed, `The ${name} seed`, lengths.seed, (bytes) => {
        const secretKey = new Uint8Array(bytes)
        return { secretKey, publicKey: publicKeyOf(secretKey) }
      }),
    getPublicKey(secretKey) {
      assertBytes(secretKey, `The ${name} secret key`, lengths.secretKey)
      return publicKeyOf(secretKey)
    },
    encapsulate(publicKey, randomness) {
      const key = new Uint8Array(
        publicKeyBytes(publicKey, `The ${name} public key`, lengths.publicKey),
      )
      const [innerKey, theirPoint] = [key.subarray(0, -pointBytes), key.subarray(-pointBytes)]
      return withRandomness(randomness, `The ${name} randomness`, lengths.msgRand, (given) =>
        erasing((secret) => {
          const random = secret(new Uint8Array(given))
          const message = random.subarray(0, inner.msgRand)
          const { cipherText, sharedSecret } = unwrap(
            name,
            encapsulate(kernel(), innerKey, message),
          )
          secret(sharedSecret)
          const ephemeral = curveKeyIn(random.subarray(inner.msgRand), 'randomness')
          const onCurve = secret(curveSecret(ephemeral, theirPoint, 'public key'))
          const ourPoint = pointOf(ephemeral)
          return {
            sharedSecret: combine(kernel(), [sharedSecret, onCurve, ourPoint, theirPoint, label]),
            cipherText: concat(cipherText, ourPoint),
          }
        }),
      )
    },
    decapsulate(cipherText, secretKey) {
      const sent = new Uint8Array(
        publicKeyBytes(cipherText, `The ${name} ciphertext`, lengths.cipherText),
      )
      assertBytes(secretKey, `The ${name} secret key`, lengths.secretKey)
      const [innerSent, theirPoint] = [sent.subarray(0, -pointBytes), sent.subarray(-pointBytes)]
      return erasing((secret) => {
        const { result, curveSeed } = openHybridSeed(kernel(), secretKey, curveSeedBytes, innerSent)
        secret(result)
        const curveKey = curveKeyIn(secret(curveSeed), 'secret key')
        const onCurve = secret(curveSecret(curveKey, theirPoint, 'ciphertext'))
        return combine(kernel(), [result, onCurve, theirPoint, pointOf(curveKey), label])
      })
    },
  })
}
