/**
 * The one list: everything that was measured or opened. Storage is its one truth. A change is
 * written first, and the page and the other tabs show it once the browser has kept it. What the
 * browser refuses to keep is shown too, marked as not stored.
 */

import { batch, computed, type Signal, signal } from '@preact/signals'
import { toHex } from '../ui/format.js'
import { type Setting, setting } from '../ui/setting.js'
import { erase, type Notes, type Stored, storageProblem, tellTabs, write } from './storage.js'

export interface Origin {
  readonly addedAt: number
  /** The name of the file that it came from. Absent if this page measured it. */
  readonly file?: string
}

/** Newest first, with those that were removed. */
export const allEntries = signal<readonly Entry[]>([])

export const entries = computed(() => allEntries.value.filter((entry) => !entry.removedAt))

/** They stay in storage until the visitor deletes them for good. The last removed comes first. */
export const removedEntries = computed(() =>
  allEntries.value.filter((entry) => entry.removedAt).sort((a, b) => b.removedAt - a.removedAt),
)

/** `randomUUID` is missing over plain HTTP, which is how a phone may get the page. */
export const newId = () => toHex(crypto.getRandomValues(new Uint8Array(8)))

let lastMoment = 0

/** The time, but never the same twice, so that it orders what happens within a millisecond. */
export function moment(): number {
  lastMoment = Math.max(lastMoment + 1, Date.now())
  return lastMoment
}

let lastWrite: Promise<unknown> = Promise.resolve()

/** Resolves once the entries show every change that has been made so far. */
export const settled = () => lastWrite

type Edit = readonly [entry: Entry, change: Stored<Origin>]

export abstract class Entry<Content extends Origin = Origin> {
  readonly content: Signal<Content>
  readonly typedName: Setting<string>
  /**
   * Each view shows the entry that was chosen last, of those that it can show. The stored note is
   * read only as the page opens, so that one tab's choice never changes what another shows.
   */
  readonly chosenAt: Signal<number>
  readonly #removedAt: Setting<string>

  readonly #notes: Signal<Notes>
  /** Notes on their way to storage, which only their own controls show. */
  readonly #pendingNotes = signal<Notes>({})
  #pendingWrites = 0
  /** Notes that storage refused. They are offered again with the next change. */
  #refusedNotes: Notes = {}
  readonly #whyNoContent = signal<string | undefined>(undefined)
  readonly #whyNoNotes = signal<string | undefined>(undefined)

  constructor(
    content: Content,
    notes: Notes,
    readonly id = newId(),
  ) {
    this.content = signal(content)
    this.#notes = signal(notes)
    this.chosenAt = signal(Number(notes.chosenAt ?? 0))
    this.typedName = this.note('name')
    this.#removedAt = this.note('removedAt')
  }

  get name(): string {
    return this.typedName.value.trim() || 'Unnamed'
  }

  /** Its name, unless that is still the one that the page made up. */
  get givenName(): string | undefined {
    const name = this.typedName.value.trim()
    return name && name !== this.#notes.value.madeUpName ? name : undefined
  }

