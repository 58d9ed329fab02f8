/** Adds up the steps of exchanges that were measured one step at a time. */

import { perRound, type Report, type Result, type Window, withAssumptions } from 'curvewatt/measure'

/** All that both parties do, and the steps whose `wireBytes` are the two messages. */
const protocols = [
  { steps: ['keygen', 'keygen', 'derive', 'derive'], messages: ['derive', 'derive'] },
  {
    steps: ['alice/keygen', 'bob/keygen', 'alice/derive', 'bob/derive'],
    messages: ['alice/keygen', 'bob/keygen'],
  },
  { steps: ['keygen', 'encapsulate', 'decapsulate'], messages: ['keygen', 'encapsulate'] },
]

/** The last segment of a sum's id. It is not `exchange`, whose ECDH keys are compressed. */
export const summed = 'all-steps'

const note = `${summed} is the sum of both parties’ steps, round by round, with the keys in the form that was timed.`

function exchangesIn({ results }: Report) {
  const byId = new Map(results.map((result) => [result.workload, result]))
  const schemes = results.flatMap(
    ({ workload }) => /^(.+?)(?:\/alice|\/bob)?\/keygen$/.exec(workload)?.[1] ?? [],
  )
  return [...new Set(schemes)].flatMap((scheme) => {
    const resultOf = (step: string) => byId.get(`${scheme}/${step}`)
    const protocol = protocols.find(({ steps }) => steps.every(resultOf))
    if (!protocol) return []
    // The first encoding is the one that was timed.
    const [there, back] = protocol.messages.map(
      (step) => Object.values(resultOf(step)?.wireBytes ?? {})[0],
    )
    if (!there || !back) return []
    const steps = protocol.steps.map((step) => `${scheme}/${step}`)
    return [{ workload: `${scheme}/${summed}`, steps, bytesSent: there + back }]
  })
}

/** A window of one whole exchange for each round in which all of its steps count. */
function windowsOf(report: Report, workload: string, steps: readonly string[]): Window[] {
  const watts = perRound(report, steps, 'watts')
  const ofRound = new Map(report.windows.map((window) => [window.round, window]))
  return [...perRound(report, steps)].map(([round, seconds]) => {
    const { start, end, process } = ofRound.get(round) as Window
    return { round, process, workload, start, end, seconds, operations: 1, watts: watts.get(round) }
  })
}

/** The report with its exchanges' totals as results, if it holds their steps and nothing else. */
export function withWholeExchanges(report: Report): Report {
  const exchanges = report.basis === 'battery' ? [] : exchangesIn(report)
  const steps = new Set(exchanges.flatMap((exchange) => exchange.steps))
  if (exchanges.length < 2 || steps.size < report.results.length) return report
  // `withAssumptions` works every result's figures out afresh, from the windows.
  const totals = exchanges.map(
    ({ workload, bytesSent }) => ({ workload, bytesSent, note }) as Result,
  )
  const windows = exchanges.flatMap(({ workload, steps }) => windowsOf(report, workload, steps))
  return withAssumptions(
    {
      ...report,
      results: [...totals, ...report.results],
      windows: [...report.windows, ...windows],
    },
    {},
  )
}
