import { effort, rounds, windowSeconds } from '../selection.js'
import { h, hint } from '../ui/dom.js'
import { numberField, selectField } from '../ui/fields.js'

/** How long to measure. Compare, Energy and Papers share it. */
export function methodOptions(): HTMLElement {
  const byEffort = () => 'by effort'
  const isSet = effort.get() !== 'quick' || !!rounds.get() || !!windowSeconds.get()
  return h(
    'details',
    { class: 'method', open: isSet },
    h('summary', {}, 'Method'),
    h(
      'div',
      { class: 'controls' },
      selectField('Effort', effort, () => [
        ['quick', 'Quick: seconds'],
        ['standard', 'Standard: minutes'],
        ['publication', 'Publication: longer still'],
      ]),
      numberField('Rounds', rounds, byEffort),
      numberField('Window (s)', windowSeconds, byEffort),
    ),
    hint(
      'Each workload’s result is checked first. After a warm-up, every round runs each one for a window, in shuffled order. Keep this tab in view: windows in a hidden tab are dropped.',
    ),
  )
}
