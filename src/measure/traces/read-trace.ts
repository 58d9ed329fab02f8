import { codedError } from '../../errors.js'
import { assertOptions, badOption, oneOf, positive } from '../../options.js'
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
import { meterUnits, namesOf, timeUnits } from './units.js'

/** A file's text from its start, as often as it is asked for. */
type Text = () => Iterable<string>

/** Files that are taken for traces by mistake, by how they begin. */
const strangers: readonly (readonly [RegExp, string])[] = [
  [/^(.PNG|GIF8|.{4,6}(JFIF|Exif)|%PDF)/s, 'This is a picture or a document, not a text file.'],
  [/curvewatt-(report|reproduction)\//, 'This is a report, not a trace.'],
  [/^\W*(workload\W.*_per_op|paper_id\W)/, "This is a report's CSV, not a trace. Use its JSON."],
  [
    /^(PK\p{Cc}|.{0,200}\0)/su,
    'This is not a text file. If it is compressed, or a workbook, unpack it or save it as CSV.',
  ],
]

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
  const stranger = strangers.find(([start]) => start.test(head))?.[1]
  if (stranger) throw codedError('unknown-trace', stranger)
  if (table) return table
  if (looked === 0) throw codedError('empty-trace', 'The file is empty.')
  const formats = [...readers.map(({ format }) => format), 'firefox-profile'].join(', ')
  const message = `No header or row of a known power trace was found. A plain table needs titles such as Time (s) and Power (W). The formats that can be read are ${formats}.`
  throw codedError('unknown-trace', message)
}

/** Passes the whole of `text` through its reader and the shared stage. */
function readAll(
  text: Text,
  options: TraceOptions,
  series: GrowingSeries,
): { format: TraceFormat; source: Source } {
  const onStep = (step: Step) => series.add(sampleOf(step, step.time))
  const [firstPiece = ''] = text()
  const head = skipNuls(firstPiece.slice(0, 10_000))
  if (isFirefoxProfile(head)) {
    const source = new Source(options, onStep)
    readFirefoxProfile(source, text())
    source.end()
    return { format: 'firefox-profile', source }
  }
  const { reader, marked } = recognise(text, head)
  const lines = () => linesOf(text())
  const source = new Source({ ...options, lines, expect: (more) => series.fit(more) }, onStep)
  const parser = reader.open(source, marked)
  for (const line of lines()) source.feed(parser, line)
  source.end(parser)
  series.fit(0)
  return { format: reader.format, source }
}

function textIn(content: FileContent): Text {
  const checked = checkedContent(content)
  if (typeof checked === 'string') return () => [checked]
  const bytes = isGzip(checked) ? gunzip(checked) : checked
  return () => textPieces(bytes)
}

/** The options that take one of a few words. */
export const traceChoices = {
  unit: namesOf(meterUnits),
  timeUnit: namesOf(timeUnits),
  dateOrder: ['day-first', 'month-first', 'year-first'],
  decimalMark: ['point', 'comma'],
  rows: ['sampled', 'on-change', 'per-row', 'running-total'],
} satisfies { [Name in keyof TraceOptions]: TraceOptions[Name][] }

function checkOptions(options: TraceOptions): void {
  assertOptions(options, ['intervalSeconds', 'column', 'device', ...namesOf(traceChoices)])
  if (options.intervalSeconds !== undefined) positive('intervalSeconds', options.intervalSeconds)
  for (const name of namesOf(traceChoices)) {
    if (options[name] !== undefined) oneOf<unknown>(name, options[name], traceChoices[name])
  }
  for (const name of ['column', 'device'] as const) {
    const isName = ['undefined', 'string', 'number'].includes(typeof options[name])
    if (!isName) throw badOption(name, 'a name or a number', options[name])
  }
}

/** Reads a power trace, whose format it detects. */
export function readTrace(content: FileContent, options: TraceOptions = {}): Trace {
  checkOptions(options)
  const series = new GrowingSeries()
  const { format, source } = readAll(textIn(content), options, series)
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
  if (options.intervalSeconds && !stage.timeline.lengthsFrom.option) {
    notes.warn('The file has its own clock, so the interval was not used.')
  }
  for (const name of ['column', 'device', 'unit', 'rows'] as const) {
    const isUsed = source.understood.size > 0 || (name === 'column' && format === 'firefox-profile')
    if (options[name] !== undefined && !isUsed) source.warnUnused(name, 'This is no plain table')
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
    understood: [...source.understood].join(' Then ') || null,
    warnings: notes.warnings,
    ...(source.question && { question: source.question }),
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
      : 'has no whole sample: it takes two rows with figures to give one'
  const message = [`This ${format} trace ${problem}.`, ...source.notes.warnings].join(' ')
  return codedError('empty-trace', message)
}
