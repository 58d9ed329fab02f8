/** Keeps entries in IndexedDB. Each has keys of its own, so tabs never overwrite each other's. */

import { createStore, delMany, entries, setMany } from 'idb-keyval'

const database = createStore('curvewatt', 'entries')

/** An entry's content is large and seldom changes. Its notes are small and often do. */
const parts = ['content', 'notes'] as const

export type Stored = Partial<Record<(typeof parts)[number], unknown>>

/** Writes all the parts that are given, or none. */
export const store = async (id: string, given: Stored) =>
  setMany(
    Object.entries(given).map(([part, value]) => [[id, part], value]),
    database,
  )

export const unstore = async (id: string) =>
  delMany(
    parts.map((part) => [id, part]),
    database,
  )

export async function readStored(): Promise<Map<string, Stored>> {
  const found = new Map<string, Stored>()
  for (const [[id, part], value] of await entries<[string, keyof Stored]>(database)) {
    found.set(id, { ...found.get(id), [part]: value })
  }
  return found
}

/** Why the browser did not keep something. */
export const storageProblem = (error: unknown) =>
  (error as Error | null)?.name === 'QuotaExceededError'
    ? 'This browser’s storage is full.'
    : 'This browser refuses the page its storage.'
