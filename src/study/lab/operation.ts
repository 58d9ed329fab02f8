/** Single operations, which a module repeats in a loop. */
import { coordinateSystems } from '../../catalog/coordinates.js'
import type { Machine, Setting } from './machine/abi.js'
import { Graph } from './machine/graph.js'
import type { Repeatable } from './machine/layout.js'
import { descriptionOf, idOf, named, type OperationPlan, usualInversion } from './matrix.js'
import { Runner, runnerFor } from './runner.js'
import { countsOf, type FieldOperation, type PointOperation } from './trace.js'
import { formulaFails } from './trust.js'
import type { Operation } from './types.js'

/** The field operations in one turn of the module's loop, so many that the turn itself is as nothing. */
const CHAIN = 128

/** On two lanes, a product or a square is a pair of them. */
const isPaired = ({ operation, lanes }: OperationPlan) =>
  lanes === 2 && (operation === 'mul' || operation === 'sqr')

/**
 * A chain in which each operation takes the result of the last, so that they cannot overlap. Sums
 * are reduced as seldom as in a formula. An inverse has y added, or x would take two values only.
 */
function fieldChain(plan: OperationPlan, length: number): Graph {
  const graph = new Graph()
  function next(a: number): number {
    if (plan.operation === 'sqr') return graph.push({ op: 'sqr', a })
    const b = graph.read('affine-base', 2)[1] as number // read anew, so that no table is shared
    if (plan.operation === 'mul') return graph.push({ op: 'mul', a, b })
    return graph.push({
      op: 'add',
      a: plan.operation === 'add' ? a : graph.push({ op: 'inv', a }),
      b,
    })
  }
  let [x = 0, y = 0] = graph.read('p', 2)
  for (let i = 0; i < length; i++) {
    x = next(x)
    if (isPaired(plan)) y = next(y)
  }
  graph.write('r', [x, y])
  return graph
}

/** Enough operations that the call around the loop costs under a thousandth of it. */
function loopLength({ coordinates, inversion, operation }: OperationPlan): number {
  if (inversion) return 32
  if (coordinates) return 256
  return operation === 'add' ? 16384 : 2048
}

export function createOperation(plan: OperationPlan): Operation {
  const { curve, coordinates, operation, lanes } = plan
  const inversion = plan.inversion ?? usualInversion(curve)
  const id = idOf(plan)
  const which = coordinates ? (operation as Repeatable) : 'field'
  const operations = loopLength(plan)
  const perTurn = coordinates ? 1 : Math.min(CHAIN, operations)
  let inField: Runner | undefined

  function runner(): Runner {
    if (coordinates) return runnerFor(curve, coordinates, lanes)
    const affine = named('coordinate system', coordinateSystems, 'affine')
    inField ??= new Runner(curve, affine, lanes, { field: fieldChain(plan, perTurn) })
    return inField
  }

  function begin(setting: Setting): Machine {
    const machine = runner().start(setting)
    machine.begin()
    return machine
  }

  function repeat(machine: Machine, turns: number): void {
    if (machine.repeat(which, turns) || !coordinates) return
    const message = `${id} fails on a multiple of the generator. checkFormula says on which inputs.`
    throw formulaFails('other', message)
  }

  function record(): { operation?: PointOperation; field: readonly FieldOperation[] }[] {
    if (!coordinates) {
      const one = operation === 'invert' ? 'inv' : (operation as FieldOperation)
      return [{ field: isPaired(plan) ? [one, one] : [one] }]
    }
    const machine = begin(runner().setting(inversion, curve.generator))
    return runner().record(() => repeat(machine, 1))
  }

  const count = () => countsOf(record(), runner().innerWorkOf(inversion))

  return Object.freeze<Operation>({
    id,
    description: descriptionOf(plan),
    curve: curve.name,
    coordinates: coordinates?.name ?? 'field',
    operation,
    ...(plan.inversion && { inversion: plan.inversion.name }),
    lanes,
    count,
    trace: () => record().flatMap(({ field }) => field),
    workload() {
      const counts = count()
      const setting = runner().setting(inversion, curve.generator)
      const machine = begin(setting)
      function run() {
        if (!machine.holds(setting)) begin(setting)
        repeat(machine, operations / perTurn)
      }
      return { run, operations, counts }
    },
  })
}
