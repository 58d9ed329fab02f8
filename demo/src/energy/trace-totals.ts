import { formatSi, type Totals, type Trace } from 'curvewatt/measure'
import { formatJoules, formatSeconds } from '../ui/format.js'

function describe({ scope, seconds, joules, meanWatts }: Totals): string {
  const figures = [
    joules && formatJoules(joules),
    meanWatts && `${formatSi(meanWatts, 'W')} on average`,
    seconds && `over ${formatSeconds(seconds)}`,
  ]
  return `${scope}: ${figures.filter(Boolean).join(', ')}`
}

/** A line for the processor, where the file has it, and one for each scope that is kept apart. */
export const describeTotals = (trace: Trace): string[] =>
  [trace, ...trace.apart].filter(({ scope }) => scope !== null).map(describe)
