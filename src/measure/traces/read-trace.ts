import { codedError } from '../../errors.js'
import { integrate, psysWarnings } from '../meters/series.js'
import { reportFormat } from '../report/report.js'
import { isAmount, positive } from '../run/settings.js'
import { decodeText, type FileContent } from '../text.js'
import { companion } from './companion.js'
import { energibridge } from './energibridge.js'
import { perfStat } from './perf-stat.js'
import { powerGadget } from './power-gadget.js'
import { powerjoular } from './powerjoular.js'
import { powermetrics } from './powermetrics.js'
import { type Line, type Reader, Source } from './source.js'
import type { Recording, Totals, Trace, TraceOptions } from './trace.js'
import { turbostat } from './turbostat.js'

const readers: readonly Reader[] = [
  companion,
  powerGadget,
  perfStat,
  turbostat,
  powermetrics,
  powerjoular,
  energibridge,
]

/** turbostat's preamble is the longest: several lines for each CPU. */
const searchedLines = 20_000
const longestHeader = 100_000

function recognise(source: Source, text: string): { reader: Reader; marked: Line } {
  let looked = 0
  for (const marked of source.lines()) {
    if (looked++ === searchedLines || marked.text.length > longestHeader) break
    const reader = readers.find(({ mark }) => mark.test(marked.text))
    if (reader) return { reader, marked }
  }
  if (looked === 0) throw codedError('empty-trace', 'The file is empty.')
  const head = text.slice(0, 1000)
  const what = head.includes(reportFormat)
    ? 'This is a report, not a trace.'
    : head.includes('\0') || head.includes('\uFFFD')
      ? 'This is not a text file. If it is compressed, or a workbook, unpack it or save it as CSV.'
      : 'No header or row of a known power trace was found.'
  const formats = readers.map(({ format }) => format).join(', ')
  throw codedError('unknown-trace', `${what} The formats that can be read are ${formats}.`)
}

/** Cells that are each in range can still give a step that is not. NaN is an unknown step. */
function requireAmounts({ times, watts, apart }: Recording): void {
  const isPower = (value: number) => Number.isNaN(value) || isAmount(Math.abs(value))
  const columns = [watts, ...Object.values(apart)]
  if (times.every((time) => isAmount(Math.abs(time))) && columns.every((c) => c.every(isPower)))
    return
  throw codedError(
    'bad-trace',
    'A time or a power in this trace is far beyond what any meter reads.',
  )
}

const unknown = { seconds: null, joules: null, meanWatts: null }

/** Reads a power trace, whose format it detects. */
export function readTrace(content: FileContent, options: TraceOptions = {}): Trace {
  const { intervalSeconds } = options
  if (intervalSeconds !== undefined) positive('intervalSeconds', intervalSeconds)
  const text = decodeText(content)
  const source = new Source(text, intervalSeconds)
  const { reader, marked } = recognise(source, text)
  const { onlyKnown, wholeSystem, ...recording } = reader.read(source, marked)
  requireAmounts(recording)

  const totalsOf = (scope: string, watts: readonly number[]): Totals | undefined => {
    const { joules, seconds } = integrate(recording.times, watts)
    // A counter that reads zero throughout is one that the processor does not have.
    if (!(joules > 0)) return undefined
    const all = { seconds, joules, meanWatts: joules / seconds }
    return { ...(onlyKnown ? { ...unknown, [onlyKnown]: all[onlyKnown] } : all), scope }
  }
  const main = totalsOf(recording.scope, recording.watts)
  if (!main) throw noEnergy(reader, recording.watts, source.warnings)
  const apart = Object.entries(recording.apart).flatMap(([scope, w]) => totalsOf(scope, w) ?? [])

  const psys = apart.find(({ scope }) => scope === 'psys')
  for (const warning of psysWarnings(main.meanWatts, psys?.meanWatts)) source.warn(warning)
  if (onlyKnown) {
    source.warn(
      "The file has no clock. Give the interval that it was recorded at (--interval SECONDS; turbostat's default is 5).",
    )
  } else if (intervalSeconds && reader !== turbostat) {
    source.warn('The file has its own clock, so the interval was not used.')
  }
  if (wholeSystem) {
    source.warn("The file has no figure for the processor. The whole system's is given apart.")
  }
  return {
    format: reader.format,
    ...(wholeSystem ? { ...unknown, seconds: main.seconds, scope: null } : main),
    apart: wholeSystem ? [main, ...apart] : apart,
    warnings: source.warnings,
    recording: onlyKnown ? null : recording,
  }
}

function noEnergy({ format }: Reader, watts: readonly number[], warnings: string[]): Error {
  const problem = watts.some((value) => value === 0)
    ? 'reads zero throughout: its meter was not advancing'
    : 'has no whole sample'
  return codedError('empty-trace', [`This ${format} trace ${problem}.`, ...warnings].join(' '))
}
