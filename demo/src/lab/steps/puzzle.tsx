/** With the scalar hidden, a student reads it off the trace and checks the answer. */

import { useSignal } from '@preact/signals'
import { pointText } from 'curvewatt/lab'
import { TextField } from '../../ui/fields.js'
import { formatWhole } from '../../ui/format.js'
import { Button, Hint } from '../../ui/parts.js'
import { withEffect } from '../../ui/setting.js'
import { useAnswer } from '../ask.js'
import { PointPlot } from '../curve/plot.js'
import type { Input } from '../worker/answers.js'
import type { Side, Walk } from '../worker/walk.js'
import { scalarIn } from './settings.js'
import { PowerTrace, pulseKey, TraceKey } from './trace.js'

const scanOf = (side?: Side) => side?.steps.slice(1, -1).flat() ?? []
const productOf = ({ moves }: Walk) => moves.at(-1)?.results[0]?.point ?? null

function judge(guess: Walk, hidden: Walk): readonly [tone: string, words: string] {
  if (guess.k === hidden.k) {
    return ['good', `Right: the scalar is ${hidden.k}, or ${hidden.k.toString(2)} in binary.`]
  }
  const [ours, theirs] = [guess, hidden].map(({ sides }) => sides[0]?.value?.leakage)
  if (ours?.pattern !== theirs?.pattern) {
    return ['bad', `Not ${guess.k}: it gives another trace. Compare the two.`]
  }
  const count = formatWhole(theirs?.candidates ?? 0n)
  return [
    'caution',
    `${guess.k} gives this very trace, but it is not the scalar. ${count} scalars give it, and the trace cannot tell them apart.`,
  ]
}

/** `input` is the question that `walk` answers. */
export function Puzzle({ walk, input }: { walk: Walk; input: Input<'walkThrough'> }) {
  const typed = useSignal('')
  const checked = useSignal<ReturnType<typeof scalarIn>>({})
  const { k, problem } = checked.value
  const answer = useAnswer('walkThrough', k ? { ...input, k: `${k}` } : undefined)
  const guess = answer.isStale ? undefined : answer.value
  const [tone, words] = guess ? judge(guess, walk) : ['bad', answer.problem]
  const { curve, points, sides } = walk
  const scan = scanOf(sides[0]?.value)
  const marks = [
    { point: curve.generator, label: 'P', tone: 'cool' },
    { point: productOf(walk), label: 'kP', tone: 'good' },
  ]
  const unchecked = withEffect(typed, () => {
    checked.value = {}
  })
  return (
    <section class="card" aria-label="Read the scalar">
      <div class="card-section with-plot">
        <PointPlot {...{ curve, points, marks }} />
        <div class="stack">
          <div>
            <h2>Read the scalar off the trace</h2>
            <p>
              A device computed kP = {pointText(productOf(walk), curve)} in {sides[0]?.name}{' '}
              coordinates. Each burst is one point operation. The top digit costs none, so the trace
              starts with the second.
            </p>
          </div>
          {sides[0]?.problem && <p class="warning">{sides[0].problem}</p>}
          <PowerTrace label="The trace" steps={scan} isNamed={false} />
          <TraceKey steps={scan} />
          <Hint>{pulseKey}</Hint>
          <form
            class="controls"
            onSubmit={(event) => {
              event.preventDefault()
              checked.value = scalarIn(typed.value)
            }}
          >
            <TextField
              label="Your answer"
              setting={unchecked}
              placeholder="13, or 0b1101"
              problem={problem}
            />
            <Button
              look="primary"
              onClick={() => {
                checked.value = scalarIn(typed.value)
              }}
            >
              Check
            </Button>
          </form>
          <div role="status">{words && <p class={`warning ${tone}`}>{words}</p>}</div>
          {guess && (
            <PowerTrace label="Your answer’s trace" steps={scanOf(guess.sides[0]?.value)} isNamed />
          )}
        </div>
      </div>
    </section>
  )
}
