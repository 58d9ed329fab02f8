/** The ECDH class of `node:crypto`, with its curve names, its formats and the codes of its errors. */
import { findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Bytes } from '../../runtime/bytes.js'
import { listOf } from '../common/arguments.js'
import type { Sec1Curve } from '../exchange/types.js'
import { resized, sameBytes } from '../keys/parts.js'
import { type BinaryLike, decode, type Encoding, encode } from './node-encodings.js'

export type KeyFormat = 'compressed' | 'uncompressed' | 'hybrid'

type NoEncoding = 'buffer' | null | undefined

/** Text if an encoding is given, and otherwise bytes. */
type Output<Given> = Given extends Encoding ? string : Bytes

export interface Ecdh {
  /** Makes a new key pair, and gives its public key. */
  generateKeys<Out extends Encoding | NoEncoding = undefined>(
    encoding?: Out,
    format?: KeyFormat,
  ): Output<Out>
  /** The shared x, with its leading zeros. */
  computeSecret<Out extends Encoding | NoEncoding = undefined>(
    publicKey: BinaryLike,
    inputEncoding?: Encoding | NoEncoding,
    outputEncoding?: Out,
  ): Output<Out>
  /** As in Node, without its leading zeros. */
  getPrivateKey<Out extends Encoding | NoEncoding = undefined>(encoding?: Out): Output<Out>
  /** Uncompressed by default. */
  getPublicKey<Out extends Encoding | NoEncoding = undefined>(
    encoding?: Out,
    format?: KeyFormat,
  ): Output<Out>
  /** Takes a big-endian number of any length, and sets the public key too. */
  setPrivateKey(privateKey: BinaryLike, encoding?: Encoding | NoEncoding): this
  /** @deprecated As in Node: `setPrivateKey` sets both keys. */
  setPublicKey(publicKey: BinaryLike, encoding?: Encoding | NoEncoding): this
}

export interface EcdhClass {
  new (curve: string): Ecdh
  convertKey<Out extends Encoding | NoEncoding = undefined>(
    key: BinaryLike,
    curve: string,
    inputEncoding?: Encoding | NoEncoding,
    outputEncoding?: Out,
    format?: KeyFormat,
  ): Output<Out>
}

const output = <Out extends Encoding | NoEncoding>(bytes: Bytes, encoding: Out | undefined) =>
  encode(bytes, encoding) as Output<Out>

/** OpenSSL's name for a curve, which is Node's. */
const nodeName = ({ name }: Sec1Curve): string =>
  findCurveName(name)?.aliases.find((alias) => /^(prime|sec)/.test(alias)) ?? name

/** The create-ecdh package also takes SEC 2's names, and short ones such as `p256`. */
function isNamed(curve: Sec1Curve, name: string): boolean {
  if (name === nodeName(curve)) return true
  return /^(p\d+|secp\d+r1)$/.test(name) && findCurveName(name)?.name === curve.name
}

/** Runs `work`. If it refuses its input, this throws with Node's code, and with our reason. */
function refusingAs<Result>(code: string, kind: ErrorConstructor, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    if (!(cause instanceof RangeError && 'code' in cause)) throw cause
    throw codedError(code, cause.message, kind, { cause })
  }
}

/** X9.62's hybrid form is the uncompressed one, with a prefix of 06 or 07 that repeats the sign. */
const HYBRID = 4

