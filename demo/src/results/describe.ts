/** What a reader must know to judge a run's figures. */

import type { Report } from 'curvewatt/measure'
import { unique } from '../../../src/measure/present/describe.js'
import { warningsOf } from '../../../src/measure/report/doubts.js'
import { describeSource } from '../energy/source.js'
import type { Run } from '../list/run.js'
import { counted, formatDate, formatTick } from '../ui/format.js'

const browsers = [/Edg\/\d+/, /Firefox\/\d+/, /Chrome\/\d+/, /Version\/\d+(?=.*Safari)/]
const systems = [/Android/, /iPhone|iPad/, /Windows/, /Mac(?=intosh)/, /Linux/]

const firstMatch = (patterns: readonly RegExp[], text: string) =>
  patterns.flatMap((pattern) => pattern.exec(text) ?? [])[0]

/** `AMD EPYC · Chrome 140` or, where no server named the processor, `Android · Chrome 140`. */
export function describeMachine({ machine }: Report): string {
  const runtime = String(machine.runtime ?? '')
  const browser = firstMatch(browsers, runtime)
    ?.replace('Edg', 'Edge')
    .replace('Version', 'Safari')
    .replace('/', ' ')
  const device = machine.cpu ?? firstMatch(systems, runtime)
  return [device, browser ?? runtime].filter(Boolean).join(' · ') || 'Unknown machine'
}

/** Dropped windows leave some figures with fewer rounds than others, and then both ends are given. */
export function describeMethod({ settings, results, basis, complete }: Report): string {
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
  `${run.name}: ${describeRun(run.figures.value)} · Joules: ${describeSource(run.figures.value)}`

const webCryptoNote = 'WebCrypto does the same job from the same bytes, awaited one call at a time.'

/** Its warnings, the windows that were left out, and its workloads' notes. */
export function caveatsOf(run: Run): string[] {
  const notes = run.figures.value.results.map(
    ({ workload, note }) => note ?? (workload.includes('/webcrypto/') ? webCryptoNote : undefined),
  )
  // The method's line already says how many rounds there are, also while more are to come.
  return unique([...warningsOf({ ...run.report.value, complete: true }), ...notes])
}
