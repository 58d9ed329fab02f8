/** The lab's variants as scenarios. The lab promises no secrecy, so they serve as controls too. */
import { inversions, methods } from '../../../src/catalog/algorithms.js'
import { coordinateSystems } from '../../../src/catalog/coordinates.js'
import { type LabCurve, labCurves, labModuleId } from '../../../src/catalog/lab-curves.js'
import { variantPlans } from '../../../src/study/lab/matrix.js'
import type { Exports } from '../../evidence/check.js'
import { bigEndian, noise, outcome, type Scenario } from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'

const labCurveOf = ({ name }: WasmModule): LabCurve | undefined =>
  labCurves.find((curve) => name === `lab/${labModuleId(curve.name)}`)

/** Each variant, named by its id. The scalars are of one length, so only their bits differ. */
export function labScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const curve = labCurveOf(module)
  if (!curve) throw new Error(`${module.name} is no module of the lab`)
  const size = numberOf(module, 'FIELD_BYTES')
  const mailbox = wasm.call('mailbox_address')
  const generator = [curve.generator.x, curve.generator.y].map((value) => bigEndian(value, size))
  return variantPlans(curve).map(({ id, coordinates, algorithm, inversion }) => ({
    name: id,
    secrets: [0, 1].map((i) => noise(`scalar ${i}`, 4).fill(128, 0, 1)),
    run(scalar) {
      const padding = new Uint8Array(numberOf(module, 'SCALAR_BYTES') - scalar.length)
      wasm.memory.set(Buffer.concat([...generator, padding, scalar]), mailbox)
      const choices = [coordinateSystems.indexOf(coordinates), inversions.indexOf(inversion)]
      if (wasm.call('prepare', ...choices) !== 0) throw new Error(`${id} refuses the generator`)
      wasm.call('multiply', methods.indexOf(algorithm.method), algorithm.width)
      return outcome(wasm, wasm.call('store'), mailbox, 2 * size)
    },
  }))
}
