import { isBuiltIn, labCurves } from '../lab/curves/built-in.js'
import { type Definitions, libraryOf } from '../lab/definitions.js'
import {
  descriptionOf,
  fieldRefusal,
  idOf,
  type OperationPlan,
  operationPlans,
  type VariantPlan,
  variantPlans,
} from '../lab/matrix.js'
import { isDefined } from '../lab/systems.js'
import type { WorkloadEntry, WorkloadFamily } from './types.js'

type Plan = VariantPlan | OperationPlan

/** The key under which an entry keeps its plan. Copying an entry keeps it, and JSON leaves it out. */
const PLAN = Symbol('plan')

const entryOf = (plan: Plan): WorkloadEntry & { readonly [PLAN]: Plan } => ({
  id: idOf(plan),
  description: descriptionOf(plan),
  load: async () => (await import('./lab-task.js')).labTask(plan),
  [PLAN]: plan,
})

/** The same workload on two lanes, if it is one of the lab's over a prime field. */
export function onTwoLanes<Entry extends WorkloadEntry>(entry: Entry): Entry | undefined {
  if (!(PLAN in entry)) return undefined
  const plan = { ...(entry[PLAN] as Plan), lanes: 2 } as const
  return fieldRefusal(plan) ? undefined : { ...entry, ...entryOf(plan) }
}

/** Every variant of the lab and every single operation. None is in the default run. */
export const labFamily: WorkloadFamily = {
  name: 'lab',
  entries: () =>
    labCurves.flatMap((curve) => [...variantPlans(curve), ...operationPlans(curve)].map(entryOf)),
}

/**
 * The workloads that a user's curves and formulas add to the lab's: every system on their curves,
 * and their systems on every curve. Throws if a definition is faulty.
 */
export function labFamilyOf(definitions: Definitions): WorkloadFamily {
  const { curves, systems } = libraryOf(definitions)
  const entries = curves.flatMap((curve) => {
    const added = isBuiltIn(curve) ? systems.filter(isDefined) : systems
    return [...variantPlans(curve, added), ...operationPlans(curve, added)]
      .filter(({ coordinates }) => coordinates || !isBuiltIn(curve))
      .map(entryOf)
  })
  return { name: 'lab', entries: () => entries }
}
