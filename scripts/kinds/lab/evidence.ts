/** How the evidence suites drive a module of the lab, which promises no secrecy. */
import { LARGEST_JOINED } from '../../../src/study/lab/machine/fuse.js'
import { routineNames } from '../../../src/study/lab/machine/layout.js'
import { LARGEST_MAGNITUDE, PRODUCT_BUDGET } from '../../../src/study/lab/machine/prime-code.js'
import { carryControl, drivingControl } from '../../evidence/bounds.js'
import { untilFixed } from '../../evidence/bounds-driving.js'
import { type Exports, Finding, mustFind } from '../../evidence/check.js'
import { listingOf } from '../../evidence/disassemble.js'
import type { Driver } from '../../evidence/driver.js'
import { LEAKY_VARIANT } from '../../evidence/leaky-variant.js'
import { moduleNamed } from '../../evidence/modules.js'
import { Recorder } from '../../evidence/recorder.js'
import { compareSecrets } from '../../evidence/secrets.js'
import type { WasmModule } from '../../wasm/module.js'
import { fieldsIn, lanesOf } from './fields.js'
import { generatedFormula } from './generated.js'
import { fieldScenarios, machineIn, variantScenarios } from './scenarios.js'

const FORMULAS_ON_BOUNDS = 12

/**
 * Shows in each field that steps within these limits keep one bound, and then that the steps which
 * the compiler writes for generated formulas keep it too.
 */
const onBoundsWithin = (mostSum: number, mostProduct: number) => {
  return (wasm: Exports, module: WasmModule): RegExp => {
    const machine = machineIn(wasm, module)
    for (const field of fieldsIn(module)) {
      if (field.record) wasm.memory.set(field.record, wasm.call('field_address'))
      wasm.call('bounds_lab_forget')
      untilFixed(() => wasm.call('bounds_lab_round', mostSum, LARGEST_JOINED, mostProduct) !== 0)
      for (let seed = 0; seed < FORMULAS_ON_BOUNDS; seed++) {
        machine.prepare(generatedFormula(field, lanesOf(module), seed).setting)
        if (wasm.call('bounds_lab_routine', routineNames.indexOf('field'))) {
          throw new Finding(`formula ${seed} over ${field.name} leaves the bound`)
        }
      }
    }
    // Between routines, these only move, multiply, invert and write elements of magnitude 1.
    return /^(multiply|store|begin|repeat|listen|tally_inversion)$/
  }
}

function checkLeakyVariant(): string {
  const module = moduleNamed('lab/p256')
  const recorder = new Recorder(listingOf(module.name))
  const variants = variantScenarios(machineIn(recorder.wasm, module), module)
  const variant = variants.find(({ name }) => name === LEAKY_VARIANT)
  if (!variant) throw new Error(`the lab has no ${LEAKY_VARIANT}`)
  return String(compareSecrets(recorder, variant))
}

/** A module for each way to reduce a product, with a size of each kind that is chosen at run time. */
const SANITIZED =
  /^lab\/(p256(-2-lanes)?|p25519|prime256|prime576-2-lanes|gf163|binary256|binary576)$/

export default {
  scenarios(wasm, module) {
    const machine = machineIn(wasm, module)
    return [...variantScenarios(machine, module), ...fieldScenarios(machine, module)]
  },
  alsoSanitize: ({ name }) => SANITIZED.test(name),
  onBounds: onBoundsWithin(LARGEST_MAGNITUDE, PRODUCT_BUDGET),
  checks: () => ({
    bounds: [
      carryControl('lab/prime256', 'lab/machine.h'),
      drivingControl('lab/p256', 'sums of magnitude 7', onBoundsWithin(7, PRODUCT_BUDGET)),
      drivingControl(
        'lab/prime256',
        'products of magnitude 16',
        onBoundsWithin(LARGEST_MAGNITUDE, 16),
      ),
    ],
    secrets: [
      {
        module: 'lab/p256',
        control: 'double-and-add',
        run: () => mustFind(/leaks at br/, checkLeakyVariant),
      },
    ],
  }),
} satisfies Driver
