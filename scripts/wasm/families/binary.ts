/** The exchange modules of the binary curves, and what the tests need beside them. */
import { createECDH } from 'node:crypto'
import {
  type BinaryCurveParameters,
  type BinaryField,
  binaryCurves,
} from '../../../src/catalog/binary-curves.js'
import { findCurveName } from '../../../src/catalog/names.js'
import { binaryCurveHeader, binaryFieldHeader, fieldBytesOf } from '../binary-field.js'
import type { CurveBuild, Family, WasmModule } from '../module.js'
import { bitLength, toHex } from '../numbers.js'
import { toyBinaryCurves } from '../toy-binary-curves.js'

const moduleOf = (name: string, curve: BinaryCurveParameters): WasmModule => ({
  name,
  entry: 'entry/binary_ecdh.c',
  constants: binaryCurveHeader(curve).lines,
  stackBytes: 4096,
})

const fieldModuleOf = (field: BinaryField): WasmModule => ({
  name: `test/binary-field-${field.m}`,
  entry: 'entry/binary_field_test.c',
  constants: binaryFieldHeader(field).lines,
  stackBytes: 2048,
})

function buildOf({ name, field, b, gx, gy, n }: BinaryCurveParameters): CurveBuild {
  const names = findCurveName(name)
  if (!names) throw new Error(`${name} is missing from the catalog of names`)
  const fieldBytes = fieldBytesOf(field)
  const hex = (value: bigint) => toHex(value, fieldBytes)
  return {
    id: names.id,
    name,
    fieldBytes,
    orderBits: bitLength(n),
    knownAnswer() {
      const secretKey = hex((gx ^ gy ^ b) >> 8n) // any dense scalar below n
      const openssl = createECDH(names.aliases[0] ?? name)
      openssl.setPrivateKey(secretKey, 'hex')
      return [secretKey, hex(gx) + hex(gy), openssl.getPublicKey('hex', 'compressed').slice(2)]
    },
  }
}

export default {
  modules: [
    ...binaryCurves.flatMap((curve) => {
      const { id } = buildOf(curve)
      return [moduleOf(id, curve), moduleOf(`${id}-relaxed`, curve)]
    }),
    ...toyBinaryCurves.map((curve) => moduleOf(`test/${curve.name}`, curve)),
    ...[...new Set(binaryCurves.map(({ field }) => field))].map(fieldModuleOf),
  ],
  curves: binaryCurves.map(buildOf),
} satisfies Family
