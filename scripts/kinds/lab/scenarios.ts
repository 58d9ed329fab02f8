/** The lab's calls as scenarios. It promises no secrecy, so its variants serve as controls too. */
import { inversions } from '../../../src/catalog/algorithms.js'
import { fieldOf } from '../../../src/study/lab/curves/field.js'
import { type Elements, run } from '../../../src/study/lab/formula/program.js'
import { type LabExports, Machine } from '../../../src/study/lab/machine/abi.js'
import { idOf, variantPlans } from '../../../src/study/lab/matrix.js'
import { runnerFor } from '../../../src/study/lab/runner.js'
import { type Exports, Finding } from '../../evidence/check.js'
import { integerOf, noise, range, type Scenario } from '../../evidence/scenarios.js'
import { numberOf, type WasmModule } from '../../wasm/module.js'
import { curvesIn, fieldsIn, lanesOf } from './fields.js'
import { generatedFormula } from './generated.js'

export function machineIn(wasm: Exports, module: WasmModule): Machine {
  const get =
    (_: unknown, name: string) =>
    (...args: number[]) =>
      wasm.call(name, ...args)
  const exports = new Proxy({}, { get }) as LabExports
  const heap = wasm.memory as Uint8Array<ArrayBuffer>
  return new Machine({ exports, heap, isClean: true }, numberOf(module, 'FIELD_BYTES'))
}

/** Each variant, named by its id. The scalars are of one length, so only their bits differ. */
export function variantScenarios(machine: Machine, module: WasmModule): Scenario[] {
  const lanes = lanesOf(module)
  return curvesIn(module)
    .flatMap((curve) => variantPlans(curve))
    .map(({ curve, coordinates, algorithm, inversion }) => ({
      name: idOf({ curve, coordinates, algorithm, inversion, lanes }),
      secrets: [0, 1].map((i) => noise(`scalar ${i}`, 2).fill(128, 0, 1)),
      run(scalar) {
        machine.prepare(runnerFor(curve, coordinates, lanes).setting(inversion, curve.generator))
        const k = machine.scalar(integerOf(Buffer.from(scalar)))
        // The journal's values are slow to write, and the ladder alone reaches all that code.
        const notes = machine.listen(
          () => machine.multiply(k, algorithm),
          algorithm.method === 'ladder',
        )
        const point = machine.result()
        return `${point?.x} ${point?.y} in ${notes.length} notes`
      },
    }))
}

const FORMULAS = 9
const TURNS = 12

/** Generated formulas, each run on its own results and compared with BigInt, and the inversions. */
export function fieldScenarios(machine: Machine, module: WasmModule): Scenario[] {
  return fieldsIn(module).flatMap((field) =>
    range(FORMULAS).map((seed) => ({
      name: `formula ${seed} over ${field.name}`,
      secrets: [],
      run() {
        const { program, setting } = generatedFormula(field, lanesOf(module), seed)
        let expected: Elements | undefined = { ...setting.point }
        for (let turn = 0; expected && turn < TURNS; turn++) {
          expected = run(program, fieldOf(field.equation), expected)
        }
        machine.prepare(setting)
        machine.begin()
        machine.repeat('field', TURNS)
        const point = machine.result()
        if (point?.x !== expected?.x || point?.y !== expected?.y) {
          throw new Finding(`formula ${seed} over ${field.name} differs from BigInt`)
        }
        return JSON.stringify(machine.tallyInversion(seed % inversions.length))
      },
    })),
  )
}
