import { codedError } from '../../errors.js'
import { badOption, positive } from '../../options.js'
import { skipNuls, textPieces } from '../../text.js'
import { checkedContent, type FileContent } from '../file-content.js'
import { silenceError } from '../readings/rapl.js'
import type { Step } from '../readings/reading.js'
import { GrowingSeries, integrate, psysWarnings } from '../readings/series.js'
import { sampleOf } from '../readings/stage.js'
import { isFirefoxProfile, readFirefoxProfile } from './firefox-profile.js'
import { gunzip, isGzip } from './gzip.js'
import { type Line, linesOf } from './lines.js'
import { powerTable } from './power-table.js'
import { readerOf, readers, searchedLines } from './readers.js'
import { type Reader, Source } from './source.js'
import type { Totals, Trace, TraceFormat, TraceOptions } from './trace.js'

/** Enough rows to show how a table writes its numbers. */
const previewLines = 50

/** A file's text from its start, as often as it is asked for. */
type Text = () => Iterable<string>

/** A title above a tool's own header may look like that of a plain table, so the tool comes first. */
function recognise(text: Text, head: string): { reader: Reader; marked: Line } {
  let table: { reader: Reader; marked: Line } | undefined
  let looked = 0
  for (const marked of linesOf(text())) {
    if (looked++ === searchedLines) break
    const reader = readerOf(marked.text)
    if (reader && reader !== powerTable) return { reader, marked }
    // Of titles that stand together, the last is the header.
    if (reader && (!table || table.marked.number === marked.number - 1)) table = { reader, marked }
  }
  if (table) return table
  if (looked === 0 && !head.includes('\0')) throw codedError('empty-trace', 'The file is empty.')
  const what = head.includes('curvewatt-report/')
    ? 'This is a report, not a trace.'
    : head.includes('\0') || /^PK\p{Cc}/u.test(head)
      ? 'This is not a text file. If it is compressed, or a workbook, unpack it or save it as CSV.'
      : 'No header or row of a known power trace was found. A plain table needs titles such as Time and Power (W).'
  const formats = [...readers.map(({ format }) => format), 'firefox-profile'].join(', ')
  throw codedError('unknown-trace', `${what} The formats that can be read are ${formats}.`)
}

function linesAfter(text: Text, marked: Line): Line[] {
  const lines: Line[] = []
  for (const line of linesOf(text())) {
    if (line.number > marked.number && lines.push(line) === previewLines) break
  }
  return lines
}

/** Passes the whole of `text` through its reader and the shared stage. */
function readAll(
  text: Text,
  options: TraceOptions,
  onStep: (step: Step) => void,
): { format: TraceFormat; source: Source } {
  const [firstPiece = ''] = text()
  const head = skipNuls(firstPiece.slice(0, 10_000))
  if (isFirefoxProfile(head)) {
    const source = new Source(options, onStep)
    readFirefoxProfile(source, text())
    source.end()
    return { format: 'firefox-profile', source }
  }
  const { reader, marked } = recognise(text, head)
  const source = new Source({ ...options, preview: linesAfter(text, marked) }, onStep)
  const parser = reader.open(source, marked)
  for (const line of linesOf(text())) source.feed(parser, line)
  source.end(parser)
  return { format: reader.format, source }
}

function textIn(content: FileContent): Text {
  const checked = checkedContent(content)
  if (typeof checked === 'string') return () => [checked]
  const bytes = isGzip(checked) ? gunzip(checked) : checked
  return () => textPieces(bytes)
}

/** Reads a power trace, whose format it detects. */
export function readTrace(content: FileContent, options: TraceOptions = {}): Trace {
  const { intervalSeconds, column } = options
  if (intervalSeconds !== undefined) positive('intervalSeconds', intervalSeconds)
  if (!['undefined', 'string', 'number'].includes(typeof column)) {
    throw badOption('column', 'a title or a number', column)
  }
  const series = new GrowingSeries()
  const { format, source } = readAll(textIn(content), { intervalSeconds, column }, (step) =>
    series.add(sampleOf(step, step.time)),
  )
  const { notes, stage } = source
  const legend = stage.first?.legend
  const onlyKnown = onlyKnownTotal(source)

  const totalsOf = (scope: string, watts: readonly number[]): Totals | undefined => {
    const { joules, seconds } = integrate(series.times, watts)
    // A counter that reads zero throughout is one that the processor does not have.
    if (!(joules > 0)) return undefined
    const all = { seconds, joules, meanWatts: joules / seconds }
    return { ...(onlyKnown ? { ...unknown, [onlyKnown]: all[onlyKnown] } : all), scope }
  }
  const main = legend && totalsOf(legend.scope, series.watts)
  if (!legend || !main) throw noEnergy(format, source, series.watts)
  const apart = Object.entries(series.apart).flatMap(([scope, w]) => totalsOf(scope, w) ?? [])

  const { scope, clock, modelled, wholeSystem } = legend
  const psys = apart.find((totals) => totals.scope === 'psys')
  for (const warning of psysWarnings(main.meanWatts, psys?.meanWatts)) notes.warn(warning)
  if (onlyKnown) notes.warn(`The file has no clock. ${source.clockAdvice}`)
  if (intervalSeconds && !stage.timeline.lengthsFrom.option) {
    notes.warn('The file has its own clock, so the interval was not used.')
  }
  if (column !== undefined && !/^(hwinfo|firefox-profile|power-table)$/.test(format)) {
    notes.warn('This format has one figure for the processor, so the column was not used.')
  }
  if (wholeSystem) {
    notes.warn("The file has no figure for the processor. The whole system's is given apart.")
  }
  const { clockBreak: clockBreakLine, clockErrorMs } = stage.timeline
  const extras = { ...(modelled && { modelled }), ...(clockBreakLine && { clockBreakLine }) }
  return {
    format,
    ...(wholeSystem ? { ...unknown, seconds: main.seconds, scope: null } : main),
    apart: wholeSystem ? [main, ...apart] : apart,
    warnings: notes.warnings,
    recording: onlyKnown ? null : { ...series, scope, clock, clockErrorMs, ...extras },
  }
}

const unknown = { seconds: null, joules: null, meanWatts: null }

/** Where steps have no known length, the one total that does not depend on it. */
function onlyKnownTotal({ stage, notes, clockAdvice }: Source): 'joules' | 'meanWatts' | undefined {
  const { untimedLine, lengthsFrom } = stage.timeline
  if (untimedLine === undefined) return undefined
  if (stage.first?.legend.channels[0]?.unit === 'joules') return 'joules'
  if (!lengthsFrom.recording) return 'meanWatts'
  throw notes.error(untimedLine, `this row's length is unknown, unlike others'. ${clockAdvice}`)
}

function noEnergy(format: TraceFormat, source: Source, watts: readonly number[]): Error {
  const { silence } = source.stage.power
  if (source.firstDamage) return source.firstDamage
  if (silence && format === 'curvewatt-rapl') return silenceError(silence)
  const problem =
    silence?.cause === 'stalled' || watts.includes(0)
      ? 'reads zero throughout: its meter was not advancing'
      : 'has no whole sample: a counter needs two rows to give one'
  const message = [`This ${format} trace ${problem}.`, ...source.notes.warnings].join(' ')
  return codedError('empty-trace', message)
}
