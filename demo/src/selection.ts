/** What the visitor has chosen. It lives in the address, after the `#`, so a link reproduces it. */

import { computed, signal } from '@preact/signals'
import { Quantity, type Range } from './ui/quantity.js'
import { type Setting, setting } from './ui/setting.js'

/** These describe the visitor and the device, not the place on the page, so Back leaves them. */
const lastingKeys = ['theme', 'watts', 'capacity', 'capacity-unit', 'radio']
/** What the visitor writes in the Lab. Back leaves these too, unless it undoes a link to others. */
const writtenKeys = ['formula', 'second-formula', 'curves']

/**
 * The state of a history entry that the page has shown. A link that is followed has none. Entries
 * share a state until a link brings other writing.
 */
let visited: unknown = history.state ?? Math.random()

/** Version 0.2 had a view for what is now a topic of the Lab. */
function followed(): string {
  const given = location.hash.slice(1)
  const isLeakage = new URLSearchParams(given).get('view')?.toLowerCase() === 'leakage'
  return isLeakage ? changed(given, { view: 'lab', topic: 'leakage' }) : given
}

const fragment = signal(followed())
const values = computed(() => new URLSearchParams(fragment.value))
const read = (key: string) => values.value.get(key) ?? undefined

function changed(base: string, changes: Record<string, string | undefined>): string {
  const next = new URLSearchParams(base)
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(key)
    else next.set(key, value)
  }
  // Both are legal in a fragment, and workloads' ids are full of them.
  return `${next}`.replaceAll('%2F', '/').replaceAll('%2C', ',')
}

let pendingAddress: ReturnType<typeof setTimeout> | undefined

function setFragment(next: string): void {
  fragment.value = next
  const replace = () => history.replaceState(visited, '', `#${fragment.peek()}`)
  clearTimeout(pendingAddress)
  try {
    replace()
  } catch {
    // Safari and Firefox limit how often the address may change, and a held key can exceed that.
    pendingAddress = setTimeout(replace, 10_000)
  }
}

const write = (key: string, value: string | undefined) =>
  setFragment(changed(fragment.peek(), { [key]: value }))

/** Counts the changes of address that no control made. */
export const linksFollowed = signal(0)

history.replaceState(visited, '')
addEventListener('hashchange', () => {
  const [given, { state }] = [followed(), history]
  const keys = [...(state ? lastingKeys : []), ...(state === visited ? writtenKeys : [])]
  const brought = new URLSearchParams(given)
  const bringsWriting = writtenKeys.some((key) => brought.get(key) !== values.peek().get(key))
  visited = state ?? (bringsWriting ? Math.random() : visited)
  setFragment(changed(given, Object.fromEntries(keys.map((key) => [key, read(key)]))))
  linksFollowed.value++
})

export function text(key: string, fallback = ''): Setting<string> {
  return setting(
    () => read(key) ?? fallback,
    (value) => write(key, value === fallback ? undefined : value),
  )
}

/** The options of every choice that has been loaded, by key. */
const choices = signal<Readonly<Record<string, readonly string[]>>>({})

const optionNamed = <Option extends string>(name: string, options: readonly Option[]) =>
  options.find((option) => option.toLowerCase() === name.toLowerCase())

/** One of `options`, in any letter case. The first is the default. */
export function choice<Option extends string>(
  key: string,
  options: readonly Option[],
): Setting<Option> {
  const [fallback] = options as [Option]
  const given = text(key, fallback)
  choices.value = { ...choices.peek(), [key]: options }
  return setting(
    () => optionNamed(given.value, options) ?? fallback,
    (value) => {
      given.value = value
    },
  )
}

/** The address's choices that name no option, for which the default stands in. */
export const unknownChoices = () =>
  Object.entries(choices.value).flatMap(([key, options]) => {
    const given = read(key)
    if (!given || optionNamed(given, options)) return []
    return [{ key, given, fallback: options[0], forget: () => write(key, undefined) }]
  })

export const quantity = (key: string, label: string, range: Range | (() => Range)) =>
  new Quantity(label, text(key), typeof range === 'function' ? range : () => range)

export const viewNames = ['compare', 'energy', 'exchange', 'lab', 'papers', 'results'] as const
export type ViewName = (typeof viewNames)[number]

/** A link to a view that keeps the rest of the selection. */
export const linkTo = (name: ViewName) => `#${changed(fragment.value, { view: name })}`

/** Goes to a view as a link would, so that Back returns. */
export function goTo(name: ViewName): void {
  if (name !== view.value) history.pushState(visited, '')
  view.value = name
}

export const view = choice('view', viewNames)
export const theme = choice('theme', ['auto', 'light', 'dark'])
export const effort = choice('effort', ['quick', 'standard', 'publication'])
export const rounds = quantity('rounds', 'Rounds', { min: 1, max: 1000, whole: true })
export const windowSeconds = quantity('window', 'Window (s)', { min: 0.01, max: 600 })
/** A paper's id. Papers checks it, since the list of them is loaded with that view. */
export const paperId = text('paper')
