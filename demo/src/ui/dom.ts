/** Builds elements. Strings only ever become text nodes, so text from a file stays text. */

import { effect } from './signal.js'

export type Child = Node | string | false | null | undefined | readonly Child[]

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf)
  return child ? [child as Node | string] : []
}

/** An attribute that is a function listens to the event of its name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value)
    else if (value === true) element.setAttribute(name, '')
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value))
  }
  for (const node of nodesOf(children)) element.append(node)
  return element
}

/** Keeps the element's content equal to what `render` gives. Focus inside it does not survive. */
export function live<Parent extends HTMLElement>(parent: Parent, render: () => Child): Parent {
  effect(() => {
    const content = document.createDocumentFragment()
    for (const node of nodesOf(render())) content.append(node)
    parent.replaceChildren(content)
  })
  return parent
}

export function shownIf<Element extends HTMLElement>(holds: () => unknown, element: Element) {
  effect(() => {
    element.hidden = !holds()
  })
  return element
}

export function button(label: string, click: () => void, kind = ''): HTMLButtonElement {
  return h('button', { type: 'button', class: `button ${kind}`, click }, label)
}

/** A view's heading and the sentence under it. */
export function intro(title: string, lede: Child): HTMLElement {
  return h('div', { class: 'intro' }, h('h1', {}, title), h('p', {}, lede))
}

export const hint = (...text: Child[]) => h('p', { class: 'hint' }, text)

export const badge = (text: string, tone: string) => h('span', { class: `badge ${tone}` }, text)

/** A headline figure. */
export function stat(label: string, figure: Child, detail: Child): HTMLElement {
  return h(
    'div',
    { class: 'stat' },
    h('span', { class: 'stat-label' }, label),
    h('strong', {}, figure),
    h('span', { class: 'hint' }, detail),
  )
}

/** Resolves when two frames have passed. A hidden tab has none, so a timer stands in. */
export function painted(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve))
    setTimeout(resolve, 200)
  })
}
