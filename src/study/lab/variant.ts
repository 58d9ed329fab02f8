import { methods } from '../../catalog/algorithms.js'
import type { Point } from '../../catalog/lab-curves.js'
import { codedError } from '../../errors.js'
import type { Bench, Builds } from './bench.js'
import { leakageOf } from './leakage.js'
import type { VariantPlan } from './matrix.js'
import { scalarsFor } from './scalars.js'
import { countsOf, meanCounts, traceOf } from './trace.js'
import type { Variant } from './types.js'

export function createVariant(bench: Bench, plan: VariantPlan): Variant {
  const { id, description, curve, coordinates, algorithm, inversion } = plan
  const method = methods.indexOf(algorithm.method)

  /** Checks the arguments; `run` is then the multiplication and nothing else. */
  function ready(build: keyof Builds, k: bigint, point?: Point) {
    const kernel = bench.start(build, bench.setting(coordinates, inversion, point))
    const scalar = kernel.scalar(bench.checkScalar(k))
    return { kernel, run: () => kernel.multiply(scalar, method, algorithm.width) }
  }

  function record(k: bigint, point?: Point) {
    const { kernel, run } = ready('counted', k, point)
    return kernel.record(run)
  }

  return Object.freeze<Variant>({
    id,
    description,
    curve: curve.name,
    coordinates: coordinates.name,
    algorithm: algorithm.name,
    inversion: inversion.name,
    multiply(k, point) {
      const { kernel, run } = ready('timed', k, point)
      run()
      const result = kernel.result()
      return curve.family === 'edwards' && result?.x === 0n && result.y === 1n ? null : result
    },
    count: (k, point) => countsOf(record(k, point)),
    trace: (k, point) => traceOf(record(k, point)),
    leakage: (k, point) => leakageOf(traceOf(record(k, point)), algorithm),
    workload(scalars = scalarsFor(curve), point = curve.generator) {
      const list: readonly bigint[] = Array.isArray(scalars) ? scalars : [scalars]
      if (list.length === 0) {
        throw codedError('out-of-range', 'A workload needs at least one scalar.', RangeError)
      }
      const counts = meanCounts(Array.from(list, (k) => countsOf(record(k, point))))
      const setting = bench.setting(coordinates, inversion, point)
      const kernel = bench.start('timed', setting)
      const inputs = list.map((k) => kernel.scalar(k))
      let turn = 0
      function run() {
        if (!kernel.holds(setting)) kernel.prepare(setting)
        kernel.multiply(inputs[turn] as Uint8Array, method, algorithm.width)
        turn = (turn + 1) % inputs.length
      }
      return { run, operations: 1, counts }
    },
  })
}
