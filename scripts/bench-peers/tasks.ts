/** Turns the races into the tasks of a module, which each fresh process or page loads. */
import { p256, setBackend } from '../../src/entries/index.js'
import { codedError } from '../../src/errors.js'
import type { Task, Tasks } from '../../src/measure/run/runner.js'
import type { Entrants, RaceSetting } from './race.js'

export interface Choice {
  /** A pattern over subjects: curve names, `pool`, `first call` and others. */
  readonly only: string
  readonly baseline: boolean
}

/** By name: the entries of an earlier commit's build, and the bundles of real packages' jobs. */
export type Loaders = Readonly<Record<string, () => Promise<unknown>>>

export async function tasksOf(
  choice: Choice,
  races: readonly Entrants[],
  loaders: Loaders,
): Promise<Tasks> {
  const only = new RegExp(choice.only, 'i')
  const setting: RaceSetting = {
    wants: (subject) => only.test(subject),
    earlier: async <Entry>(entry: string) => (await loaders[entry]?.()) as Entry | undefined,
    bundled: async <Module>(name: string) => (await loaders[name]?.()) as Module,
  }
  if (choice.baseline) {
    setBackend('simd')
    ;(await setting.earlier<{ setBackend: typeof setBackend }>('index'))?.setBackend('simd')
  }
  const backend = p256.backend()
  const tasks: Record<string, Task> = {}
  for (const entrants of races) {
    for (const { id, ...task } of await entrants(setting)) {
      if (id in tasks) throw new Error(`Two contestants are named "${id}".`)
      tasks[id] = id.endsWith(': curvewatt') ? { backend, ...task } : task
    }
  }
  if (Object.keys(tasks).length === 0) throw codedError('no-contestants', 'No subject matches.')
  return tasks
}
