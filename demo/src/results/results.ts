/** The present run, or a saved one, or both: headlines, charts and the table. */

import { type Report, total } from 'curvewatt/measure'
import { sourceOf } from '../energy/source.js'
import { choice } from '../selection.js'
import { beside, run, saved, shown } from '../state.js'
import { chartPanel } from '../ui/chart.js'
import { button, h, hint, live, shownIf } from '../ui/dom.js'
import { radioGroup } from '../ui/fields.js'
import { computed, effect } from '../ui/signal.js'
import { scroller } from '../ui/table.js'
import { type Bar, drawBars, needsLogAxis } from './bar-chart.js'
import { caveatsOf, describeRun } from './describe.js'
import { downloads, type Picture } from './downloads.js'
import { heatCanvas, heatMapOf, heatTable } from './heat-map.js'
import { resultsTable } from './results-table.js'
import { headlines, holds, layOut } from './rows.js'

/** More would make a canvas taller than a phone can hold. The table has them all. */
const mostRows = 50

const heatQuantity = choice('heat', ['time', 'energy'])
const reports = computed(() => [shown(), beside()?.content].filter((report) => !!report))
const layout = computed(() => layOut(reports()))
const heatMap = computed(
  () => reports()[0] && heatMapOf(reports()[0] as Report, heatQuantity.get()),
)

function barsOf(quantity: 'seconds' | 'grossJoules'): Bar[] {
  return layout()
    .rows.slice(0, mostRows)
    .flatMap(({ label, tone, terms }) =>
      reports().flatMap((report, index) => {
        const value = holds(report, terms) && total(report, terms, quantity)
        const saved = index > 0
        return value ? [{ label: saved ? `${label} (saved)` : label, tone, value, saved }] : []
      }),
    )
}

function sources(): string {
  const [own, other] = reports().map((report, i) => sourceOf(report, i === 0 && !!run.get()).label)
  return other ? `${own}; saved: ${other}` : (own ?? '')
}

function figure(name: string, quantity: 'seconds' | 'grossJoules', unit: string) {
  const panel = chartPanel()
  const bars = computed(() => barsOf(quantity))
  const title = () => `${name} per ${layout().unit}`
  const detail = () =>
    [quantity === 'seconds' ? 'Less is better' : sources(), needsLogAxis(bars()) && 'log scale']
      .filter(Boolean)
      .join(' · ')
  const caption = live(h('figcaption'), () => [h('h3', {}, title()), hint(detail())])
  const element = h(
    'figure',
    {},
    caption,
    shownIf(() => bars().length > 0, panel.element),
    shownIf(() => bars().length === 0, hint('There are no joules to draw. The table says why.')),
  )
  effect(() => {
    if (bars().length > 0) drawBars(panel, title(), bars(), unit)
  })
  const picture = () =>
    bars().length > 0
      ? [{ title: title() + (needsLogAxis(bars()) ? ' (log scale)' : ''), canvas: panel.canvas }]
      : []
  return { element, picture }
}

function heatSection(): HTMLElement {
  const quantities = radioGroup('Colour by', 'segments', heatQuantity, [
    ['time', 'Time'],
    ['energy', 'Energy'],
  ])
  const title = live(h('h3'), () => heatMap()?.title)
  const grid = live(scroller('Heat map'), () => {
    const map = heatMap()
    return map && heatTable(map)
  })
  const key = hint(
    'Darker costs more, on a log scale. This is the lab’s textbook code, for study: the exchange API is faster, and constant-time.',
  )
  const head = h('div', { class: 'bar' }, title, quantities)
  return shownIf(heatMap, h('div', { class: 'card-section' }, head, grid, key))
}

function savedLine(): HTMLElement {
  const text = live(h('p'), () => {
    const file = saved.get()
    if (!file) return
    const date = new Date(file.content.startedAt).toLocaleString()
    return [
      h('strong', {}, file.name),
      beside()
        ? ' is set beside this run, drawn hollow. '
        : ' is open. Run to set this device beside it. ',
      h('span', { class: 'hint' }, beside() ? `${date} · ${describeRun(file.content)}` : date),
    ]
  })
  const close = button('Close report', () => saved.set(undefined), 'small')
  return shownIf(saved.get, h('div', { class: 'card-section bar saved' }, text, close))
}

/** The notes of the reports on screen. */
export function caveatList(): HTMLElement {
  return live(h('ul', { class: 'caveats' }), () => {
    const [own = [], other = []] = reports().map(caveatsOf)
    const all = [...own, ...other.filter((c) => !own.includes(c)).map((c) => `Saved report: ${c}`)]
    if (layout().rows.length > mostRows)
      all.push(`The charts show the first ${mostRows} workloads.`)
    return all.map((text) => h('li', {}, text))
  })
}

export function results(): HTMLElement {
  const figures = [figure('Time', 'seconds', 's'), figure('Energy', 'grossJoules', 'J')]
  const method = () => reports().slice(0, 1).map(describeRun)
  const picture = (): Picture => {
    const map = heatMap()
    const charts = figures.flatMap((each) => each.picture())
    return {
      rows: map ? [[{ title: map.title, canvas: heatCanvas(map) }], charts] : [charts],
      captions: [`curvewatt · ${method()}`, `Joules: ${sources()}`],
    }
  }
  const hasResults = () => layout().rows.length > 0
  const charts = h(
    'div',
    { class: 'card-section pair' },
    figures.map(({ element }) => element),
  )
  const table = live(scroller('Results by workload'), () => {
    const [report, other] = reports()
    return report && resultsTable(report, other)
  })
  const nothing = h(
    'p',
    { class: 'card-section' },
    'No window counted, so there is nothing to draw.',
  )
  const title = h('div', {}, h('h2', {}, 'Results'), live(hint(), method))
  return shownIf(
    shown,
    h(
      'section',
      { class: 'card results', 'aria-label': 'Results' },
      h('div', { class: 'card-section bar' }, title, downloads(shown, { picture })),
      savedLine(),
      live(h('div', { class: 'stats' }), () => reports().slice(0, 1).map(headlines)),
      heatSection(),
      shownIf(hasResults, h('div', {}, charts, table)),
      shownIf(() => !hasResults(), nothing),
      caveatList(),
    ),
  )
}
