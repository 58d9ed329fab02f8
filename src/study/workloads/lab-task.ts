/** Checks a workload of the lab, and makes it ready to time. This loads the lab's modules. */
import { samePoint } from '../lab/curves/group.js'
import { getVariant, sampleScalars } from '../lab/lookup.js'
import type { OperationPlan, VariantPlan } from '../lab/matrix.js'
import { createOperation } from '../lab/operation.js'
import type { Variant } from '../lab/types.js'
import { checkResult } from './support.js'
import type { Workload } from './types.js'

/** Throws unless (n + 1)·G is G, and affine double-and-add agrees on a scalar that is timed. */
function check(variant: Variant, { curve }: VariantPlan | OperationPlan): void {
  const plain = getVariant({ curve, coordinates: 'affine', algorithm: 'binary' })
  const [k = 0n] = sampleScalars(curve)
  const isRight =
    samePoint(variant.multiply(curve.order + 1n), curve.generator) &&
    samePoint(variant.multiply(k), plain.multiply(k))
  checkResult(isRight, `${variant.id} gave a wrong point`)
}

export function labTask(plan: VariantPlan | OperationPlan): Workload {
  const { curve, coordinates, inversion, lanes } = plan
  // An operation is right if a multiplication that is made of it is.
  const simplest = coordinates?.addition === 'differential' ? 'ladder' : 'binary'
  const variant = getVariant({
    curve,
    coordinates: coordinates ?? 'affine',
    algorithm: 'algorithm' in plan ? plan.algorithm.name : simplest,
    inversion: inversion?.name,
    lanes,
  })
  check(variant, plan)
  const { run, operations, counts } = (
    'algorithm' in plan ? variant : createOperation(plan)
  ).workload()
  // The counts that published costs are made of.
  const { mul, sqr, mulConstant, inv, add } = counts
  return { run, operations, counts: { mul, sqr, mulConstant, inv, add } }
}
