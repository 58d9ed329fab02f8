/**
 * Keeps entries in IndexedDB, and tells the other tabs of each change.
 *
 * An entry's content is the record `[id, 'content']`, and each of its notes is a record
 * `[id, 'note', key]`. So a change reads nothing and writes only itself, and cannot undo what
 * another tab did meanwhile.
 */

import { createStore, promisifyRequest } from 'idb-keyval'
import { attempt } from '../ui/attempt.js'

/** What the visitor has said about an entry. Numbers are kept as they were typed. */
export type Notes = Readonly<Record<string, string>>

/** An entry, or the part of one that changes. */
export interface Stored<Content = unknown> {
  readonly content?: Content
  readonly notes?: Notes
}

/** What a tab tells the others. Content can be large, so it is read again only if it changed. */
export interface News {
  readonly id: string
  readonly ofContent: boolean
}

type Key = [id: string, part: 'content' | 'notes'] | [id: string, part: 'note', key: string]

const database = createStore('curvewatt', 'entries')
/** A browser that refuses the page its storage may refuse it this too. */
const tabs = attempt(() => new BroadcastChannel('curvewatt-entries')).value

export const tellTabs = (news: News) => tabs?.postMessage(news)

export const onNews = (listener: (news: News) => void) =>
  tabs?.addEventListener('message', ({ data }) => listener(data))

/** An entry's records. Keys sort as `content`, `note`, `notes`, and an array after any text. */
export const recordsOf = (id: string, withContent = true) =>
  IDBKeyRange.bound([id, withContent ? 'content' : 'note'], [id, []])

/** Makes all the changes, or none. */
const transact = async (change: (store: IDBObjectStore) => void) =>
  database('readwrite', (store) => {
    change(store)
    // A transaction that is left to commit by itself is lost if the page is reloaded first.
    store.transaction.commit()
    return promisifyRequest(store.transaction)
  })

export const write = (changes: readonly (readonly [id: string, change: Stored])[]) =>
  transact((store) => {
    for (const [id, { content, notes = {} }] of changes) {
      if (content) store.put(content, [id, 'content'])
      for (const [key, value] of Object.entries(notes)) store.put(value, [id, 'note', key])
    }
  })

export const erase = (ids: readonly string[]) =>
  transact((store) => {
    for (const id of ids) store.delete(recordsOf(id))
  })

/** Version 0.2 kept all notes in the one record `[id, 'notes']`, and one offset for a trace. */
function earlierNotes({ offset, offsetRun, ...notes }: Notes): Notes {
  return offset && offsetRun ? { ...notes, [`offset:${offsetRun}`]: offset } : notes
}

/** The entries that have records in `range`, or all of them. */
export async function read(range?: IDBKeyRange): Promise<Map<string, Stored>> {
  const [keys, values] = await database('readonly', (store) =>
    Promise.all([promisifyRequest(store.getAllKeys(range)), promisifyRequest(store.getAll(range))]),
  )
  const found = new Map<string, Stored>()
  for (const [index, key] of (keys as Key[]).entries()) {
    const [value, { content, notes } = {}] = [values[index], found.get(key[0])]
    if (key[1] === 'content') found.set(key[0], { content: value, notes })
    else if (key[1] === 'note') found.set(key[0], { content, notes: { ...notes, [key[2]]: value } })
    else found.set(key[0], { content, notes: { ...earlierNotes(value), ...notes } })
  }
  return found
}

/** Why the browser did not keep something. */
export const storageProblem = (error: unknown) =>
  (error as Error | null)?.name === 'QuotaExceededError'
    ? 'This browser’s storage is full. To make room, remove results and delete them for good.'
    : 'This browser refuses the page its storage.'
