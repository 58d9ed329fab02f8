import {
  type Inversion,
  inversions,
  type OperationName,
  operationNames,
} from '../../catalog/algorithms.js'
import { type CoordinateSystem, coordinateSystems } from '../../catalog/coordinates.js'
import type { Recording } from '../recording.js'
import type { Setting } from './abi.js'
import type { Bench } from './bench.js'
import type { OperationPlan } from './matrix.js'
import { countsOf, fieldOperations } from './trace.js'
import type { Operation } from './types.js'

type Parts = Pick<OperationPlan, 'coordinates' | 'inversion'>

/** A part that the operation has no use for is the first that fits the curve. */
export function operationSetting(bench: Bench, { coordinates, inversion }: Parts): Setting {
  const fits = ({ families }: CoordinateSystem | Inversion) => families.includes(bench.curve.family)
  return bench.setting(
    coordinates ?? (coordinateSystems.find(fits) as CoordinateSystem),
    inversion ?? (inversions.find(fits) as Inversion),
  )
}

/** Records the operations once each, every one working on the result of the last. */
export function recordOperations(
  bench: Bench,
  parts: Parts,
  operations: readonly OperationName[],
): Recording {
  const kernel = bench.start('counted', operationSetting(bench, parts))
  kernel.begin()
  return kernel.record(() => {
    for (const operation of operations) kernel.repeat(operationNames.indexOf(operation), 1)
  })
}

/** Enough turns that the call around the loop costs under a thousandth of it. */
function loopLength({ coordinates, inversion }: Parts): number {
  if (inversion) return 32
  return coordinates ? 256 : 2048
}

export function createOperation(bench: Bench, plan: OperationPlan): Operation {
  const { id, description, curve, coordinates, operation, inversion } = plan
  const record = () => recordOperations(bench, plan, [operation])
  return Object.freeze<Operation>({
    id,
    description,
    curve: curve.name,
    coordinates: coordinates?.name ?? 'field',
    operation,
    ...(inversion && { inversion: inversion.name }),
    count: () => countsOf(record()),
    trace: () =>
      record()
        .events()
        .flatMap(({ hook }) => fieldOperations[hook] ?? []),
    workload() {
      const setting = operationSetting(bench, plan)
      const kernel = bench.start('timed', setting)
      kernel.begin()
      const [index, operations] = [operationNames.indexOf(operation), loopLength(plan)]
      function run() {
        if (!kernel.holds(setting)) {
          kernel.prepare(setting)
          kernel.begin()
        }
        kernel.repeat(index, operations)
      }
      return { run, operations, counts: countsOf(record()) }
    },
  })
}
