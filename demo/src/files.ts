/** Files that the visitor opens or drops on the page. They never leave the browser. */

import { decodeText, maxFileBytes, readReport } from 'curvewatt/measure'
import { type Entry, entries, freeName, madeUpName, moment } from './list/entry.js'
import { restored } from './list/restore.js'
import { Run, type RunContent, runs } from './list/run.js'
import { runsMeteredBy, show } from './list/shown.js'
import { TraceFile } from './list/trace-file.js'
import { dismiss, dismissAll, say, showError } from './notices.js'
import { view } from './selection.js'
import { attempt } from './ui/attempt.js'
import { messageOf } from './ui/format.js'
import { painted } from './ui/painted.js'

type Bytes = Uint8Array<ArrayBuffer>

/** Reading more than this holds the page up for long enough to need a word. */
const slowBytes = 2e6

/** Whether the first printable ASCII character, in UTF-8 or UTF-16, is a brace. */
const isJson = (bytes: Bytes) => bytes.find((byte) => byte > 0x20 && byte < 0x7f) === 0x7b

/** Some traces are JSON too, so our own files are told by their format's name. */
function ownFormatOf(bytes: Bytes): string | undefined {
  // Without its zero bytes, UTF-16 spells these words as UTF-8 does.
  const json = isJson(bytes) ? new TextDecoder().decode(bytes).replaceAll('\0', '') : ''
  return ['reproduction', 'report'].find((format) => json.includes(`"curvewatt-${format}/`))
}

/** A curve's record has a form. A formula states its form too, or at least sets an output. */
const definitionMark =
  /["“]form["”]\s*:|^\W{0,8}form\W{1,8}(?:weier|shortw|montgom|edwards|twisted|binary)|\bX_?[345₃₄₅]\s{0,8}[=←:]/im

/** Whether a file is for the Lab. Its start is enough to tell. */
async function isDefinition(file: File): Promise<boolean> {
  const start = await file
    .slice(0, 100_000)
    .arrayBuffer()
    .then(
      (buffer) => new Uint8Array(buffer),
      () => new Uint8Array(),
    )
  const { value: text = '' } = attempt(() => decodeText(start))
  // A picture or an archive may hold the mark by chance, but is full of control characters.
  const isText = (text.match(/[^\P{Cc}\s]/gu)?.length ?? 0) < 10
  return isText && !ownFormatOf(start) && definitionMark.test(text)
}

function runOf(file: string, usualName: string, read: Pick<RunContent, 'report' | 'paper'>): Run {
  const { name } = read.report
  const notes = name ? { name: freeName(name) } : madeUpName(usualName)
  return new Run({ kind: 'run', addedAt: moment(), file, ...read }, notes)
}

/** The entries that a file makes, the one to show first. Throws if it cannot be used at all. */
async function entriesOf(file: string, bytes: Bytes): Promise<Entry[]> {
  const format = ownFormatOf(bytes)
  if (format === 'report') return [runOf(file, file, { report: readReport(bytes) })]
  if (format === 'reproduction') {
    const { papersIn } = await import('./papers/reproduction.js')
    return papersIn(bytes).map(({ title, ...read }) => runOf(file, `${title}, ${file}`, read))
  }
  const trace = new TraceFile({ kind: 'trace', addedAt: moment(), file, bytes }, madeUpName(file))
  const { value, error, questions } = trace.reading.value
  if (value || questions.length > 0) return [trace]
  // The reader of reports can say what is wrong with one that was cut before its format.
  if ((error as { code?: string }).code === 'unknown-trace' && isJson(bytes)) readReport(bytes)
  throw error
}

/** Whether two entries came from the same file, unchanged. */
function isSame(a: Entry, b: Entry): boolean {
  if (a.content.value.file !== b.content.value.file) return false
  if (a instanceof Run && b instanceof Run) {
    return JSON.stringify(a.content.value.report) === JSON.stringify(b.content.value.report)
  }
  if (!(a instanceof TraceFile && b instanceof TraceFile)) return false
  const [ours, theirs] = [a.content.value.bytes, b.content.value.bytes]
  return ours.length === theirs.length && ours.every((byte, i) => byte === theirs[i])
}

/** Lists what a file holds, unless it is listed already, and gives the entry to show. */
async function openFile(file: File) {
  const reading = file.size > slowBytes && say({ text: `Reading ${file.name}…` })
  try {
    if (file.size > maxFileBytes) {
      throw new Error(`It is larger than the limit of ${maxFileBytes / 1e6} MB.`)
    }
    if (reading) await painted()
    const opened = await entriesOf(file.name, new Uint8Array(await file.arrayBuffer()))
    const listed = opened.map((entry) => entries.value.find((old) => isSame(old, entry)) ?? entry)
    await Promise.all(opened.filter((entry) => listed.includes(entry)).map((entry) => entry.add()))
    for (const entry of listed) entry.choose()
    return listed[0]
  } catch (error) {
    showError(`${file.name}: ${messageOf(error)}`)
    return undefined
  } finally {
    if (reading) dismiss(reading)
  }
}

function outcomeOf(entry: Entry): string {
  const opened = `Opened ${entry.content.value.file}`
  if (entry instanceof Run) {
    const trace = entry.joined.value?.trace
    return trace ? `${opened}, with joules from ${trace.name}.` : `${opened}.`
  }
  const names = runsMeteredBy(entry as TraceFile).map(({ name }) => name)
  if (names.length > 0) return `${opened}, and joined it to ${names.join(' and ')}.`
  const covered = runs.value.find(({ joins }) => joins.value.some(({ trace }) => trace === entry))
  return covered
    ? `${opened}. It covers ${covered.name}, which keeps its joules until you choose this trace.`
    : `${opened}. It is joined to no result yet.`
}

/** What became of the files is told once all are in: a trace may come before its report. */
export async function openFiles(files: readonly File[]): Promise<void> {
  dismissAll()
  const startedOn = view.value
  await restored
  const opened: Entry[] = []
  const definitions: File[] = []
  for (const file of files) {
    if (await isDefinition(file)) definitions.push(file)
    else {
      const entry = await openFile(file)
      if (entry) opened.push(entry)
    }
  }
  if (definitions.length > 0) {
    await import('./lab/open.js').then(
      ({ openDefinitions }) => openDefinitions(definitions),
      showError,
    )
  }
  const last = opened.findLast((entry) => entry instanceof Run) ?? opened.at(-1)
  if (!last) return
  // Storing can be slow, and by now the visitor may have gone to another view.
  if (view.value === startedOn) show(last)
  say({ text: opened.map(outcomeOf).join(' '), passing: true })
}

export function acceptDrops(): void {
  const highlight = (on: boolean) => document.body.classList.toggle('dropping', on)
  const holdsFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files')
  addEventListener('dragover', (event) => {
    if (!holdsFiles(event)) return
    event.preventDefault()
    highlight(true)
  })
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? highlight(false))
  addEventListener('drop', (event) => {
    if (!holdsFiles(event)) return
    event.preventDefault()
    highlight(false)
    void openFiles([...(event.dataTransfer?.files ?? [])])
  })
}
