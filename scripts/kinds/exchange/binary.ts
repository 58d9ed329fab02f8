/** The exchange modules of the binary curves. */
import { createECDH } from 'node:crypto'
import { type BinaryCurveParameters, binaryCurves } from '../../../src/catalog/binary-curves.js'
import { bitLength, toHex } from '../../../src/study/lab/fields/numbers.js'
import { binaryCurveConstants, fieldBytesOf } from '../../wasm/binary-field.js'
import type { WasmModule } from '../../wasm/module.js'
import { toyBinaryCurves, toyKoblitzCurves } from '../../wasm/toy-binary-curves.js'
import { type CurveBuild, exchangeModule } from './curve-build.js'
import { koblitzConstants } from './koblitz.js'

const moduleOf = (name: string, curve: BinaryCurveParameters): WasmModule =>
  exchangeModule(
    name,
    'entry/binary_ecdh.c',
    { ...binaryCurveConstants(curve), ...(curve.b === 1n && koblitzConstants(curve)) },
    6144,
  )

export const binaryBuilds = binaryCurves.map((curve): CurveBuild => {
  const { id, name, aliases, field, b, gx, gy, n } = curve
  const fieldBytes = fieldBytesOf(field)
  const hex = (value: bigint) => toHex(value, fieldBytes)
  return {
    identity: curve,
    maker: { name: 'binaryCurve', file: 'sec1-curve', type: 'BinaryCurve' },
    modules: [moduleOf(id, curve), moduleOf(`${id}-relaxed`, curve)],
    fieldBytes,
    orderBits: bitLength(n),
    knownAnswer() {
      const secretKey = hex((gx ^ gy ^ b) >> 8n) // any dense scalar below n
      const openssl = createECDH(aliases[0] ?? name)
      openssl.setPrivateKey(secretKey, 'hex')
      return [secretKey, hex(gx) + hex(gy), openssl.getPublicKey('hex', 'compressed').slice(2)]
    },
  }
})

export const toyBinaryModules = [...toyBinaryCurves, ...toyKoblitzCurves].map((curve) =>
  moduleOf(`test/${curve.name}`, curve),
)
