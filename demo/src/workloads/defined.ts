/** Loads a workload of a visitor's curve or formulas. Only the worker imports this. */

import { readDefinition } from 'curvewatt/lab'
import { findWorkload, labFamilyOf, type WorkloadEntry } from 'curvewatt/workloads'
import { remembered } from '../lab/worker/remembered.js'

const read = remembered((text: string) => readDefinition(text))

/** Its result keeps the texts, so that the report can be run again anywhere. */
export function definedWorkload(id: string, definitions: readonly string[]): WorkloadEntry {
  const files = definitions.map((text) => read(text))
  const family = labFamilyOf({
    curves: files.flatMap(({ curves }) => curves),
    formulas: files.flatMap(({ formulas }) => formulas),
  })
  const entry = findWorkload(id, family.entries())
  if (!entry) throw new Error(`The curves and formulas that came with ${id} do not define it.`)
  return { ...entry, load: async () => ({ ...(await entry.load()), definitions }) }
}
