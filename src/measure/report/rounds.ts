/** From a run's windows to values by round, and from those to an interval. */

import { estimate, meanOf, median } from '../statistics.js'
import type { Estimate, Report, Window } from './report.js'

/** What a window gives. All but `watts` are per operation. */
export type Measured = 'seconds' | 'grossJoules' | 'netJoules' | 'watts'

export type Run = Omit<Report, 'results'>

/** A value for each round that has one. */
export type ByRound = Map<number, number>

function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** `formula` over the columns' values, in each round where all have one and the result is finite. */
export function combine(
  columns: readonly ByRound[],
  formula: (...values: number[]) => number,
): ByRound {
  const combined = [...(columns[0]?.keys() ?? [])].map(
    (round) => [round, formula(...columns.map((c) => c.get(round) ?? Number.NaN))] as const,
  )
  return new Map(combined.filter(([, value]) => Number.isFinite(value)))
}

/** A run's windows that were not dropped, sorted once so that each workload's are found at once. */
export class Rounds {
  readonly #run: Run
  readonly #windows = new Map<string | null, Window[]>()
  readonly #processOfRound = new Map<number, number | undefined>()
  readonly #idleWatts: Map<number, number | undefined>

  constructor(run: Run) {
    this.#run = run
    for (const window of run.windows) {
      if (window.dropped === undefined) append(this.#windows, window.workload, window)
      this.#processOfRound.set(window.round, window.process)
    }
    this.#idleWatts = new Map(this.windowsOf(null).map(({ round, watts }) => [round, watts]))
  }

  /** How many rounds were run. */
  get count(): number {
    return this.#processOfRound.size
  }

  /** How many processes or pages ran a round. */
  get processes(): number {
    return new Set(this.#processOfRound.values()).size
  }

  windowsOf(workload: string | null): readonly Window[] {
    return this.#windows.get(workload) ?? []
  }

  /** One workload's values. A model has no watts and no net energy. */
  values(workload: string, quantity: Measured): ByRound {
    const values = this.windowsOf(workload).map(
      (window) => [window.round, this.#valueIn(window, quantity)] as const,
    )
    return new Map(values.filter(([, value]) => Number.isFinite(value)))
  }

  /** The mean of each process's values. */
  byProcess(values: ByRound): number[] {
    const groups = new Map<number | undefined, number[]>()
    for (const [round, value] of values) append(groups, this.#processOfRound.get(round), value)
    return [...groups.values()].map(meanOf)
  }

  /**
   * Null for no values. Rounds in one process share its compiled code and its memory layout, so
   * where there were several processes the interval is over their means. The median is the rounds'.
   */
  estimate(values: ByRound): Estimate | null {
    if (values.size === 0) return null
    const [means, all] = [this.byProcess(values), [...values.values()]]
    return { ...estimate(means.length > 1 ? means : all), median: median(all) }
  }

  #valueIn({ round, seconds, operations, watts = Number.NaN }: Window, quantity: Measured): number {
    const { basis, settings } = this.#run
    const secondsPerOp = seconds / operations
    switch (quantity) {
      case 'seconds':
        return secondsPerOp
      case 'watts':
        return watts
      case 'grossJoules':
        return (basis === 'modelled' ? settings.watts : watts) * secondsPerOp
      case 'netJoules':
        return (watts - (this.#idleWatts.get(round) ?? Number.NaN)) * secondsPerOp
    }
  }
}
