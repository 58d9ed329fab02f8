/** The curve objects of X25519 and X448 (RFC 7748), whose keys are any bytes of one length. */
import { assertBytes, type Bytes, lengthOf } from '../../runtime/bytes.js'
import { randomBytes } from '../../runtime/random.js'
import { publicKeyBytes, publicKeyList } from '../common/arguments.js'
import { multiply } from '../common/curve-abi.js'
import { FORM_X } from '../common/layout.js'
import { type CurveModules, kernelLoader } from '../common/loader.js'
import type { PointRecord } from '../common/records.js'
import type { PublicKey } from '../common/types.js'
import { type ExchangeExports, publicKeyOf, unwrap } from './abi.js'
import { type BatchPlanner, batchDeriver, packBatch } from './batch.js'
import { finishCurve } from './curve-object.js'
import { keygenMany } from './keygen-many.js'
import { exchangeSettings } from './options.js'
import { prepareKey } from './prepare.js'
import type { DeriveOptions, XdhCurve } from './types.js'

const recordOf = (bytes: Uint8Array): PointRecord => ({ tag: FORM_X, bytes, prefixed: false })

/** `baseU` is the u of the base point. */
function xdhCurve(modules: CurveModules, baseU: number): XdhCurve {
  const { name, fieldBytes: size } = modules
  const kernel = kernelLoader<ExchangeExports>(modules)

  function randomSecretKey(seed?: Uint8Array): Bytes {
    if (seed === undefined) return randomBytes(size)
    assertBytes(seed, `The ${name} seed`, size)
    return new Uint8Array(seed)
  }

  function getPublicKey(secretKey: Uint8Array): Bytes {
    assertBytes(secretKey, `The ${name} secret key`, size)
    return unwrap(name, publicKeyOf(kernel(), secretKey, FORM_X))
  }

  const peerOf = (publicKey: PublicKey): PointRecord =>
    recordOf(publicKeyBytes(publicKey, `The ${name} public key`, size))

  function getSharedSecret(secretKey: Uint8Array, publicKey: PublicKey): Bytes {
    assertBytes(secretKey, `The ${name} secret key`, size)
    return unwrap(name, multiply(kernel(), secretKey, peerOf(publicKey), FORM_X))
  }

  const planBatch: BatchPlanner = (secretKey, publicKeys, options) => {
    exchangeSettings(modules, options)
    const points = publicKeyList(publicKeys).map((key) =>
      lengthOf(key) === size ? recordOf(key) : null,
    )
    assertBytes(secretKey, `The ${name} secret key`, size)
    return packBatch(size, points, false)
  }

  const GuBytes = new Uint8Array(size)
  GuBytes[0] = baseU

  // Options are read only to refuse a form or an output. Every clamped key is a multiple of the cofactor.
  const curve: XdhCurve = {
    name,
    lengths: { secretKey: size, publicKey: size, seed: size },
    utils: { randomSecretKey },
    keygen(seed) {
      const secretKey = randomSecretKey(seed)
      return { secretKey, publicKey: getPublicKey(secretKey) }
    },
    keygenMany: (count) => keygenMany(name, kernel(), count, FORM_X),
    getPublicKey,
    getSharedSecret,
    scalarMult: getSharedSecret,
    scalarMultBase: getPublicKey,
    GuBytes,
    deriveSecret(secretKey, publicKey, options?: DeriveOptions) {
      exchangeSettings(modules, options)
      return getSharedSecret(secretKey, publicKey)
    },
    deriveSecrets: batchDeriver(name, kernel, planBatch),
    prepare(publicKey, options?: DeriveOptions) {
      const settings = exchangeSettings(modules, options)
      return prepareKey(modules, kernel, peerOf(publicKey), settings)
    },
    backend: () => kernel().backend,
  }
  return finishCurve(curve, { modules, planBatch })
}

export const x25519Curve = (modules: CurveModules): XdhCurve => xdhCurve(modules, 9)

export const x448Curve = (modules: CurveModules): XdhCurve => xdhCurve(modules, 5)
