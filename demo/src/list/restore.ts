import { batch, signal } from '@preact/signals'
import { readReport } from 'curvewatt/measure'
import { showError } from '../notices.js'
import { messageOf } from '../ui/format.js'
import type { Entry, Notes } from './entry.js'
import { Run, type RunContent } from './run.js'
import { readStored, type Stored, storageProblem } from './storage.js'
import { type TraceContent, TraceFile } from './trace-file.js'

/** Why nothing could be read from the browser's storage, if that is so. */
export const whyNoStorage = signal<string | undefined>(undefined)

function entryOf(id: string, stored: Stored): Entry {
  const content = stored.content as RunContent | TraceContent
  const notes = stored.notes as Notes
  if (content.kind === 'trace') return new TraceFile(content, notes, id)
  // Checked as a file is, since another version of the page may have stored it.
  return new Run({ ...content, report: readReport(JSON.stringify(content.report)) }, notes, id)
}

/** Lists what earlier visits left. One entry that cannot be read does not hold up the others. */
export async function restoreEntries(): Promise<void> {
  const stored = await readStored().catch((error: unknown) => {
    whyNoStorage.value = storageProblem(error)
    return []
  })
  batch(() => {
    for (const [id, parts] of stored) {
      try {
        // Notes alone are what one tab wrote after another had removed their entry.
        if (parts.content) entryOf(id, parts).list()
      } catch (error) {
        showError(`A stored result could not be opened. ${messageOf(error)}`)
      }
    }
  })
}
