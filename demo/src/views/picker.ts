/** Picks any workloads by hand. */

import { button, h, hint, live } from '../ui/dom.js'
import { field, textInput } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { computed, effect, signal } from '../ui/signal.js'
import { scroller } from '../ui/table.js'
import { workloads } from '../workloads/catalog.js'
import { picked, pickedWorkloads } from '../workloads/presets.js'

const mostListed = 60

export function picker(): HTMLElement {
  const search = signal('')
  const chosen = computed(pickedWorkloads)
  const matches = computed(() => {
    const words = search.get().toLowerCase().split(/\s+/)
    return workloads.filter(({ id, description }) =>
      words.every((word) => `${id} ${description}`.toLowerCase().includes(word)),
    )
  })
  const listed = () => matches().slice(0, mostListed)
  const pick = (ids: readonly string[]) => picked.set([...new Set(ids)].join(','))
  const toggle = (id: string, on: boolean) =>
    pick(on ? [...chosen().ids, id] : chosen().ids.filter((other) => other !== id))

  const list = live(h('ul', { class: 'picks' }), () =>
    listed().map(({ id, description }) => {
      const box = h('input', { type: 'checkbox', value: id, change: () => toggle(id, box.checked) })
      const text = [h('span', { class: 'id' }, id), h('span', { class: 'hint' }, description)]
      return h('li', {}, h('label', {}, box, text))
    }),
  )
  // Apart from the list, so that ticking a box does not rebuild it under the keyboard's focus.
  effect(() => {
    const [{ ids }] = [chosen(), matches()]
    queueMicrotask(() => {
      for (const box of list.querySelectorAll('input')) box.checked = ids.includes(box.value)
    })
  })

  const found = live(h('p', { class: 'hint', role: 'status' }), () => {
    const { length } = matches()
    return `${counted(length, 'workload')} found${length > mostListed ? `, of which ${mostListed} are listed` : ''}.`
  })
  const summary = live(hint(), () => {
    const { ids, unknown } = chosen()
    return [
      ids.length > 0
        ? ['Picked: ', h('span', { class: 'id' }, ids.join(', '))]
        : 'Nothing is picked.',
      unknown.length > 0 &&
        h('span', { class: 'problem' }, `No workload matches ${unknown.join(', ')}.`),
    ]
  })
  const input = Object.assign(textInput(search), { placeholder: 'B-163 ladder' })
  return h(
    'div',
    { class: 'card card-section stack' },
    h(
      'div',
      { class: 'controls' },
      field('Search workloads', input),
      button('Pick all listed', () => pick([...chosen().ids, ...listed().map(({ id }) => id)])),
      button('Clear', () => pick([])),
      found,
    ),
    scroller('Workloads', list),
    summary,
  )
}
