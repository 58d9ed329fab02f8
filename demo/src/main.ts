/** The page's frame: its header, one view at a time, and the dock. */

import { isSupported } from 'curvewatt'
import { dock } from './dock.js'
import { connect } from './energy/relay.js'
import { currentSource } from './energy/source.js'
import { acceptDrops } from './files.js'
import { linkWith, type ViewName, view, viewNames } from './selection.js'
import { showError } from './state.js'
import { h, live } from './ui/dom.js'
import { messageOf } from './ui/format.js'
import { effect } from './ui/signal.js'
import { themeButton } from './ui/theme.js'
import { compareView } from './views/compare.js'

/** Each view but the first is fetched, with the modules that it needs, when it is opened. */
const views: Record<ViewName, { title: string; make(): Promise<HTMLElement> }> = {
  compare: { title: 'Compare', make: async () => compareView() },
  energy: { title: 'Energy', make: async () => (await import('./views/energy.js')).energyView() },
  exchange: {
    title: 'Exchange',
    make: async () => (await import('./views/exchange.js')).exchangeView(),
  },
  leakage: {
    title: 'Leakage',
    make: async () => (await import('./views/leakage.js')).leakageView(),
  },
  papers: { title: 'Papers', make: async () => (await import('./views/papers.js')).papersView() },
}

/** A link to a view that keeps the rest of the selection. */
function linkTo(name: ViewName, link: HTMLAnchorElement): HTMLAnchorElement {
  effect(() => link.setAttribute('href', linkWith('view', name)))
  return link
}

function tab(name: ViewName): HTMLElement {
  const link = linkTo(name, h('a', {}, views[name].title))
  effect(() => link.setAttribute('aria-current', view.get() === name ? 'page' : 'false'))
  return link
}

function sourceChip(): HTMLElement {
  const chip = linkTo('energy', h('a', { class: 'source' }))
  return live(chip, () => {
    const { basis, label } = currentSource()
    chip.dataset.basis = basis
    // A phone has room for the source alone.
    const [source, scope] = label.split(/(?= \()(.*)/s)
    const extra = (text?: string) => h('span', { class: 'source-label' }, text)
    return [extra('Joules: '), source, extra(scope)]
  })
}

function header(): HTMLElement {
  const logo = h('img', { src: 'icon.svg', alt: '', width: 28, height: 28 })
  return h(
    'header',
    {},
    h(
      'div',
      { class: 'page masthead' },
      h('span', { class: 'brand' }, logo, h('span', {}, 'curvewatt')),
      h('nav', { 'aria-label': 'Views' }, viewNames.map(tab)),
      sourceChip(),
      themeButton(),
    ),
  )
}

function content(): HTMLElement {
  const main = h('main', { class: 'page' })
  const made = new Map<ViewName, Promise<HTMLElement>>()
  effect(() => {
    const name = view.get()
    const { title, make } = views[name]
    document.title = `${title} · curvewatt`
    // Made in a later task, so that what the view reads is not taken for this effect's.
    const element = made.get(name) ?? Promise.resolve().then(make)
    made.set(name, element)
    element.then(
      (ready) => {
        if (view.get() !== name) return
        main.replaceChildren(ready)
        scrollTo(0, 0)
      },
      (error: unknown) => {
        made.delete(name)
        showError(`${title} could not be loaded. ${messageOf(error)}`)
      },
    )
  })
  return main
}

const footer = () =>
  h(
    'footer',
    { class: 'page hint' },
    'Everything runs in this browser. No result, key or file is sent anywhere.',
  )

await connect()
document.body.append(header(), content(), footer(), dock())
acceptDrops()
if (!isSupported()) {
  showError(
    'This browser cannot run WebAssembly SIMD. Saved reports and traces can still be opened.',
  )
}
