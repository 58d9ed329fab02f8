/** The arithmetic modulo a group's order, opened to the tests. None of these is shipped. */
import { weierstrassCurves } from '../../../src/catalog/prime-curves.js'
import { integerDigits } from '../../../src/study/lab/fields/integer.js'
import { byteLength } from '../../../src/study/lab/fields/numbers.js'
import { orderConstants } from '../../wasm/integer.js'
import type { Kind, WasmModule } from '../../wasm/module.js'
import { toyCurves } from '../../wasm/toy-prime-curves.js'

const NAMES = ['secp256k1', 'P-256', 'P-521', 'toy-glv']

export const scalarTestCurves = [...weierstrassCurves, ...toyCurves].filter(({ name }) =>
  NAMES.includes(name),
)

export default {
  modules: scalarTestCurves.map(({ name, n }): WasmModule => {
    const size = integerDigits(8 * byteLength(n))
    return {
      name: `test/scalar-${name.toLowerCase()}`,
      kind: 'scalar-test',
      secrecy: 'none',
      entry: 'entry/scalar_test.c',
      constants: { INTEGER_DIGITS: size, ...orderConstants(n, size) },
      stackBytes: 4096,
    }
  }),
} satisfies Kind
