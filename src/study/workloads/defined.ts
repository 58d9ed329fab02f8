/** Workloads of a user's curves and formulas. Each carries their texts, to its host and its report. */

import { libraryOf } from '../lab/definitions.js'
import { type Defined, definitionText } from '../lab/formula/definition-text.js'
import { splitId } from '../lab/matrix.js'
import { labFamilyOf } from './lab.js'
import type { ListedWorkload, Workload, WorkloadEntry } from './types.js'

interface DefinedWorkload extends ListedWorkload {
  /** The texts that it needs, and no others. */
  readonly definitions: readonly string[]
}

export function definedWorkloads(defined: Defined): DefinedWorkload[] {
  const [family, library] = [labFamilyOf(defined), libraryOf(defined)]
  const texts = new Map(
    [...defined.curves, ...defined.formulas].map((each) => [each, definitionText(each)]),
  )
  return family.entries().map((entry) => {
    const [curve, system] = splitId(entry.id, library).parts
    const needed = [
      ...defined.curves.filter(({ name }) => name === curve),
      ...defined.formulas.filter(({ name }) => name === system),
    ]
    return {
      ...entry,
      family: family.name,
      definitions: needed.map((each) => texts.get(each) as string),
    }
  })
}

export const definitionsOf = (entry: WorkloadEntry): readonly string[] | undefined =>
  (entry as Partial<DefinedWorkload>).definitions

export async function loadWithDefinitions(entry: WorkloadEntry): Promise<Workload> {
  const [workload, definitions] = [await entry.load(), definitionsOf(entry)]
  return definitions ? { ...workload, definitions } : workload
}
