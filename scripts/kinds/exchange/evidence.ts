/** How the evidence suites drive an exchange module. */
import { SMALLEST_BATCH } from '../../../src/crypto/common/layout.js'
import { boundsControl, carryControl } from '../../evidence/bounds.js'
import { ALL_ZERO, complete, NONE_ZERO, untilFixed } from '../../evidence/bounds-driving.js'
import type { Exports } from '../../evidence/check.js'
import { type Driver, fieldProductOpcode } from '../../evidence/driver.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { curveScenarios, FIXED_COUNTS, isMontgomery } from './scenarios.js'

const INPUT_TAGS = [0, 2, 3, 4]

function onBounds(wasm: Exports, module: WasmModule): RegExp {
  const records = wasm.call('records_address')
  const recordBytes = numberOf(module, 'RECORD_BYTES')
  const prepare = (tags: readonly number[]) => {
    wasm.call('wipe')
    wasm.memory[wasm.call('secret_address') + 1] = 1
    for (const [i, tag] of tags.entries()) wasm.memory[records + i * recordBytes] = tag
  }
  // A point is on its curve if a difference is zero; X25519 wants a product that is not.
  const usualAnswer = isMontgomery(module) ? NONE_ZERO : ALL_ZERO
  wasm.call('bounds_answer', usualAnswer)
  prepare([])
  complete(wasm, 'public_key', 4)
  for (const tag of INPUT_TAGS) {
    for (const name of isMontgomery(module) ? ['multiply'] : ['multiply', 'convert']) {
      prepare([tag])
      complete(wasm, name, 4)
    }
  }
  prepare(INPUT_TAGS)
  complete(wasm, 'multiply_batch', INPUT_TAGS.length)

  const [fewScalars = 0, manyScalars = 0] = FIXED_COUNTS
  const withTables = (count: number, tag = 4) => {
    prepare([tag])
    // On a Montgomery curve the second test of the root must pass, and no other give zero.
    if (isMontgomery(module)) wasm.call('bounds_answer', ~2)
    complete(wasm, 'prepare')
    wasm.call('bounds_answer', usualAnswer)
    prepare([])
    for (const name of ['public_keys', 'multiply_prepared_batch']) complete(wasm, name, count, 4)
  }
  for (const tag of INPUT_TAGS) {
    withTables(fewScalars, tag)
    prepare([])
    complete(wasm, 'multiply_prepared', 4) // one path of fixed length, so it needs no pooling
  }

  // Enough records to share their inversions: an odd number, paired in every mixture of forms.
  const count = isMontgomery(module) ? 9 : SMALLEST_BATCH | 1
  const tags = Array.from({ length: count }, (_, i) => [4, 4, 2, 4, 4, 3, 0, 2][i % 8] ?? 4)
  wasm.call('bounds_pool', 1)
  untilFixed(() => {
    prepare(tags)
    complete(wasm, 'multiply_batch', count)
    prepare(tags)
    if (!isMontgomery(module)) complete(wasm, 'multiply_whole_batch', count, 4)
    withTables(manyScalars)
    return wasm.call('bounds_pool', 1) !== 0
  })
  return /^(check_secret|secret_from_seed)$/ // which do no field arithmetic
}

export default {
  scenarios: curveScenarios,
  productOpcode: fieldProductOpcode,
  onBounds,
  checks: () => ({
    bounds: [
      ...['p192', 'p256-relaxed'].map((name) =>
        carryControl(name, 'curve/weierstrass/batch_affine.h'),
      ),
      boundsControl('x25519-relaxed', 'a product of two differences of factors', {
        header: 'curve/montgomery/x_only.h',
        original: /&e, &widened\)/,
        faulty: '&e, &e)',
      }),
    ],
  }),
} satisfies Driver
