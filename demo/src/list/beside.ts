/** Which results stand side by side: those that the visitor ticked, or a run and the one it repeats. */

import { computed } from '@preact/signals'
import { Entry, moment } from './entry.js'
import { type Run, runs } from './run.js'

export interface Lineup {
  /** The first is the one that the others are divided by. */
  readonly runs: readonly Run[]
  /** Puts them in another order or, given none, ends the line-up. */
  arrange(runs: readonly Run[]): void
}

/** There is a colour for each. */
export const mostTicked = 6

export const tickedRuns = computed(() => {
  const since = (run: Run) => Number(run.besideSince.value)
  // An undone removal, or a tick in another tab, can bring one too many.
  return runs.value
    .filter(since)
    .sort((a, b) => since(a) - since(b))
    .slice(0, mostTicked)
})

function tick(chosen: readonly Run[]): void {
  const dropped = runs.value.filter((run) => run.besideSince.value && !chosen.includes(run))
  void Entry.keep([
    ...dropped.map((run) => [run, { notes: { besideSince: '' } }] as const),
    ...chosen.map((run) => [run, { notes: { besideSince: String(moment()) } }] as const),
  ])
}

export const tickedLineup = (): Lineup | undefined =>
  tickedRuns.value.length > 1 ? { runs: tickedRuns.value, arrange: tick } : undefined

export const pairNote = (ids: readonly string[]) => ids.join()

/** A run and the saved one that it repeats. The pair is the run's own, and leaves the ticks alone. */
function pairOf(run: Run): Lineup | undefined {
  const ids = run.pairIds.value.split(',')
  const pair = ids.flatMap((id) => runs.value.find((each) => each.id === id) ?? [])
  const arrange = (chosen: readonly Run[]) => {
    run.pairIds.value = pairNote(chosen.map(({ id }) => id))
  }
  return pair.length > 1 ? { runs: pair, arrange } : undefined
}

/** What to show beside a run: the visitor's own choice if the run is in it, or else its pair. */
export const lineupWith = (run: Run): Lineup | undefined =>
  (tickedRuns.value.includes(run) ? tickedLineup() : undefined) ?? pairOf(run)
