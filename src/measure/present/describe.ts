/** What a reader must be told beside a report's figures, in whatever form they are shown. */

import { formatSi } from '../report/figures.js'
import type { NamedReport, Report } from '../report/report.js'
import { Rounds } from '../report/rounds.js'

/** Each text once, in order. */
export const unique = (texts: readonly (string | undefined)[]): string[] => [
  ...new Set(texts.flatMap((text) => text ?? [])),
]

const mostRounds = ({ results }: Report) =>
  results.reduce((most, { rounds }) => Math.max(most, rounds), 0)

export function describeMachine({ machine, results }: Report): string {
  const backends = unique(results.map(({ backend }) => backend)).join(' and ')
  const facts = [
    machine.cpu,
    machine.runtime,
    machine.curvewatt && `curvewatt ${machine.curvewatt}`,
    backends && `WebAssembly back end: ${backends}`,
  ]
  return facts.filter(Boolean).join(', ')
}

/** `mark` is how the interval is shown: `±`, or the whisker of a chart. */
export function describeMethod(report: Report, mark = '±'): string {
  const { effort, windowSeconds } = report.settings
  const [rounds, { processes }] = [mostRounds(report), new Rounds(report)]
  const windows = `${rounds} ${rounds === 1 ? 'round' : 'rounds'} of ${formatSi(windowSeconds, 's')}`
  const head = `Effort: ${effort}, ${windows}`
  if (rounds <= 1) return `${head}, which gives no interval`
  if (processes <= 1) return `${head}; ${mark} is the 95% interval`
  return `${head} in ${processes} processes; ${mark} is the 95% interval between them`
}

export function describeEnergy({ basis, scope, meter, settings }: Report): string {
  const bases = {
    measured: `measured (${scope})${meter ? ` by ${meter}` : ''}, other programs included`,
    battery: `estimated from the battery (${scope}); its ± are bounds`,
    modelled: `modelled as time × ${settings.watts} W; no meter was read`,
  }
  return `Energy: ${bases[basis]}`
}

/** Nothing unless some workload states the bytes that it sends. */
export function describeRadio({ results, settings }: Report): string | undefined {
  if (results.every(({ bytesSent }) => bytesSent === undefined)) return undefined
  const radio = settings.radioJoulesPerByte
  const cost = radio ? `; the radio is modelled at ${formatSi(radio, 'J')} a byte` : ''
  return `Bytes are those sent in both directions${cost}`
}

/** The machine, the method and the source of the joules, a line for each. */
export function describeRun(report: Report, mark?: string): string[] {
  return [describeMachine(report), describeMethod(report, mark), describeEnergy(report)]
}

/** The lines that `about` gives for each run. One that is not true of all is led by its run's name. */
export function aboutRuns(
  runs: readonly NamedReport[],
  about: (report: Report) => readonly string[],
): string[] {
  const told = runs.map(({ name, report }) => ({ name, lines: about(report) }))
  const isCommon = (line: string) => told.every(({ lines }) => lines.includes(line))
  return [
    ...told.flatMap(({ name, lines }) =>
      lines.filter((line) => !isCommon(line)).map((line) => `${name}: ${line}`),
    ),
    ...(told[0]?.lines.filter(isCommon) ?? []),
  ]
}

export function describeRuns(runs: readonly NamedReport[]): string[] {
  return aboutRuns(runs, (report) => describeRun(report))
}
