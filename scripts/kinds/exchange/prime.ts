/** The exchange modules of the prime curves. */
import { type WeierstrassCurve, weierstrassCurves } from '../../../src/catalog/prime-curves.js'
import { bitLength, byteLength, toHex } from '../../../src/study/lab/fields/numbers.js'
import { workingCurve } from '../../wasm/isomorphism.js'
import type { WasmModule } from '../../wasm/module.js'
import { pairedBuilds } from '../../wasm/prime-field.js'
import { longToyCurves, toyCurves } from '../../wasm/toy-prime-curves.js'
import { multiply } from '../../wasm/weierstrass.js'
import { weierstrassConstants } from '../../wasm/weierstrass-curve.js'
import { type CurveBuild, exchangeModule, primeStackBytes } from './curve-build.js'

/** Products expanded in place would make P-256 2% faster in Chromium, and its download 6 kB larger. */
const isKeptSmall = ({ name }: WeierstrassCurve): boolean => name === 'P-256'

export const primeModules = (name: string, curve: WeierstrassCurve): WasmModule[] =>
  pairedBuilds(curve.field).map(([suffix, field]) =>
    exchangeModule(
      name + suffix,
      'entry/prime_ecdh.c',
      {
        ...weierstrassConstants(workingCurve(curve), field),
        ...(isKeptSmall(curve) && { FE_EXPAND_HOT: false }),
      },
      primeStackBytes(field),
    ),
  )

export function primeBuildOf(curve: (typeof weierstrassCurves)[number]): CurveBuild {
  const fieldBytes = byteLength(curve.field.p)
  const hex = (value: bigint) => toHex(value, fieldBytes)
  return {
    identity: curve,
    maker: { name: 'primeCurve', file: 'sec1-curve', type: 'PrimeCurve' },
    modules: primeModules(curve.id, curve),
    fieldBytes,
    orderBits: bitLength(curve.n),
    knownAnswer() {
      const k = curve.gy % curve.n // any full-length scalar would do
      const [x] = multiply(curve, k, [curve.gx, curve.gy])
      return [hex(k), hex(curve.gx) + hex(curve.gy), hex(x)]
    },
  }
}

export const primeBuilds = weierstrassCurves.map(primeBuildOf)

export const toyPrimeModules = [...toyCurves, ...longToyCurves].flatMap((curve) =>
  primeModules(`test/${curve.name}`, curve),
)
