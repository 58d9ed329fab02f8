/** What a reader must know to judge a run's figures. */

import { type Report, warningsOf } from 'curvewatt/measure'
import { describeWorkload } from 'curvewatt/workloads'
import { describeJoules } from '../energy/source.js'
import type { Run } from '../list/run.js'
import { traceFiles } from '../list/trace-file.js'
import { counted, formatDate, formatTick, withoutFlags } from '../ui/format.js'
import { refusalOf } from '../ui/quantity.js'

const browsers = [/Edg\/\d+/, /Firefox\/\d+/, /Chrome\/\d+/, /Version\/\d+(?=.*Safari)/]
const systems = [/Android/, /iPhone|iPad/, /Windows/, /Mac(?=intosh)/, /Linux/]

const firstMatch = (patterns: readonly RegExp[], text: string) =>
  patterns.flatMap((pattern) => pattern.exec(text) ?? [])[0]

/** `AMD EPYC · Chrome 140` or, where no server named the processor, `Android · Chrome 140`. */
function describeMachine({ machine }: Report): string {
  const runtime = String(machine.runtime ?? '')
  const browser = firstMatch(browsers, runtime)
    ?.replace('Edg', 'Edge')
    .replace('Version', 'Safari')
    .replace('/', ' ')
  const device = machine.cpu ?? firstMatch(systems, runtime)
  return [device, browser ?? runtime].filter(Boolean).join(' · ') || 'Unknown machine'
}

/** Dropped windows leave some figures with fewer rounds than others, and then both ends are given. */
function describeMethod({ settings, results, basis, complete }: Report): string {
  if (results.length === 0) return 'no window counted'
  if (basis === 'battery') return 'drain test; energy has bounds, not intervals'
  const counts = results.map(({ rounds }) => rounds).sort((a, b) => a - b)
  const [least = 0, most = 0] = [counts[0], counts.at(-1)]
  const kept = least < most ? `${least} to ${most}` : most
  const all = complete && least === settings.rounds
  const done = all ? counted(most, 'round') : `${kept} of ${settings.rounds} rounds`
  const intervals = most > 1 ? '; 95% intervals' : ''
  return `${done} of ${formatTick(settings.windowSeconds, 's')}${intervals}`
}

/** Whose it is: measured by this page, or opened from a file. */
export function describeOrigin({ content }: Run): string {
  const { file, report } = content.value
  const date = formatDate(report.startedAt)
  return file ? `Run on ${date}, opened from ${file}` : `Run here on ${date}`
}

/** The machine and the method, in a line. */
export const describeRun = (report: Report) =>
  `${describeMachine(report)} · ${describeMethod(report)}`

/** A run in one line, for a picture or a legend, where nothing else says what it is. */
export const describeFully = (run: Run) =>
  `${run.name}: ${describeRun(run.figures.value)} · Joules: ${describeJoules(run)}`

const webCryptoNote = 'WebCrypto does the same job from the same bytes, awaited one call at a time.'

/** Why figures are missing that the visitor asked for. */
function withheldIn(run: Run): string[] {
  const [joules, radio] = [run.whyNoJoules.value, run.sends && refusalOf(run.radio)]
  const trace = traceFiles.value.find(({ id }) => id === run.traceId.value)
  const unjoined = trace && !run.joined.value && run.joinWith(trace).problem
  return [
    ...(joules ? [`The joules are withheld. ${joules}`] : []),
    ...(radio ? [`Totals with sending are withheld. ${radio}`] : []),
    ...(unjoined ? [`${trace.name} is not joined to it. ${unjoined}`] : []),
  ]
}

/** What is withheld, the command's warnings, and its workloads' notes. */
export function caveatsOf(run: Run): string[] {
  const report = run.report.value
  const notes = report.results.flatMap(
    ({ workload, note }) =>
      note ?? (describeWorkload(workload).maker === 'webcrypto' ? webCryptoNote : []),
  )
  // A run that is still under way has not stopped early.
  const complete = report.complete || run.isUnderWay.value
  const warnings = warningsOf({ ...report, complete }).map(withoutFlags)
  return [...new Set([...withheldIn(run), ...warnings, ...notes])]
}
