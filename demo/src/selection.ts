/** What the visitor has chosen. It lives in the address, after the `#`, so a link reproduces it. */

import { signal } from '@preact/signals'
import { Quantity, type Range } from './ui/quantity.js'
import { type Setting, setting } from './ui/setting.js'

/** These describe the visitor and the device, not the place on the page, so Back leaves them. */
const lastingKeys = ['theme', 'watts', 'capacity', 'capacity-unit', 'radio']
/** The state of a history entry that the page has shown. A link that is followed has none. */
const visited = 'visited'

const fragment = signal(location.hash.slice(1))
const read = (key: string) => new URLSearchParams(fragment.value).get(key) ?? undefined

function changed(base: string, changes: Record<string, string | undefined>): string {
  const values = new URLSearchParams(base)
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) values.delete(key)
    else values.set(key, value)
  }
  // Both are legal in a fragment, and workloads' ids are full of them.
  return `${values}`.replaceAll('%2F', '/').replaceAll('%2C', ',')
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
  const kept = history.state === visited ? lastingKeys.map((key) => [key, read(key)]) : []
  setFragment(changed(location.hash.slice(1), Object.fromEntries(kept)))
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

export const viewNames = ['compare', 'energy', 'exchange', 'leakage', 'papers', 'results'] as const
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
