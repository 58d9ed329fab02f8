/** Each field over each of its back ends, opened to the tests. None of these is shipped. */
import { binaryCurves } from '../../../src/catalog/binary-curves.js'
import * as primeFields from '../../../src/catalog/prime-fields.js'
import { binaryFieldConstants } from '../../wasm/binary-field.js'
import type { Constants } from '../../wasm/constants.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { primeFieldBuild } from '../../wasm/prime-field.js'

const moduleOf = (name: string, family: string, constants: Constants): WasmModule => ({
  name: `test/${name}`,
  kind: 'field-test',
  secrecy: 'none',
  entry: `entry/${family}_field_test.c`,
  constants,
  stackBytes: 4096,
})

const primeModules = Object.entries(primeFields).flatMap(([name, field]) =>
  (['scalar', 'simd', ...(field.fused ? (['fused'] as const) : [])] as const).map((backEnd) =>
    moduleOf(
      `${name}-${backEnd === 'fused' ? 'relaxed' : backEnd}`,
      'prime',
      primeFieldBuild(field, backEnd).constants,
    ),
  ),
)

const binaryModules = [...new Set(binaryCurves.map(({ field }) => field))].map((field) =>
  moduleOf(`binary-field-${field.m}`, 'binary', binaryFieldConstants(field)),
)

export default { modules: [...primeModules, ...binaryModules] } satisfies Kind
