/** What the visitor has chosen. It lives in the address, after the `#`, so a link reproduces it. */

import { parseQuantity, type Quantity, type Range } from './ui/fields.js'
import { computed, type Signal, signal } from './ui/signal.js'

const fragment = signal(location.hash.slice(1))
addEventListener('hashchange', () => fragment.set(location.hash.slice(1)))

/** The fragment with one key changed. Undefined removes it. */
export function linkWith(key: string, value: string | undefined): string {
  const values = new URLSearchParams(fragment.get())
  if (value === undefined) values.delete(key)
  else values.set(key, value)
  // Both are legal in a fragment, and workloads' ids are full of them.
  return `#${values}`.replaceAll('%2F', '/').replaceAll('%2C', ',')
}

let pendingAddress: ReturnType<typeof setTimeout> | undefined

function write(key: string, value: string | undefined): void {
  fragment.set(linkWith(key, value).slice(1))
  const replace = () => history.replaceState(null, '', `#${fragment.get()}`)
  clearTimeout(pendingAddress)
  try {
    replace()
  } catch {
    // Safari and Firefox limit how often the address may change, and a held key can exceed that.
    pendingAddress = setTimeout(replace, 10_000)
  }
}

const read = (key: string) => new URLSearchParams(fragment.get()).get(key)

export function text(key: string, fallback: string): Signal<string> {
  return {
    get: computed(() => read(key) ?? fallback),
    set: (value) => write(key, value === fallback ? undefined : value),
  }
}

/** One of `options`. The first is the default, and stands in for anything unknown. */
export function choice<Option extends string>(
  key: string,
  options: readonly Option[],
): Signal<Option> {
  const [fallback] = options as [Option]
  const { get, set } = text(key, fallback)
  return { get: computed(() => options.find((option) => option === get()) ?? fallback), set }
}

export function quantity(key: string, range: Range): Quantity {
  return {
    range,
    get: computed(() => parseQuantity(read(key) ?? '', range)),
    set: (value) => write(key, value?.toString()),
  }
}

export const viewNames = ['compare', 'energy', 'exchange', 'leakage', 'papers'] as const
export type ViewName = (typeof viewNames)[number]

export const view = choice('view', viewNames)
export const theme = choice('theme', ['auto', 'light', 'dark'])
export const effort = choice('effort', ['quick', 'standard', 'publication'])
export const rounds = quantity('rounds', { min: 1, max: 1000, whole: true })
export const windowSeconds = quantity('window', { min: 0.01, max: 600 })
export const watts = quantity('watts', { min: 0.001, max: 10000 })
