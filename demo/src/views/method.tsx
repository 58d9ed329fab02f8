import { useLayoutEffect, useRef } from 'preact/hooks'
import { effort, rounds, windowSeconds } from '../selection.js'
import { NumberField, SelectField } from '../ui/fields.js'
import { Hint } from '../ui/parts.js'

/** How long to measure. Compare, Energy and Papers share it. */
export function MethodOptions() {
  const changes = [
    effort.value !== 'quick' && `${effort.value} effort`,
    rounds.text.value && `rounds ${rounds.text.value}`,
    windowSeconds.text.value && `window ${windowSeconds.text.value} s`,
  ].filter(Boolean)
  const summary = changes.length > 0 ? `Method: ${changes.join(', ')}` : 'Method'
  // A link may ask for a long run, so whatever changes the method also unfolds it.
  const fold = useRef<HTMLDetailsElement>(null)
  useLayoutEffect(() => {
    if (fold.current && changes.length > 0) fold.current.open = true
  }, [summary])
  return (
    <details class="method" ref={fold}>
      <summary>{summary}</summary>
      <div class="controls">
        <SelectField
          label="Effort"
          setting={effort}
          options={[
            ['quick', 'Quick: seconds'],
            ['standard', 'Standard: minutes'],
            ['publication', 'Publication: a minute a workload'],
          ]}
        />
        <NumberField quantity={rounds} placeholder="by effort" />
        <NumberField quantity={windowSeconds} placeholder="by effort" />
      </div>
      <Hint>
        Each workload’s result is checked first. After a warm-up, every round runs each one for a
        window, in shuffled order. Keep this tab in view: windows in a hidden tab are dropped.
      </Hint>
    </details>
  )
}
