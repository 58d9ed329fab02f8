import { useLayoutEffect, useRef } from 'preact/hooks'
import { defaultWatts, radio, radioIn, usualMicrojoulesPerByte, watts } from '../assumptions.js'
import { server } from '../energy/server.js'
import { effort, rounds, windowSeconds } from '../selection.js'
import { NumberField, SelectField } from '../ui/fields.js'
import { Hint } from '../ui/parts.js'

/** A result's own field is often on the same screen, so this one says whose it is. */
const radioForNewRuns = radioIn(radio.text, 'Next run’s radio (µJ/byte)')

/** How new runs measure and, unless the view has cards for that, what they assume. */
export function MethodOptions({ withAssumptions = false }) {
  const hasWatts = withAssumptions && !server.value?.meter
  const isRefused = Boolean((hasWatts && watts.refusal) || (withAssumptions && radio.refusal))
  const changes = [
    effort.value !== 'quick' && `${effort.value} effort`,
    rounds.text.value && `rounds ${rounds.text.value}`,
    windowSeconds.text.value && `window ${windowSeconds.text.value} s`,
  ].filter(Boolean)
  const summary = changes.length > 0 ? `Method: ${changes.join(', ')}` : 'Method'
  // A link may ask for a long run, so whatever changes the method also unfolds it.
  const fold = useRef<HTMLDetailsElement>(null)
  useLayoutEffect(() => {
    if (fold.current && (changes.length > 0 || isRefused)) fold.current.open = true
  }, [summary, isRefused])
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
        {hasWatts && <NumberField quantity={watts} placeholder={String(defaultWatts())} />}
        {withAssumptions && (
          <NumberField quantity={radioForNewRuns} placeholder={String(usualMicrojoulesPerByte)} />
        )}
      </div>
      <Hint>
        These are for new runs. Each workload’s result is checked first. After a warm-up, every
        round runs each one for a window, in shuffled order. Keep this tab in view: windows in a
        hidden tab are dropped.
      </Hint>
    </details>
  )
}
