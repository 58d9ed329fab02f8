import { curves } from 'curvewatt/lab'
import { openFile } from '../files.js'
import { results } from '../results/results.js'
import { runButton, startComparison } from '../run/comparison.js'
import { run, saved, shown } from '../state.js'
import { h, hint, intro, live, shownIf } from '../ui/dom.js'
import { fileButton, radioGroup, selectField } from '../ui/fields.js'
import { counted } from '../ui/format.js'
import { computed, effect } from '../ui/signal.js'
import {
  gridCurve,
  gridInversion,
  gridInversions,
  preset,
  selectedWorkloads,
} from '../workloads/presets.js'
import { methodOptions } from './method.js'
import { picker } from './picker.js'

const presets = [
  ['rivals', 'Against the others', 'This library, the browser’s own WebCrypto, and noble.'],
  ['post-quantum', 'ECDH against SIDH', 'Whole exchanges, with ML-KEM-768 as today’s answer.'],
  ['grid', 'Coordinates × algorithms', 'The textbook methods on one curve, as a heat map.'],
  ['custom', 'Pick by hand', 'Any curves, variants or single operations.'],
] as const

const named = (names: readonly string[]) => names.map((name) => [name, name] as const)

/** Brings the results into view when a run or a saved report first has some. */
function revealWhenNew(section: HTMLElement): void {
  const newest = computed(() => `${run.get()?.startedAt} ${saved.get()?.content.startedAt}`)
  effect(() => {
    newest()
    requestAnimationFrame(() => {
      const hiddenBelow = section.getBoundingClientRect().top > 0.6 * innerHeight
      if (hiddenBelow) section.scrollIntoView({ block: 'start' })
    })
  })
}

export function compareView(): HTMLElement {
  const cards = presets.map(
    ([id, title, text]) =>
      [id, [h('strong', {}, title), h('span', { class: 'hint' }, text)]] as const,
  )
  const gridOptions = h(
    'div',
    { class: 'controls' },
    selectField('Curve', gridCurve, () => named(curves.map(({ name }) => name))),
    selectField('Inversion', gridInversion, () => named(gridInversions())),
  )
  const outcome = results()
  revealWhenNew(outcome)
  const waiting = h(
    'div',
    { class: 'waiting' },
    h('p', {}, 'The chart is drawn after the first round, and sharpens with each one after it.'),
    hint('You can also drop a saved report or a power trace anywhere on this page.'),
  )
  return h(
    'div',
    { class: 'stack' },
    intro(
      'What does a key exchange cost on this device?',
      'Time and energy of elliptic-curve Diffie–Hellman in WebAssembly SIMD, run here and now.',
    ),
    radioGroup('Comparison', 'cards', preset, cards),
    shownIf(() => preset.get() === 'grid', gridOptions),
    shownIf(() => preset.get() === 'custom', picker()),
    h(
      'div',
      { class: 'actions' },
      runButton('Run the comparison', startComparison),
      fileButton('Open a report', (file) => openFile(file, 'report')),
      live(h('span', { class: 'hint' }), () => counted(selectedWorkloads().length, 'workload')),
      methodOptions(),
    ),
    shownIf(() => !shown(), waiting),
    outcome,
  )
}