function writePoint(curve: Sec1Curve, point: Bytes, format: KeyFormat | undefined): Bytes {
  if (!format || format === 'uncompressed') return point.slice()
  if (format !== 'compressed' && format !== 'hybrid') {
    throw codedError('ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`, TypeError)
  }
  const compressed = curve.convertPublicKey(point, 'compressed')
  return format === 'compressed'
    ? compressed
    : point.slice().fill((compressed[0] as number) + HYBRID, 0, 1)
}

/** A SEC 1 point, from that or from the hybrid form. */
function withoutHybridPrefix(curve: Sec1Curve, key: Bytes): Bytes {
  if ((key[0] !== 6 && key[0] !== 7) || key.length !== curve.lengths.publicKeyUncompressed)
    return key
  const point = key.slice().fill(4, 0, 1)
  if (writePoint(curve, point, 'hybrid')[0] === key[0]) return point
  throw codedError(
    'wrong-prefix',
    `The prefix of the ${curve.name} public key contradicts its y.`,
    RangeError,
  )
}

const readPoint = (curve: Sec1Curve, key: Bytes): Bytes =>
  refusingAs('ERR_CRYPTO_OPERATION_FAILED', Error, () =>
    curve.convertPublicKey(withoutHybridPrefix(curve, key), 'uncompressed'),
  )

const noKey = (which: string) =>
  codedError(
    'ERR_CRYPTO_OPERATION_FAILED',
    `There is no ${which} key yet. Call generateKeys or setPrivateKey.`,
  )

/** Node's `createECDH` and `ECDH` over these curves alone, so that a bundle holds no others. */
export function forCurves(given: readonly Sec1Curve[]): {
  createECDH(curve: string): Ecdh
  ECDH: EcdhClass
} {
  const curves = listOf(given, 'curves') as Sec1Curve[]

  function curveNamed(name: string): Sec1Curve {
    const curve = curves.find((each) => typeof name === 'string' && isNamed(each, name))
    if (curve) return curve
    const code = typeof name === 'string' ? 'ERR_CRYPTO_INVALID_CURVE' : 'ERR_INVALID_ARG_TYPE'
    throw codedError(
      code,
      `Invalid EC curve name. These are known: ${curves.map(nodeName).join(', ')}.`,
      TypeError,
    )
  }

  const ECDH: EcdhClass = class implements Ecdh {
    readonly #curve: Sec1Curve
    #secretKey: Bytes | undefined
    #publicKey: Bytes | undefined
    /** False once `setPublicKey` has set a point that is not the secret key's. */
    #isPair = false

    constructor(curve: string) {
      this.#curve = curveNamed(curve)
    }

    static convertKey<Out extends Encoding | NoEncoding>(
      key: BinaryLike,
      name: string,
      inputEncoding?: Encoding | NoEncoding,
      outputEncoding?: Out,
      format?: KeyFormat,
    ) {
      const curve = curveNamed(name)
      return output(
        writePoint(curve, readPoint(curve, decode(key, inputEncoding)), format),
        outputEncoding,
      )
    }

    generateKeys<Out extends Encoding | NoEncoding>(encoding?: Out, format?: KeyFormat) {
      this.#take(this.#curve.utils.randomSecretKey())
      return this.getPublicKey(encoding, format)
    }

    computeSecret<Out extends Encoding | NoEncoding>(
      publicKey: BinaryLike,
      inputEncoding?: Encoding | NoEncoding,
      outputEncoding?: Out,
    ) {
      const [curve, secretKey, key] = [
        this.#curve,
        this.#secretKey,
        decode(publicKey, inputEncoding),
      ]
      if (!secretKey || !this.#isPair) {
        throw codedError(
          'ERR_CRYPTO_INVALID_KEYPAIR',
          'Invalid key pair. Call generateKeys or setPrivateKey.',
          RangeError,
        )
      }
      const derive = () => curve.deriveSecret(secretKey, withoutHybridPrefix(curve, key))
      return output(refusingAs('ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY', Error, derive), outputEncoding)
    }

    getPrivateKey<Out extends Encoding | NoEncoding>(encoding?: Out) {
      if (!this.#secretKey) throw noKey('private')
      return output(this.#secretKey.slice(this.#secretKey.findIndex(Boolean)), encoding)
    }

    getPublicKey<Out extends Encoding | NoEncoding>(encoding?: Out, format?: KeyFormat) {
      if (!this.#publicKey) throw noKey('public')
      return output(writePoint(this.#curve, this.#publicKey, format), encoding)
    }

    setPrivateKey(privateKey: BinaryLike, encoding?: Encoding | NoEncoding): this {
      const number = decode(privateKey, encoding)
      try {
        refusingAs('ERR_CRYPTO_INVALID_KEYTYPE', RangeError, () =>
          // A number that is too long goes on as it is, for the curve to refuse.
          this.#take(resized(number, this.#curve.lengths.secretKey) ?? number),
        )
      } finally {
        number.fill(0)
      }
      return this
    }

    setPublicKey(publicKey: BinaryLike, encoding?: Encoding | NoEncoding): this {
      this.#publicKey = readPoint(this.#curve, decode(publicKey, encoding))
      const own = this.#secretKey && this.#curve.getPublicKey(this.#secretKey, false)
      this.#isPair = own !== undefined && sameBytes(own, this.#publicKey)
      return this
    }

    #take(secretKey: Bytes): void {
      this.#publicKey = this.#curve.getPublicKey(secretKey, false)
      this.#secretKey?.fill(0)
      this.#secretKey = secretKey
      this.#isPair = true
    }
  }

  return { createECDH: (curve) => new ECDH(curve), ECDH }
}
