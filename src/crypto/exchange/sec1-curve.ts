/** The curve object of the prime and the binary curves. */

import { assertFlag } from '../../options.js'
import { assertBytes, type Bytes, isBytes, lengthOf } from '../../runtime/bytes.js'
import { randomBytes } from '../../runtime/random.js'
import { publicKeyList, viewIfBuffer } from '../common/arguments.js'
import { multiply } from '../common/curve-abi.js'
import {
  FORM_COLLAPSED,
  FORM_COMPRESSED,
  FORM_UNCOMPRESSED,
  FORM_X,
  type Form,
  seedBytes,
} from '../common/layout.js'
import { type CurveModules, kernelLoader } from '../common/loader.js'
import { frame, outputForm, type PointFormat, requireFrame } from '../common/point-format.js'
import { readOptions } from '../common/point-options.js'
import type { BareForm, PublicKey } from '../common/types.js'
import {
  convert,
  type ExchangeExports,
  isValidSecret,
  type Kernel,
  publicKeyOf,
  secretFromSeed,
  unwrap,
} from './abi.js'
import { type BatchPlanner, batchDeriver, packBatch } from './batch.js'
import { finishCurve } from './curve-object.js'
import { keygenMany } from './keygen-many.js'
import { exchangeSettings } from './options.js'
import { prepareKey } from './prepare.js'
import type { BinaryCurve, PrimeCurve, Sec1Curve } from './types.js'

function sec1Form(isCompressed: unknown): Form {
  assertFlag(isCompressed, 'isCompressed')
  return isCompressed ? FORM_COMPRESSED : FORM_UNCOMPRESSED
}

function assertSecretKey({ name, fieldBytes }: PointFormat, secretKey: unknown): void {
  assertBytes(secretKey, `The ${name} secret key (the first argument)`, fieldBytes)
}

function batchPlanner(format: PointFormat): BatchPlanner {
  return (secretKey, publicKeys, options) => {
    const { bare, cofactor, output } = exchangeSettings(format, options)
    const points = publicKeyList(publicKeys).map((key) => frame(format, key, bare))
    assertSecretKey(format, secretKey)
    return packBatch(format.fieldBytes, points, cofactor, output)
  }
}

/**
 * Which random draws are secret keys, once their spare bits are cleared. So keys are uniform, by
 * rejection (FIPS 186-5, A.2.2), and rejected draws tell nothing about them.
 */
const secretKeyTest =
  (kernel: Kernel, { fieldBytes, orderBits }: CurveModules) =>
  (draw: Bytes): boolean => {
    draw[0] = (draw[0] as number) & (0xff >> (8 * fieldBytes - orderBits))
    return isValidSecret(kernel, draw)
  }

function sec1Curve<Bare extends BareForm>(
  format: CurveModules & { bareForm: Bare },
  kernel: () => Kernel,
): Sec1Curve<Bare> {
  const { name, fieldBytes, bareForm } = format
  const lengths = {
    secretKey: fieldBytes,
    publicKey: 1 + fieldBytes,
    publicKeyUncompressed: 1 + 2 * fieldBytes,
    publicKeyHasPrefix: true,
    signature: 2 * fieldBytes,
    seed: seedBytes(fieldBytes),
  } as const

  function randomSecretKey(seed?: Uint8Array): Bytes {
    if (seed === undefined) return randomBytes(fieldBytes, secretKeyTest(kernel(), format))
    assertBytes(seed, `The ${name} seed`, lengths.seed)
    return secretFromSeed(kernel(), seed)
  }

  function getPublicKey(secretKey: Uint8Array, isCompressed = true): Bytes {
    assertSecretKey(format, secretKey)
    return unwrap(name, publicKeyOf(kernel(), secretKey, sec1Form(isCompressed)))
  }

  return {
    name,
    lengths,
    utils: {
      randomSecretKey,
      isValidSecretKey: (secretKey) =>
        isBytes(secretKey) &&
        lengthOf(secretKey) === fieldBytes &&
        isValidSecret(kernel(), secretKey),
      isValidPublicKey(publicKey, isCompressed) {
        const demanded = isCompressed === undefined ? undefined : sec1Form(isCompressed)
        const bytes = viewIfBuffer(publicKey)
        const record = isBytes(bytes) && frame(format, bytes, false)
        if (!record || (demanded && (record.tag & ~1) !== demanded)) return false
        return typeof convert(kernel(), record, FORM_X) !== 'number'
      },
    },
    keygen(seed) {
      const secretKey = randomSecretKey(seed)
      return { secretKey, publicKey: getPublicKey(secretKey) }
    },
    keygenMany: (count) =>
      keygenMany(name, kernel(), count, FORM_COMPRESSED, secretKeyTest(kernel(), format)),
    getPublicKey,
    getSharedSecret(secretKey: Uint8Array, publicKey: PublicKey, isCompressed = true) {
      assertSecretKey(format, secretKey)
      const record = requireFrame(format, publicKey)
      return unwrap(name, multiply(kernel(), secretKey, record, sec1Form(isCompressed)))
    },
    deriveSecret(secretKey, publicKey, options?) {
      const { bare, cofactor, output } = exchangeSettings(format, options)
      assertSecretKey(format, secretKey)
      const record = requireFrame(format, publicKey, bare)
      return unwrap(name, multiply(kernel(), secretKey, record, output, cofactor))
    },
    deriveSecrets: batchDeriver(name, kernel, batchPlanner(format)),
    prepare(publicKey, options?) {
      const settings = exchangeSettings(format, options)
      return prepareKey(format, kernel, requireFrame(format, publicKey, settings.bare), settings)
    },
    convertPublicKey(publicKey, to, options) {
      const record = requireFrame(
        format,
        publicKey,
        readOptions(name, bareForm, options, ['form']).bare,
      )
      return unwrap(name, convert(kernel(), record, outputForm(format, to)))
    },
    backend: () => kernel().backend,
  }
}

export function primeCurve(modules: CurveModules): PrimeCurve {
  const format = { ...modules, bareForm: 'compact' } as const
  const curve = sec1Curve(format, kernelLoader(modules))
  return finishCurve(curve, { modules, planBatch: batchPlanner(format) })
}

export function binaryCurve(modules: CurveModules): BinaryCurve {
  const format = { ...modules, bareForm: 'collapsed' } as const
  const kernel = kernelLoader<ExchangeExports>(modules)
  function multiplyCollapsed(secretKey: Uint8Array, point: PublicKey): Bytes {
    assertSecretKey(format, secretKey)
    const record = requireFrame(format, point, true)
    return unwrap(format.name, multiply(kernel(), secretKey, record, FORM_COLLAPSED))
  }
  const curve = { ...sec1Curve(format, kernel), multiplyCollapsed }
  return finishCurve(curve, { modules, planBatch: batchPlanner(format) })
}
