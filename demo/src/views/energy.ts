import { formatSi, type Report } from 'curvewatt/measure'
import { battery } from '../energy/battery.js'
import { drawPower, shownRound, timeline, windowColours } from '../energy/power-chart.js'
import { latestSample } from '../energy/relay.js'
import { server } from '../energy/server.js'
import { currentSource, type Source } from '../energy/source.js'
import { openFile } from '../files.js'
import { describeRun } from '../results/describe.js'
import { downloads } from '../results/downloads.js'
import { caveatList } from '../results/results.js'
import { resultsTable } from '../results/results-table.js'
import { runButton, startComparison } from '../run/comparison.js'
import { running } from '../run/job.js'
import { view, watts } from '../selection.js'
import {
  defaultWatts,
  joined,
  shown,
  trace,
  traceFile,
  traceInterval,
  traceOffset,
} from '../state.js'
import { chartPanel } from '../ui/chart.js'
import { badge, button, type Child, h, hint, intro, live, shownIf } from '../ui/dom.js'
import { fileButton, numberField, selectField } from '../ui/fields.js'
import { computed, effect } from '../ui/signal.js'
import { scroller } from '../ui/table.js'
import { drainTest } from './drain-test.js'
import { methodOptions } from './method.js'

function sourceCard(kind: Source['kind'], title: string, isReady: () => unknown, ...body: Child[]) {
  const card = h('section', { class: 'card card-section stack', 'aria-label': title })
  const state = live(h('span'), () => {
    const inUse = currentSource().kind === kind
    card.classList.toggle('in-use', inUse)
    if (inUse) return badge('In use', 'good')
    return isReady() ? badge('Ready', 'plain') : undefined
  })
  card.append(
    h('div', { class: 'bar' }, h('h2', {}, title), state),
    h('div', { class: 'stack' }, body),
  )
  return card
}

function raplCard(): HTMLElement {
  const status = live(h('div', { class: 'stack' }), () => {
    const { meter, whyNoMeter } = server.get() ?? {}
    if (meter) return h('p', {}, `Relayed by curvewatt demo. Scope: ${meter.scope}.`)
    const why = server.get()
      ? (whyNoMeter ?? 'The server is relaying the battery instead.')
      : 'A page cannot read the counters itself. On Linux, npx curvewatt demo serves this page and relays them.'
    return h('p', { class: 'verbatim' }, why)
  })
  const now = live(hint(), () => {
    const power =
      view.get() === 'energy' && !running.get() && server.get()?.meter && latestSample.get()?.watts
    return power ? `Reading ${formatSi(power, 'W')} now.` : undefined
  })
  const about = hint('The processor’s own energy counters. They include every other program.')
  return sourceCard('rapl', 'RAPL, live', () => server.get()?.meter, about, status, now)
}

function traceState(): Child {
  const file = traceFile.get()
  if (!file) return
  const { value, problem = joined().problem } = trace()
  const totals = value && [
    value.format,
    value.scope,
    value.seconds && formatSi(value.seconds, 's'),
    value.joules && formatSi(value.joules, 'J'),
    value.meanWatts && `${formatSi(value.meanWatts, 'W')} on average`,
  ]
  const unjoined =
    'There is no run to join it to. Open the report that was made while it was recorded.'
  return [
    h('p', {}, h('strong', {}, file.name), totals && `: ${totals.filter(Boolean).join(', ')}.`),
    problem
      ? h('p', { class: 'problem' }, problem)
      : h('p', {}, shown() ? 'Joined to the run.' : unjoined),
    !joined().value && value?.warnings.map((warning) => hint(warning)),
  ]
}

