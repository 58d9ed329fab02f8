/** How the evidence suites drive a module of the lab, which promises no secrecy. */
import { carryControl } from '../../evidence/bounds.js'
import { NONE_ZERO, untilFixed } from '../../evidence/bounds-driving.js'
import { type Exports, mustFind } from '../../evidence/check.js'
import { listingOf } from '../../evidence/disassemble.js'
import type { Driver } from '../../evidence/driver.js'
import { LEAKY_VARIANT } from '../../evidence/leaky-variant.js'
import { moduleNamed, shippedModules } from '../../evidence/modules.js'
import { Recorder } from '../../evidence/recorder.js'
import { compareSecrets } from '../../evidence/secrets.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { labScenarios } from './scenarios.js'

function onBounds(wasm: Exports, module: WasmModule): RegExp {
  const constant = (name: string) => numberOf(module, name)
  const inversions = [0, 1]
  if (!inversions.includes(constant('INVERSION_FERMAT'))) throw new Error('unknown inversions')
  untilFixed(() => inversions.filter((i) => wasm.call('bounds_lab_round', i)).length > 0)

  // The field operations of `repeat` are all that the boundary adds to those of the systems.
  wasm.call('bounds_answer', NONE_ZERO)
  for (const inversion of inversions) {
    wasm.call('prepare', constant('COORDINATES_AFFINE'), inversion)
    for (const operation of ['MUL', 'SQR', 'INVERT']) {
      wasm.call('bounds_lab_assume')
      wasm.call('repeat', constant('OPERATION_INVERT'), 2)
      wasm.call('repeat', constant(`OPERATION_${operation}`), 2)
      wasm.call('store')
    }
  }
  return /^(multiply|begin|wipe)$/ // whose arithmetic bounds_lab_round covers
}

function checkLeakyVariant(): string {
  const module = moduleNamed('lab/p256')
  const recorder = new Recorder(listingOf(module.name))
  const variant = labScenarios(recorder.wasm, module).find(({ name }) => name === LEAKY_VARIANT)
  if (!variant) throw new Error(`the lab has no ${LEAKY_VARIANT}`)
  return String(compareSecrets(recorder, variant))
}

export default {
  scenarios: labScenarios,
  // The modules of one entry file differ in their constants alone, so the first serves for all.
  alsoSanitize: (module) => shippedModules.find(({ entry }) => entry === module.entry) === module,
  onBounds,
  checks: () => ({
    bounds: [carryControl('lab/p192', 'lab/point/prime_affine.h')],
    secrets: [
      {
        module: 'lab/p256',
        control: 'double-and-add',
        run: () => mustFind(/leaks at br/, checkLeakyVariant),
      },
    ],
  }),
} satisfies Driver
