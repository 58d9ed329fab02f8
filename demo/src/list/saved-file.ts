/** An entry as a file that the page and the command can open again. */

import { type Entry, settled } from './entry.js'
import { Run } from './run.js'
import type { TraceFile } from './trace-file.js'

interface SavedFile {
  readonly name: string
  readonly content: Blob
}

/** Its name, made safe for any file system, and when it was run. */
export function fileStem({ name, content }: Run): string {
  const words = name.replace(/\.json\b/i, '').match(/[\p{L}\p{N}]+/gu) ?? []
  const stamp = new Date(content.value.report.startedAt).toISOString().slice(0, 19)
  return `curvewatt-${words.join('-').slice(0, 60)}-${stamp.replaceAll(':', '-')}`
}

/** A trace's bytes are never changed, so its name goes into the file's. */
function savedTrace({ content, givenName }: TraceFile): SavedFile {
  const { file = 'trace', bytes } = content.value
  const [ending = ''] = /(\.[a-z]\w*)+$/i.exec(file) ?? []
  const name = givenName && (givenName.endsWith(ending) ? givenName : givenName + ending)
  return { name: name ?? file, content: new Blob([bytes]) }
}

/** A run as JSON, or a trace as the file that it was. A paper's run takes its fellows with it. */
async function savedFile(entry: Entry): Promise<SavedFile> {
  await settled()
  if (!(entry instanceof Run)) return savedTrace(entry as TraceFile)
  const saved = entry.content.value.paper
    ? await (await import('../papers/reproduction.js')).reproductionOf(entry)
    : entry.namedReport
  const json = `${JSON.stringify(saved, null, 2)}\n`
  return {
    name: `${fileStem(entry)}.json`,
    content: new Blob([json], { type: 'application/json' }),
  }
}

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export async function download(entry: Entry): Promise<void> {
  const { name, content } = await savedFile(entry)
  save(name, content)
}
