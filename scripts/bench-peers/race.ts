/** What a race is made of. The timing and the statistics are those of `curvewatt/measure`. */
import type { Task } from '../../src/measure/run/runner.js'

export interface Contestant extends Task {
  /** `operation: who`, such as `P-256 derive: noble`. Its time is set against `operation: curvewatt`. */
  readonly id: string
}

export const operationOf = (id: string): string => id.slice(0, id.lastIndexOf(': '))

/** A contestant whose every call is so many operations. `work` is told how many calls came before. */
export function many(id: string, operations: number, work: (index: number) => unknown): Contestant {
  let calls = 0
  return { id, operations, run: () => work(calls++) }
}

/** A contestant whose every call is one operation. */
export const once = (id: string, work: (index: number) => unknown): Contestant => many(id, 1, work)

export interface RaceSetting {
  /** Whether the user asked for this subject: a curve's name, or a word such as `pool`. */
  wants(subject: string): boolean
  /** An entry of the commit that `--against` names, if it is given and has that entry. */
  earlier<Entry>(entry: string): Promise<Entry | undefined>
  /** One of the bundles that overlay-bundles.ts made. */
  bundled<Module>(name: string): Promise<Module>
}

/**
 * What each file in races/ exports by default. All their contestants are measured in one run. A file
 * whose name ends in `.node.ts` or `.browser.ts` runs only there, and one that ends in `.native.ts`
 * runs in a Node process beside the engine.
 */
export type Entrants = (setting: RaceSetting) => Promise<Contestant[]>

/** Today's export under the name `curvewatt` and, if the earlier commit has it, that under `earlier`. */
export async function versionsOf<Export>(
  { earlier }: RaceSetting,
  entry: string,
  name: string,
  current: Export,
): Promise<[who: string, version: Export][]> {
  const before = (await earlier<Record<string, Export>>(entry))?.[name]
  return Object.entries({ curvewatt: current, ...(before && { earlier: before }) })
}
