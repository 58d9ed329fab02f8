/** Reports and traces that the visitor opens or drops on the page. They never leave the browser. */

import { maxFileBytes, readReport } from 'curvewatt/measure'
import { text, view } from './selection.js'
import {
  notice,
  run,
  saved,
  savedPapers,
  showError,
  traceFile,
  traceInterval,
  traceOffset,
} from './state.js'
import { painted } from './ui/dom.js'
import { messageOf } from './ui/format.js'

/** Reading more than this holds the page up for long enough to need a word. */
const slowBytes = 2e6

export const reproductionFormat = 'curvewatt-reproduction/1'

/** Only the reports are read. Their verdicts are worked out again. */
function takeReproduction(name: string, json: string): void {
  const { format, papers } = JSON.parse(json)
  if (format !== reproductionFormat || !Array.isArray(papers)) {
    throw new Error(`This version reads the list of papers in ${reproductionFormat}.`)
  }
  const reports = papers.map(
    (paper) => [paper?.id, readReport(JSON.stringify(paper?.report ?? null))] as const,
  )
  savedPapers.set({ name, content: new Map(reports) })
  if (reports[0]) text('paper', '').set(String(reports[0][0]))
  view.set('papers')
}

function takeReport(name: string, bytes: Uint8Array): void {
  // PowerShell redirects to UTF-16.
  const decoder = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8')
  if (decoder.decode(bytes.subarray(0, 200)).includes('"curvewatt-reproduction/')) {
    takeReproduction(name, decoder.decode(bytes))
    return
  }
  saved.set({ name, content: readReport(bytes) })
  if (!run.get()) traceFile.set(undefined)
  view.set('compare')
}

function takeTrace(name: string, content: Uint8Array): void {
  // Cleared first, so that the last file is not read again under the new settings.
  traceFile.set(undefined)
  traceInterval.set(undefined)
  traceOffset.set(undefined)
  traceFile.set({ name, content })
  view.set('energy')
}

/** Whether the first printable ASCII character, in UTF-8 or UTF-16, is a brace. No trace's is. */
const isJson = (bytes: Uint8Array) => bytes.find((byte) => byte > 0x20 && byte < 0x7f) === 0x7b

export async function openFile(file: File, kind?: 'report'): Promise<void> {
  try {
    if (file.size > maxFileBytes) {
      throw new Error(`It is larger than the limit of ${maxFileBytes / 1e6} MB.`)
    }
    if (file.size > slowBytes) {
      notice.set({ text: `Reading ${file.name}…` })
      await painted()
    }
    const bytes = new Uint8Array(await file.arrayBuffer())
    const take = kind === 'report' || isJson(bytes) ? takeReport : takeTrace
    take(file.name, bytes)
    notice.set(undefined)
  } catch (error) {
    showError(`${file.name}: ${messageOf(error)}`)
  }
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
  addEventListener('drop', async (event) => {
    if (!holdsFiles(event)) return
    event.preventDefault()
    highlight(false)
    // A report comes before the trace that is to be joined to it.
    const isReport = ({ name }: File) => Number(name.toLowerCase().endsWith('.json'))
    const files = [...(event.dataTransfer?.files ?? [])].sort((a, b) => isReport(b) - isReport(a))
    for (const file of files) await openFile(file)
  })
}