function traceCard(): HTMLElement {
  const needsInterval = () => trace().value?.recording === null || traceInterval.get()
  const options = h(
    'div',
    { class: 'controls' },
    numberField('Run began at (s)', traceOffset, () => 'by its clock'),
    shownIf(
      needsInterval,
      numberField('Interval (s)', traceInterval, () => ''),
    ),
    button('Remove trace', () => traceFile.set(undefined)),
  )
  return sourceCard(
    'trace',
    'A trace file',
    () => false,
    hint(
      'Record with curvewatt-rapl, Intel Power Gadget, perf stat, turbostat, powermetrics, EnergiBridge or PowerJoular during a run. A window must hold a few samples: set its length under Method.',
    ),
    h(
      'div',
      { class: 'drop' },
      fileButton('Choose a trace', openFile),
      h('span', { class: 'hint' }, 'or drop it on the page'),
    ),
    live(h('div', { class: 'stack', role: 'status' }), traceState),
    shownIf(traceFile.get, options),
  )
}

const modelCard = () =>
  sourceCard(
    'model',
    'The model',
    () => true,
    hint(
      'With no meter, energy is time × an assumed power. That is fair for ratios, and only a guess at joules. 25 W is the desktop processor of Banerjee and Hasan’s study; a phone draws far less.',
    ),
    numberField('Assumed power (W)', watts, () => String(defaultWatts())),
  )

function legend(report: Report | undefined): Child {
  return [...windowColours(report)].map(([workload, background], index) => {
    const swatch = h('i', {}, workload !== null && String(index + 1))
    swatch.style.background = background
    return h('li', { class: 'id' }, swatch, workload ?? 'idle')
  })
}

function powerSection(): HTMLElement {
  const panel = chartPanel()
  // Nothing is drawn behind another view: that would only add to the power.
  const line = computed(() => (view.get() === 'energy' ? timeline() : undefined))
  const plotted = computed(() => line()?.report)
  const title = 'Power over time'
  const picture = () => ({
    rows: [[{ title, canvas: panel.canvas }]],
    captions: [`curvewatt · ${describeRun(shown() as Report)}`, line()?.note ?? ''],
  })
  const note = live(hint(), () => line()?.note ?? 'Run a comparison, and its windows appear here.')
  const heading = h('div', {}, h('h2', {}, title), note)
  const roundsDone = computed(() => (plotted()?.windows.at(-1)?.round ?? -1) + 1)
  const zoom = selectField('Show', shownRound, () => [
    ['', 'The whole run'],
    ...Array.from(
      { length: Math.min(roundsDone(), 1000) },
      (_, i) => [`${i + 1}`, `Round ${i + 1}`] as const,
    ),
  ])
  zoom.classList.add('inline')
  const canZoom = () => roundsDone() > 1 && plotted()?.basis !== 'battery'
  const chart = h(
    'div',
    { class: 'card-section stack' },
    shownIf(canZoom, zoom),
    panel.element,
    live(h('ul', { class: 'legend' }), () => legend(plotted())),
  )
  const table = live(scroller('Energy by workload'), () => {
    const report = shown()
    return report && resultsTable(report)
  })
  const section = h(
    'section',
    { class: 'card', 'aria-label': title },
    h('div', { class: 'card-section bar' }, heading, shownIf(shown, downloads(shown, { picture }))),
    shownIf(line, chart),
    shownIf(shown, h('details', { class: 'fold' }, h('summary', {}, 'Figures by workload'), table)),
    caveatList(),
  )
  effect(() => {
    const current = line()
    if (current) drawPower(panel, current)
  })
  return section
}

export function energyView(): HTMLElement {
  const batteryCard = sourceCard(
    'battery',
    'The battery',
    () => battery()?.charging === false,
    hint('The drain of the whole device, screen included, with bounds.'),
    drainTest(),
  )
  return h(
    'div',
    { class: 'stack' },
    intro(
      'Where the joules come from',
      'A browser can tell the time, but not the power. That comes from a meter, a trace, the battery or a model, and every figure says which.',
    ),
    h(
      'div',
      { class: 'actions' },
      runButton('Run the comparison', startComparison),
      methodOptions(),
    ),
    powerSection(),
    h('div', { class: 'sources' }, raplCard(), traceCard(), modelCard()),
    batteryCard,
  )
}
