/** The two papers' processors, with their parameters open. */

import { type BaldwinResult, baldwinDesigns, baldwinModel, kellerModel } from 'curvewatt/lab'
import { formatNumber, formatSi } from 'curvewatt/measure'
import { drawBars } from '../results/bar-chart.js'
import { choice, quantity } from '../selection.js'
import { attempt } from '../state.js'
import { chartPanel } from '../ui/chart.js'
import { type Child, h, hint, live, shownIf } from '../ui/dom.js'
import { numberField, selectField } from '../ui/fields.js'
import { formatWhole } from '../ui/format.js'
import { computed, effect } from '../ui/signal.js'
import { type Column, scroller, table } from '../ui/table.js'

interface Processor {
  readonly design: string
  readonly cycles: number
  readonly seconds: number
  readonly joules: number
}

function modelPanel<Result extends Processor>(
  about: string,
  controls: Child,
  model: () => Result[],
  moreColumns: readonly Column<Result>[],
): HTMLElement {
  const outcome = computed(() => attempt(model))
  const figure = (title: string, quantity: 'seconds' | 'joules', unit: string) => {
    const panel = chartPanel()
    effect(() => {
      const results = outcome().value ?? []
      const least = Math.min(...results.map((result) => result[quantity]))
      const bars = results.map((result) => ({
        label: result.design,
        tone: result[quantity] === least ? 'ours' : 'edge',
        value: { mean: result[quantity], low: null, high: null },
      }))
      if (bars.length > 0) drawBars(panel, title, bars, unit)
    })
    return h('figure', {}, h('figcaption', {}, h('h3', {}, title)), panel.element)
  }
  const figures = live(scroller('Modelled processors'), () =>
    table(outcome().value ?? [], [
      { title: 'Design', look: 'id', cell: ({ design }) => design },
      { title: 'Cycles', look: 'figure', cell: ({ cycles }) => formatWhole(cycles) },
      { title: 'Time', look: 'figure', cell: ({ seconds }) => formatSi(seconds, 's') },
      { title: 'Energy', look: 'figure', cell: ({ joules }) => formatSi(joules, 'J') },
      ...moreColumns,
    ]),
  )
  const charts = h(
    'div',
    { class: 'card-section pair' },
    figure('Modelled time', 'seconds', 's'),
    figure('Modelled energy', 'joules', 'J'),
  )
  return h(
    'section',
    { class: 'card', 'aria-label': 'Hardware model' },
    h(
      'div',
      { class: 'card-section stack' },
      h('div', {}, h('h2', {}, 'Build their processor'), hint(about)),
      h('div', { class: 'controls' }, controls),
      live(h('p', { class: 'problem', role: 'alert' }), () => outcome().problem),
    ),
    shownIf(() => outcome().value, h('div', {}, charts, figures)),
  )
}

export function baldwinPanel(): HTMLElement {
  const multipliers = choice('multipliers', ['1', '2', '3', '4'])
  const accounting = choice('accounting', ['corrected', 'printed'])
  const stages = choice('stages', ['scheduled', 'printed'])
  const bits = quantity('bits', { min: 2, max: 4096, whole: true })
  const weight = quantity('weight', { min: 1, max: 4096, whole: true })
  const model = () =>
    baldwinDesigns.map((design) =>
      baldwinModel({
        design,
        multipliers: Number(multipliers.get()),
        accounting: accounting.get(),
        stages: stages.get(),
        bits: bits.get(),
        weight: weight.get(),
      }),
    )
  const stagesOf = (result: BaldwinResult) =>
    `${result.double.productStages} and ${result.add.productStages}`
  return modelPanel(
    'One scalar multiplication on the paper’s FPGA, at its clocks and power. These joules are the hardware model’s, not this device’s.',
    [
      selectField('Multipliers', multipliers, () => ['1', '2', '3', '4'].map((n) => [n, n])),
      selectField('Doublings', accounting, () => [
        ['corrected', 'Counted once'],
        ['printed', 'As printed'],
      ]),
      selectField('Stages', stages, () => [
        ['scheduled', 'Scheduled from the trace'],
        ['printed', 'From their Table 2'],
      ]),
      numberField('Bits', bits, () => '192'),
      numberField('Scalar’s 1 bits', weight, () => 'half'),
    ],
    model,
    [
      { title: 'Stages to double and add', look: 'figure', cell: stagesOf },
      { title: 'Slices × seconds', look: 'figure', cell: ({ areaTime }) => formatNumber(areaTime) },
    ],
  )
}

export function kellerPanel(): HTMLElement {
  const digitSize = quantity('digit', { min: 1, max: 4096, whole: true })
  const m = quantity('m', { min: 3, max: 4096, whole: true })
  const clockMHz = quantity('mhz', { min: 0.001, max: 10000 })
  const milliwatts = quantity('mw', { min: 0.001, max: 100000 })
  return modelPanel(
    'One scalar multiplication on each of the paper’s nine designs. Raise the digit size, and products grow cheap beside division. These joules are the hardware model’s, not this device’s.',
    [
      numberField('Digit size', digitSize, () => '1'),
      numberField('Field degree m', m, () => '163'),
      numberField('Clock (MHz)', clockMHz, () => '80'),
      numberField('Power (mW)', milliwatts, () => 'the paper’s'),
    ],
    () =>
      kellerModel({
        digitSize: digitSize.get(),
        m: m.get(),
        clockMHz: clockMHz.get(),
        milliwatts: milliwatts.get(),
      }),
    [{ title: 'Power', look: 'figure', cell: (result) => `${result.milliwatts} mW` }],
  )
}
