/** A multiplication, move by move: its digits, its points, two systems' values, and its trace. */

import { pointText } from 'curvewatt/lab'
import { useEffect } from 'preact/hooks'
import { named, SelectField } from '../../ui/fields.js'
import { Button, Hint } from '../../ui/parts.js'
import { settingOf } from '../../ui/setting.js'
import { PointPlot } from '../curve/plot.js'
import type { Move, Walk } from '../worker/walk.js'
import { position, systems } from './settings.js'
import { multipleText, SideTable } from './side.js'
import { PowerTrace, pulseKey } from './trace.js'

const signed = (digit: number) => `${digit}`.replace('-', '−')

/** The move whose result the one at `index` starts from. */
const moveBefore = ({ moves }: Walk, index: number) =>
  moves.slice(0, index).findLast(({ kind }) => kind !== 'discard')

function narrate(walk: Walk, index: number): string {
  const { kind, place, results } = walk.moves[index] as Move
  const digit = walk.digits[place] ?? 0
  const names = (move?: Pick<Move, 'results'>) =>
    move?.results.map(({ multiple }) => multipleText(multiple)) ?? []
  const [[result, next], [held, heldNext]] = [names({ results }), names(moveBefore(walk, index))]
  const point = pointText(results[0]?.point ?? null, walk.curve)
  const term = multipleText(BigInt(Math.abs(digit)))
  const isRead = `The digit is ${signed(digit)}`
  return {
    start: next
      ? 'The top digit is 1: start with P and 2P. The two will always differ by P.'
      : `The top digit is ${digit}: start with ${result} = ${point}${digit > 1 ? ', from a table of multiples' : ''}.`,
    double: `Double ${held}, to make room for the next digit: ${result} = ${point}.`,
    add: `${isRead}, so ${digit < 0 ? 'subtract' : 'add'} ${term}: ${result} = ${point}.`,
    discard: `${isRead}. Add P all the same, throw ${result} away, and keep ${held}.`,
    ladder: `${isRead}: add the two points, and double ${digit ? heldNext : held}. That gives ${result} and ${next}.`,
    finish: `No digit is left. In affine coordinates the result is ${result} = ${point}.`,
  }[kind]
}

function Digits({ walk: { k, digits }, place }: { walk: Walk; place: number }) {
  return (
    <p class="bits" role="img" aria-label={`The digits of ${k}: ${digits.map(signed).join(' ')}`}>
      <span class="bits-name">k = {`${k}`}</span>
      {digits.map((digit, index) => (
        <span class={`bit ${index === place ? 'now' : index < place ? 'good' : ''}`}>
          {signed(digit)}
        </span>
      ))}
    </p>
  )
}

/** The arrow keys step from anywhere but a control that has its own use for them. */
function useArrowKeys(goBy: (moves: number) => void): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
      const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey
      if (!moves || isModified || (event.target as Element).matches('input, select, .scroller'))
        return
      event.preventDefault()
      goBy(moves)
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [goBy])
}

export function Stepper({ walk }: { walk: Walk }) {
  const { curve, points, moves, sides } = walk
  const last = moves.length - 1
  const within = (index: number) => Math.max(0, Math.min(Math.trunc(index) || 0, last))
  const goTo = (index: number) => {
    position.value = `${within(index)}`
  }
  const goBy = (count: number) => goTo(within(Number(position.value)) + count)
  useArrowKeys(goBy)
  const at = within(Number(position.value))
  const move = moves[at] as Move
  const reached = move.results.map(({ multiple, point }) => ({
    point,
    label: multipleText(multiple),
    tone: move.kind === 'discard' ? 'bad' : 'good',
  }))
  const base = { point: curve.generator, label: 'P', tone: 'cool' }
  return (
    <section class="card" aria-label="The multiplication">
      <div class="card-section stack">
        <div class="bar">
          <Digits walk={walk} place={move.place} />
          <div class="actions stepping">
            <Button onClick={() => goBy(-1)} resting={at === 0}>
              Back
            </Button>
            <input
              type="range"
              aria-label="Step"
              max={last}
              value={at}
              onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
            />
            <Button look="primary" onClick={() => goBy(1)} resting={at === last}>
              Forward
            </Button>
          </div>
        </div>
        <p class="narration" role="status">
          <span class="stat-label">
            Step {at} of {last}{' '}
          </span>
          {narrate(walk, at)}
        </p>
      </div>
      <div class="card-section with-plot">
        <PointPlot
          {...{ curve, points }}
          marks={[
            ...(reached.some(({ label }) => label === 'P') ? [] : [base]),
            ...reached.toReversed(),
          ]}
          visited={moves.slice(0, at).flatMap(({ results }) => results.map(({ point }) => point))}
          from={moveBefore(walk, at)?.results[0]?.point}
        />
        <div class="sides">
          {sides.map((side, index) => {
            const which = index === 0 ? 'First' : 'Second'
            const chosen = settingOf(side.name, (name) => {
              systems[index as 0 | 1].value = name
            })
            return (
              <div class="stack">
                <SelectField
                  label={`${which} system`}
                  look="inline"
                  setting={chosen}
                  options={named(walk.systems)}
                />
                <SideTable {...{ walk, side, at }} label={`${which} system’s values`} />
              </div>
            )
          })}
        </div>
      </div>
      <div class="card-section stack">
        <h2>The trace in {sides[0]?.name} coordinates</h2>
        <PowerTrace
          label="The trace so far"
          steps={sides[0]?.value?.steps.slice(1, Math.min(at + 1, last)).flat() ?? []}
          isNamed
        />
        <Hint>
          {pulseKey} D doubles, A adds, U does either, and L is a ladder step. In the costs, M is a
          product, S a square, m a product by a constant and I an inversion. The keys ← and → step
          too.
        </Hint>
      </div>
    </section>
  )
}
