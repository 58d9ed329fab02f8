/** Which entry each view shows, and bringing one before the visitor's eyes. */

import { batch, computed, signal } from '@preact/signals'
import { useEffect, useRef } from 'preact/hooks'
import { goTo, paperId } from '../selection.js'
import { type Entry, entries, lastChosen } from './entry.js'
import { Run, runs } from './run.js'
import { TraceFile } from './trace-file.js'

export const runsOfPaper = (id: string | undefined) =>
  runs.value.filter(({ content }) => content.value.paper?.id === id)

/** What Compare shows: any run but a paper's. */
export const comparedRun = computed(() => lastChosen(runsOfPaper(undefined)))

/** What Energy shows, unless there is a loose trace. */
export const latestRun = computed(() => lastChosen(runs.value))

/** A trace that was chosen after that run, and does not give it its joules. */
export const looseTrace = computed(() => {
  const entry = lastChosen(entries.value)
  const isLoose = entry instanceof TraceFile && entry !== latestRun.value?.joined.value?.trace
  return isLoose ? entry : undefined
})

/** The run that Papers has on screen. That view sets it, as it alone knows the papers. */
export const judgedRun = signal<Run | undefined>(undefined)

export const runsMeteredBy = (trace: TraceFile) =>
  runs.value.filter((run) => run.joined.value?.trace === trace)

/** The entry whose card is to be scrolled into view. */
export const toReveal = signal<Entry | undefined>(undefined)

/** Chooses an entry, and goes to the view that shows it best. */
export function show(entry: Entry): void {
  batch(() => {
    const run = entry instanceof TraceFile ? lastChosen(runsMeteredBy(entry)) : undefined
    entry.choose()
    run?.choose()
    toReveal.value = run ?? entry
    const paper = entry instanceof Run && entry.content.value.paper
    goTo(paper ? 'papers' : entry instanceof Run ? 'compare' : 'energy')
    if (paper) paperId.value = paper.id
  })
}

/** Brings a card into view, and never leaves the focus on something that is out of sight. */
export function reveal(card: HTMLElement): void {
  const focused = document.activeElement
  // The button that led here may have gone with its view, or be about to go with its notice.
  const staysInPage = focused?.closest('main, header')
  if (!staysInPage) {
    card.tabIndex = -1
    card.focus({ preventScroll: true })
  }
  const { top } = card.getBoundingClientRect()
  if (top >= 0 && top <= 0.6 * innerHeight) return
  card.scrollIntoView({ block: 'start' })
  if (focused?.closest('main')) focused.scrollIntoView({ block: 'nearest' })
}

/** A ref for the card that shows `entry`. */
export function useReveal<Card extends HTMLElement = HTMLElement>(entry: Entry | undefined) {
  const card = useRef<Card>(null)
  const isWanted = entry !== undefined && toReveal.value === entry
  useEffect(() => {
    if (!isWanted) return
    toReveal.value = undefined
    if (card.current) reveal(card.current)
  }, [isWanted])
  return card
}
