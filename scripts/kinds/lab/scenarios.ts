/** The lab's variants as scenarios. The lab promises no secrecy, so they serve as controls too. */
import { labCurves } from '../../../src/study/lab/curves/built-in.js'
import { type LabExports, Machine } from '../../../src/study/lab/machine/abi.js'
import { moduleFor } from '../../../src/study/lab/machine/modules.js'
import { idOf, variantPlans } from '../../../src/study/lab/matrix.js'
import { runnerFor } from '../../../src/study/lab/runner.js'
import type { Exports } from '../../evidence/check.js'
import { integerOf, noise, type Scenario } from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'

function machineIn(wasm: Exports, module: WasmModule): Machine {
  const get =
    (_: unknown, name: string) =>
    (...args: number[]) =>
      wasm.call(name, ...args)
  const exports = new Proxy({}, { get }) as LabExports
  const heap = wasm.memory as Uint8Array<ArrayBuffer>
  return new Machine({ exports, heap, isClean: true }, numberOf(module, 'FIELD_BYTES'))
}

/** Each variant, named by its id. The scalars are of one length, so only their bits differ. */
export function labScenarios(wasm: Exports, module: WasmModule): Scenario[] {
  const machine = machineIn(wasm, module)
  const lanes = module.name.endsWith('-2-lanes') ? 2 : 1
  return labCurves
    .filter((curve) => module.name === `lab/${moduleFor(curve, lanes).name}`)
    .flatMap((curve) => variantPlans(curve))
    .map(({ curve, coordinates, algorithm, inversion }) => ({
      name: idOf({ curve, coordinates, algorithm, inversion, lanes }),
      secrets: [0, 1].map((i) => noise(`scalar ${i}`, 2).fill(128, 0, 1)),
      run(scalar) {
        machine.prepare(runnerFor(curve, coordinates, lanes).setting(inversion, curve.generator))
        machine.multiply(machine.scalar(integerOf(Buffer.from(scalar))), algorithm)
        const point = machine.result()
        return `${point?.x} ${point?.y}`
      },
    }))
}
