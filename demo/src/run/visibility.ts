/** A browser slows a hidden tab, so what was measured in one does not count. */

import { dropWindows, type Report } from 'curvewatt/measure'

const hiddenSpans: { from: number; to: number }[] = []

function note(): void {
  const last = hiddenSpans.at(-1)
  if (last && last.to === Number.POSITIVE_INFINITY) last.to = Date.now()
  if (document.hidden) hiddenSpans.push({ from: Date.now(), to: Number.POSITIVE_INFINITY })
}

document.addEventListener('visibilitychange', note)
note()

export const withoutHiddenWindows = (report: Report): Report =>
  dropWindows(report, ({ start, end }) =>
    hiddenSpans.some(({ from, to }) => from < end && to > start) ? 'the tab was hidden' : undefined,
  )
