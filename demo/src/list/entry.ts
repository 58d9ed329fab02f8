/** The one list: everything that was measured or opened, until the visitor removes it. */

import { type Signal, signal } from '@preact/signals'
import { toHex } from '../ui/format.js'
import { type Setting, setting } from '../ui/setting.js'
import { type Stored, storageProblem, store, unstore } from './storage.js'

/** What the visitor has said about an entry. Numbers are kept as they were typed. */
export type Notes = Readonly<Record<string, string>>

export interface Origin {
  readonly addedAt: number
  /** The name of the file that it came from. Absent if this page measured it. */
  readonly file?: string
}

/** Newest first. */
export const entries = signal<readonly Entry[]>([])

/** `randomUUID` is missing over plain HTTP, which is how a phone may get the page. */
export const newId = () => toHex(crypto.getRandomValues(new Uint8Array(8)))

let lastMoment = 0

/** The time, but never the same twice, so that it orders what happens within a millisecond. */
export function moment(): number {
  lastMoment = Math.max(lastMoment + 1, Date.now())
  return lastMoment
}

export abstract class Entry<Content extends Origin = Origin> {
  readonly content: Signal<Content>
  readonly #notes: Signal<Notes>
  /** Why it would not survive a reload, if it would not. */
  readonly whyUnstored = signal<string | undefined>(undefined)
  readonly typedName: Setting<string>
  readonly #chosenAt: Setting<string>
  #removing = false

  constructor(
    content: Content,
    notes: Notes,
    readonly id = newId(),
  ) {
    this.content = signal(content)
    this.#notes = signal(notes)
    this.typedName = this.note('name')
    this.#chosenAt = this.note('chosenAt')
  }

  get name(): string {
    return this.typedName.value.trim() || 'Unnamed'
  }

  /** Each view shows the entry that was chosen last, of those that it can show. */
  get chosenAt(): number {
    return Number(this.#chosenAt.value)
  }

  choose(): void {
    this.#chosenAt.value = String(moment())
  }

  /** Puts it on the list, in its place by age. */
  list(): void {
    const age = ({ content }: Entry) => content.peek().addedAt
    entries.value = [...entries.peek(), this].sort((a, b) => age(b) - age(a))
  }

  /** Lists and stores it. Resolves once the browser has kept it, or has refused to. */
  add(): Promise<void> {
    this.list()
    return this.revise({})
  }

  revise(changes: Partial<Content>): Promise<void> {
    if (Object.keys(changes).length > 0) this.content.value = { ...this.content.peek(), ...changes }
    return this.#store({ content: this.content.peek(), notes: this.#notes.peek() })
  }

  /** Leaves storage before the list, since a reload would cancel a deletion still under way. */
  async remove(): Promise<void> {
    this.#removing = true
    // Where storage is refused, it holds nothing to remove.
    await unstore(this.id).catch(() => {})
    entries.value = entries.peek().filter((entry) => entry !== this)
    this.#removing = false
  }

  protected note(key: string): Setting<string> {
    return setting(
      () => this.#notes.value[key] ?? '',
      (value) => {
        this.#notes.value = { ...this.#notes.peek(), [key]: value }
        if (!this.whyUnstored.peek()) void this.#store({ notes: this.#notes.peek() })
      },
    )
  }

  async #store(parts: Stored): Promise<void> {
    if (this.#removing || !entries.peek().includes(this)) return
    try {
      await store(this.id, parts)
      if (parts.content) this.whyUnstored.value = undefined
    } catch (error) {
      this.whyUnstored.value = storageProblem(error)
    }
  }
}

export const lastChosen = <Kind extends Entry>(among: readonly Kind[]): Kind | undefined =>
  among.toSorted((a, b) => b.chosenAt - a.chosenAt)[0]

/** `name`, with a number if the list has it already. */
export function freeName(name: string): string {
  const taken = new Set(entries.peek().map((entry) => entry.name))
  let candidate = name
  for (let count = 2; taken.has(candidate); count++) candidate = `${name} (${count})`
  return candidate
}
