/** Warnings that follow from a report's own figures, and so change whenever it is revised. */

import { formatMargin, listSome, marginOf } from './figures.js'
import type { Report, Result } from './report.js'
import { Rounds } from './rounds.js'

/** An interval that reaches further than this share of its mean cannot tell most rivals apart. */
const widestUsableMargin = 0.25

const tooNoisy = 'Too noisy to use:'
const tooFew = 'Fewer rounds than stated:'

function noiseIn({ workload, secondsPerOp, energy }: Result): string[] {
  const figures = {
    time: secondsPerOp,
    // A model's energy only repeats the time, and a battery's margin is its bounds, not noise.
    energy: energy.basis === 'measured' && energy.grossJoulesPerOp,
    'net energy': energy.netResolved && energy.netJoulesPerOp,
  }
  const noisy = Object.entries(figures).flatMap(([name, figure]) =>
    figure && (marginOf(figure) ?? 0) > widestUsableMargin ? `${name} ${formatMargin(figure)}` : [],
  )
  return noisy.length > 0 ? [`${workload} (${noisy.join(', ')})`] : []
}

function shortfallIn({ workload, rounds: timed, energy }: Result, rounds: Rounds): string[] {
  const metered = energy.basis === 'measured' ? rounds.values(workload, 'watts').size : timed
  const netted = energy.netJoulesPerOp ? rounds.values(workload, 'netJoules').size : metered
  const short = [
    ...(timed < rounds.count ? [`time from ${timed}`] : []),
    ...(metered < timed ? [`energy from ${metered}`] : []),
    ...(netted < metered ? [`net energy from ${netted}`] : []),
  ]
  return short.length > 0 ? [`${workload} (${short.join(', ')} of ${rounds.count})`] : []
}

/** The report's warnings, with those about noise and missing rounds worked out afresh. */
export function withDoubts({ basis, results, warnings }: Report, rounds: Rounds): string[] {
  const noisy = results.flatMap(noiseIn)
  // On a battery each workload runs for as many windows as it needs.
  const short = basis === 'battery' ? [] : results.flatMap((result) => shortfallIn(result, rounds))
  const remedy = 'Quieten the machine, or raise the effort.'
  return [
    ...warnings.filter((warning) => !warning.startsWith(tooNoisy) && !warning.startsWith(tooFew)),
    ...(noisy.length > 0 ? [`${tooNoisy} ${listSome(noisy, 20)}. ${remedy}`] : []),
    ...(short.length > 0 ? [`${tooFew} ${listSome(short, 20)}.`] : []),
  ]
}

/** How many windows were left out, for each reason. */
function exclusions({ windows }: Report): string[] {
  const counts = new Map<string, number>()
  for (const { dropped, unmetered } of windows) {
    const what = dropped ? `dropped: ${dropped}` : unmetered && `without energy: ${unmetered}`
    if (what) counts.set(what, (counts.get(what) ?? 0) + 1)
  }
  return [...counts].map(([what, count]) => `${count} of ${windows.length} windows ${what}.`)
}

/** The report's own warnings, with the windows that were left out and a run that stopped early. */
export function warningsOf(report: Report): string[] {
  const stopped = 'The run stopped early. These figures are from the part that finished.'
  // A saved report may come from a version that did not yet warn of noise.
  const own = withDoubts(report, new Rounds(report))
  return [...new Set([...own, ...exclusions(report), ...(report.complete ? [] : [stopped])])]
}
