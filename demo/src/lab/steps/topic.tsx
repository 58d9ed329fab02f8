/** Step through a multiplication, or hide its scalar and read it off the trace. */

import { algorithms, curves } from 'curvewatt/lab'
import { SelectField, TextField } from '../../ui/fields.js'
import { Button } from '../../ui/parts.js'
import { withEffect } from '../../ui/setting.js'
import { useAnswer } from '../ask.js'
import { CurveSelect, curveNamed } from '../curve/own.js'
import { bothTexts, isEdited } from '../formula/texts.js'
import { Puzzle } from './puzzle.js'
import {
  algorithm,
  hiddenScalar,
  hide,
  position,
  reveal,
  scalarIn,
  stepsCurve,
  systems,
  typedScalar,
} from './settings.js'
import { Stepper } from './stepper.js'

const toys = curves.filter(({ fieldBits }) => fieldBits <= 8)
const algorithmOptions = algorithms.map(({ name, description }) => [name, description] as const)

const rewind = () => {
  position.value = '0'
}
const [chosenAlgorithm, chosenScalar] = [
  withEffect<string>(algorithm, rewind),
  withEffect(typedScalar, rewind),
]

/** Six or seven bits, and below the order of toy97's generator. */
const randomScalar = () => BigInt(33 + Math.floor(75 * Math.random()))

export function StepsTopic() {
  const hidden = hiddenScalar()
  const { k, problem } = hidden ? { k: hidden, problem: undefined } : scalarIn(typedScalar.value)
  const input = {
    curve: curveNamed(stepsCurve.value) ?? 'toy97',
    algorithm: algorithm.value,
    k: `${k}`,
    systems: [systems[0].value, systems[1].value],
    texts: isEdited() ? bothTexts() : undefined,
  } as const
  const { value: walk, problem: failure, isStale } = useAnswer('walkThrough', k ? input : undefined)
  return (
    <>
      <div class="controls">
        <CurveSelect label="Curve" setting={stepsCurve} among={toys} />
        <SelectField label="Algorithm" setting={chosenAlgorithm} options={algorithmOptions} />
        {!hidden && (
          <TextField label="Scalar k" look="number" setting={chosenScalar} problem={problem} />
        )}
        <Button onClick={() => k && (hidden ? reveal(k) : hide(k))} resting={!k}>
          {hidden ? 'Show the scalar' : 'Hide the scalar'}
        </Button>
        <Button onClick={() => hide(randomScalar())}>Hide a random one</Button>
      </div>
      <div class="stack" aria-busy={isStale}>
        {failure && <p class="warning">{failure}</p>}
        {walk &&
          (hidden ? <Puzzle key={`${hidden}`} {...{ walk, input }} /> : <Stepper walk={walk} />)}
        {!walk && isStale && <p class="waiting hint">Multiplying…</p>}
      </div>
    </>
  )
}