  /** When it was removed, or 0 if it is on the list. */
  get removedAt(): number {
    return Number(this.#removedAt.value)
  }

  /** Why a reload would lose some of it, if it would. */
  get whyUnstored(): string | undefined {
    return this.#whyNoContent.value ?? this.#whyNoNotes.value
  }

  choose(): void {
    this.chosenAt.value = moment()
    void Entry.keep([[this, { notes: { chosenAt: String(this.chosenAt.peek()) } }]])
  }

  /** Stores it, and then lists it. */
  async add(): Promise<void> {
    await Entry.keep([[this, { content: this.content.peek(), notes: this.#notes.peek() }]])
    this.list()
  }

  /** Other tabs do not hear of this until `announce`, since their drawing would disturb a run. */
  async revise(changes: Partial<Content>): Promise<void> {
    // It may have been deleted for good while its run went on.
    if (!allEntries.peek().includes(this)) return
    const content = { ...this.content.peek(), ...changes }
    return Entry.keep([[this, { content }]], { quietly: true })
  }

  announce(): void {
    tellTabs({ id: this.id, ofContent: true })
  }

  setRemoved(removed: boolean): Promise<void> {
    return Entry.keep([[this, { notes: { removedAt: removed ? String(moment()) : '' } }]])
  }

  /** Puts it on this tab's list, in its place by age. */
  list(): void {
    const age = ({ content }: Entry) => content.peek().addedAt
    allEntries.value = [...allEntries.peek(), this].sort((a, b) => age(b) - age(a))
  }

  unlist(): void {
    allEntries.value = allEntries.peek().filter((entry) => entry !== this)
  }

  /** Shows what storage holds. */
  take({ content, notes }: Stored<Content>): void {
    if (content) this.content.value = content
    this.#notes.value = { ...this.#notes.peek(), ...notes, ...this.#refusedNotes }
  }

  /** Makes changes to any number of entries as one. Resolves once they are shown. */
  static keep(edits: readonly Edit[], { quietly = false } = {}): Promise<void> {
    const offered = edits.map(([entry, change]) => [entry, entry.#offer(change)] as const)
    const shown = write(offered.map(([{ id }, change]) => [id, change]))
      .then(() => undefined, storageProblem)
      .then((problem) => {
        batch(() => {
          for (const [entry, change] of offered) entry.#settle(change, problem)
        })
        if (problem || quietly) return
        for (const [{ id }, { content }] of offered) tellTabs({ id, ofContent: Boolean(content) })
      })
    lastWrite = shown
    return shown
  }

  /** Deletes entries from storage, and stores whatever had found no room there. */
  static async erase(doomed: readonly Entry[]): Promise<void> {
    await erase(doomed.map(({ id }) => id)).catch((error: unknown) => {
      if (doomed.some((entry) => !entry.whyUnstored)) throw new Error(storageProblem(error))
    })
    for (const entry of doomed) {
      entry.unlist()
      entry.announce()
    }
    for (const entry of allEntries.peek().filter(({ whyUnstored }) => whyUnstored)) {
      const content = entry.#whyNoContent.peek() ? entry.content.peek() : undefined
      await Entry.keep([[entry, { content }]])
    }
  }

  protected note(key: string): Setting<string> {
    return setting(
      () => this.#notes.value[key] ?? '',
      (value) => void Entry.keep([[this, { notes: { [key]: value } }]]),
      () => this.#pendingNotes.value[key],
    )
  }

  #offer({ content, notes }: Stored<Origin>): Stored<Origin> {
    this.#pendingWrites++
    this.#pendingNotes.value = { ...this.#pendingNotes.peek(), ...notes }
    const offered = { ...this.#refusedNotes, ...notes }
    this.#refusedNotes = {}
    return { content, notes: offered }
  }

  #settle({ content, notes = {} }: Stored<Origin>, problem: string | undefined): void {
    if (--this.#pendingWrites === 0) this.#pendingNotes.value = {}
    const earlier = Object.entries(this.#refusedNotes).filter(([key]) => !(key in notes))
    this.#refusedNotes = { ...Object.fromEntries(earlier), ...(problem && notes) }
    if (problem || earlier.length === 0) this.#whyNoNotes.value = problem
    if (content) this.#whyNoContent.value = problem
    this.take({ content: content as Content | undefined, notes })
  }
}

export const lastChosen = <Kind extends Entry>(among: readonly Kind[]): Kind | undefined =>
  among.toSorted((a, b) => b.chosenAt.value - a.chosenAt.value)[0]

/** `name`, with a number if the list has it already. */
export function freeName(name: string): string {
  const taken = new Set(entries.peek().map((entry) => entry.name))
  let candidate = name
  for (let count = 2; taken.has(candidate); count++) candidate = `${name} (${count})`
  return candidate
}

/** The notes of a new entry that the visitor has not named. */
export function madeUpName(wanted: string): Notes {
  const name = freeName(wanted)
  return { name, madeUpName: name }
}
