import type { Report, Window } from '../../src/measure/report/report.js'
import { dropWindows } from '../../src/measure/report/summary.js'
import { median } from '../../src/measure/statistics.js'

const SLOWEST = 1.5

/**
 * Drops each window that ran much slower than its contestant's median in the same process. One pause
 * of the machine, or the collection of another contestant's garbage, can make a short window several
 * times as long. A process that is slow throughout keeps its windows, and widens the interval.
 */
export function withoutInterruptions(report: Report): Report {
  const seriesOf = ({ process, workload }: Window) => `${process} ${workload}`
  const paceOf = ({ seconds, operations }: Window) => seconds / operations
  const paces = new Map<string, number[]>()
  for (const window of report.windows) {
    paces.set(seriesOf(window), [...(paces.get(seriesOf(window)) ?? []), paceOf(window)])
  }
  return dropWindows(report, (window) =>
    paceOf(window) > SLOWEST * median(paces.get(seriesOf(window)) ?? [])
      ? `it took over ${SLOWEST} times the median of its process`
      : undefined,
  )
}
