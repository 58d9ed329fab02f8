/** The whole comparison, as each runtime performs it. */
import { p256, setBackend } from '../../src/entries/index.js'
import { racePool } from './pool.js'
import { type Contestant, type Entrants, type RaceSetting, race } from './race.js'

export interface Settings {
  /** A pattern over subjects: curve names, `pool`, `first call` and others. */
  readonly only: string
  readonly rounds: number
  readonly baseline: boolean
}

/** By name: the entries of an earlier commit's build, and the bundles of real packages' jobs. */
export type Loaders = Readonly<Record<string, () => Promise<unknown>>>

export async function runComparison(
  settings: Settings,
  races: readonly Entrants[],
  entries: Loaders,
) {
  const only = new RegExp(settings.only, 'i')
  const setting: RaceSetting = {
    wants: (subject) => only.test(subject),
    earlier: async <Entry>(entry: string) => (await entries[entry]?.()) as Entry | undefined,
    bundled: async <Module>(name: string) => (await entries[name]?.()) as Module,
  }
  if (settings.baseline) {
    setBackend('simd')
    ;(await setting.earlier<{ setBackend: typeof setBackend }>('index'))?.setBackend('simd')
  }
  const contestants: Contestant[] = []
  for (const entrants of races) contestants.push(...(await entrants(setting)))
  const timings = await race(contestants, settings.rounds)
  if (setting.wants('pool')) timings.push(...(await racePool(settings.rounds)))
  return { backend: p256.backend(), timings }
}
