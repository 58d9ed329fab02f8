/** Fills the list from storage, and keeps it level with what other tabs store. */

import { batch, signal } from '@preact/signals'
import { readReport } from 'curvewatt/measure'
import { showError } from '../notices.js'
import { messageOf } from '../ui/format.js'
import { allEntries, type Entry, moment } from './entry.js'
import { Run, type RunContent } from './run.js'
import { type News, onNews, read, recordsOf, type Stored, storageProblem } from './storage.js'
import { type TraceContent, TraceFile } from './trace-file.js'

/** Why nothing could be read from the browser's storage, if that is so. */
export const whyNoStorage = signal<string | undefined>(undefined)

/** A report is checked as a file is, since another version of the page may have stored it. */
function checked(stored: unknown): RunContent | TraceContent {
  const content = stored as RunContent | TraceContent
  if (content.kind === 'trace') return content
  return { ...content, report: readReport(JSON.stringify(content.report)) }
}

const entryWith = (id: string) => allEntries.peek().find((entry) => entry.id === id)

/** Shows a stored entry, and gives it if it is new. One that is unreadable holds up no other. */
function adopt(id: string, { content: stored, notes = {} }: Stored): Entry | undefined {
  try {
    const [known, content] = [entryWith(id), stored ? checked(stored) : undefined]
    known?.take({ content, notes })
    if (known || !content) return undefined
    const entry =
      content.kind === 'trace' ? new TraceFile(content, notes, id) : new Run(content, notes, id)
    entry.list()
    return entry
  } catch (error) {
    showError(`A stored result could not be opened. ${messageOf(error)}`)
    return undefined
  }
}

async function follow({ id, ofContent }: News): Promise<void> {
  const stored = (await read(recordsOf(id, ofContent))).get(id) ?? {}
  batch(() => {
    if (ofContent && !stored.content) return entryWith(id)?.unlist()
    const arrival = adopt(id, stored)
    // It ranks below all that this tab has, so that the result on screen stays there.
    if (arrival) arrival.chosenAt.value = -moment()
  })
}

function noteProblem(error: unknown): void {
  whyNoStorage.value = storageProblem(error)
}

onNews((news) => void follow(news).catch(noteProblem))

/** Resolves once the list holds what earlier visits left. */
export const restored: Promise<void> = read().then((stored) => {
  batch(() => {
    for (const [id, parts] of stored) adopt(id, parts)
  })
}, noteProblem)
