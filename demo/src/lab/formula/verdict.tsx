/** Whether a formula is right, where it fails, and what it costs. */

import {
  costKey,
  costText,
  type Example,
  elementText,
  failureWords,
  operationWords,
  pointText,
} from 'curvewatt/lab'
import { Badge, Hint } from '../../ui/parts.js'
import { Facts } from '../facts.js'
import type { Examined } from '../worker/formulas.js'

function ExampleFacts({ example }: { example: Example }) {
  const { curve, equation, points, inputs, outputs, expected, reason } = example
  const values = (of: Example['inputs']) =>
    Object.entries(of).map(([name, value]) => `${name} = ${elementText(value, equation)}`)
  return (
    <div class="stack">
      <p>{reason}</p>
      <Facts
        items={{
          Curve: [curve],
          Points: points.map((point, i) => `P${i + 1} = ${pointText(point, equation)}`),
          Inputs: values(inputs),
          Outputs: values(outputs),
          Expected: [pointText(expected, equation)],
        }}
      />
    </div>
  )
}

function scopeOf({ curve, form, assumptions }: Examined): string {
  const family = form === 'edwards' ? 'complete edwards' : form
  const assumed = assumptions.length > 0 ? ` with ${assumptions.join(', ')}` : ''
  return curve ?? `${family} curves${assumed}`
}

export function VerdictSection({ examined }: { examined: Examined }) {
  const { name, operation, system, verdict, cost } = examined
  const { counterexample, failsOn } = verdict
  const exceptions = failsOn.length > 0 ? 'but it can fail on:' : 'with no exception found.'
  return (
    <>
      <div class="bar">
        <div>
          <h3>{name}</h3>
          <p class="hint titled">
            {operationWords[operation]} in {system} coordinates
          </p>
        </div>
        <Badge tone={counterexample ? 'bad' : 'good'}>{counterexample ? 'Wrong' : 'Right'}</Badge>
      </div>
      <div class="price">
        <span class="stat-label">Cost, as written</span>
        <strong>{costText(cost)}</strong>
        <Hint>{costKey}</Hint>
      </div>
      {counterexample ? (
        <ExampleFacts example={counterexample} />
      ) : (
        <p>
          Right on {scopeOf(examined)}, {exceptions}
        </p>
      )}
      {failsOn.map(({ kind, example }) => (
        <details key={kind} class="exception">
          <summary>{failureWords[kind]}</summary>
          <ExampleFacts example={example} />
        </details>
      ))}
      {!counterexample && <Hint>The check tests against the affine law, and does not prove.</Hint>}
    </>
  )
}
