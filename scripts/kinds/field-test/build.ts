/** Each field over each of its back ends, opened to the tests. None of these is shipped. */
import { binaryCurves } from '../../../src/catalog/binary-curves.js'
import * as primeFields from '../../../src/catalog/prime-fields.js'
import { binarySizes } from '../../../src/study/lab/fields/binary.js'
import { primeSizes } from '../../../src/study/lab/fields/prime.js'
import { anyBinaryConstants, binaryFieldConstants } from '../../wasm/binary-field.js'
import type { Constants } from '../../wasm/constants.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { anyPrimeConstants, primeFieldBuild } from '../../wasm/prime-field.js'

const moduleOf = (name: string, entry: string, constants: Constants): WasmModule => ({
  name: `test/${name}`,
  kind: 'field-test',
  secrecy: 'none',
  entry: `entry/${entry}_test.c`,
  constants,
  stackBytes: 4096,
})

const primeModules = Object.entries(primeFields).flatMap(([name, field]) =>
  (['scalar', 'simd', ...(field.fused ? (['fused'] as const) : [])] as const).map((backEnd) =>
    moduleOf(
      `${name}-${backEnd === 'fused' ? 'relaxed' : backEnd}`,
      'prime_field',
      primeFieldBuild(field, backEnd).constants,
    ),
  ),
)

const binaryModules = [...new Set(binaryCurves.map(({ field }) => field))].map((field) =>
  moduleOf(`binary-field-${field.m}`, 'binary_field', binaryFieldConstants(field)),
)

const chosenModules = [
  ...primeSizes.flatMap((size) =>
    (['scalar', 'simd'] as const).map((backEnd) =>
      moduleOf(`prime${size.bits}-${backEnd}`, 'chosen_prime', anyPrimeConstants(size, backEnd)),
    ),
  ),
  ...binarySizes.map((size) =>
    moduleOf(`binary${size}`, 'chosen_binary', anyBinaryConstants(size)),
  ),
]

export default { modules: [...primeModules, ...binaryModules, ...chosenModules] } satisfies Kind
