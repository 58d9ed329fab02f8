import { type LabCurve, labCurves } from '../../catalog/lab-curves.js'
import { operationPlans, variantPlans } from '../lab/matrix.js'
import type { LabWorkload, Variant } from '../lab/types.js'
import { checkResult } from './support.js'
import type { Workload, WorkloadFamily } from './types.js'

const loadLab = () => import('../lab/lookup.js')

/** Throws unless (n + 1)·G is G, and affine double-and-add agrees on a scalar that is timed. */
async function checkVariant(variant: Variant, { name, order, generator }: LabCurve): Promise<void> {
  const { getVariant, sampleScalars } = await loadLab()
  const plain = getVariant(`${name}/affine/binary/${variant.inversion}`)
  const [k = 0n] = sampleScalars(name)
  const pairs = [
    [variant.multiply(order + 1n), generator],
    [variant.multiply(k), plain.multiply(k)],
  ]
  const right = pairs.every(([a, b]) => a && b && a.x === b.x && a.y === b.y)
  checkResult(right, `${variant.id} gave a wrong point`)
}

/** Keeps the counts that published costs are made of. */
function shown({ run, operations, counts }: LabWorkload): Workload {
  const { mul, sqr, mulConstant, inv } = counts
  return { run, operations, counts: { mul, sqr, mulConstant, inv } }
}

/** Every variant of the lab and every single operation. None is in the default run. */
export const labFamily: WorkloadFamily = {
  name: 'lab',
  entries: () =>
    labCurves.flatMap((curve) => [
      ...variantPlans(curve).map(({ id, description }) => ({
        id,
        description,
        async load() {
          const variant = (await loadLab()).getVariant(id)
          await checkVariant(variant, curve)
          return shown(variant.workload())
        },
      })),
      ...operationPlans(curve).map(({ id, description, coordinates, inversion }) => ({
        id,
        description,
        async load() {
          const { getOperation, listVariants } = await loadLab()
          const parts = { coordinates: coordinates?.name, inversion: inversion?.name }
          // An operation is right if a multiplication that is made of it is.
          await checkVariant(listVariants({ curve: curve.name, ...parts })[0] as Variant, curve)
          return shown(getOperation(id).workload())
        },
      })),
    ]),
}
