/** Choose or define a curve. */

import { elementText, equationText, type LabCurve, recordOf } from 'curvewatt/lab'
import { save } from '../../list/saved-file.js'
import { Button, Hint } from '../../ui/parts.js'
import { useAnswer } from '../ask.js'
import { Facts } from '../facts.js'
import { formulaCurve } from '../formula/texts.js'
import { stepsCurve } from '../steps/settings.js'
import { topic } from '../topics.js'
import type { DescribedCurve } from '../worker/curves.js'
import { DefineCurve } from './define.js'
import { CurveSelect, curveNamed, removeCurve, shownCurve } from './own.js'
import { PointPlot } from './plot.js'

const isSmall = ({ fieldBits }: LabCurve) => fieldBits <= 32

const equations = {
  weierstrass: 'y² = x³ + ax + b',
  montgomery: 'by² = x³ + ax² + x',
  edwards: 'ax² + y² = 1 + dx²y²',
  binary: 'y² + xy = x³ + ax² + b',
}

function factsOf(curve: LabCurve) {
  const { generator, order, cofactor } = curve
  const whole = (value: bigint) => [isSmall(curve) ? `${value}` : `0x${value.toString(16)}`]
  const element = (value: bigint) => [elementText(value, curve)]
  return {
    ...('p' in curve ? { p: whole(curve.p) } : { Exponents: [curve.polynomial.join(', ')] }),
    a: element(curve.a),
    ...('d' in curve ? { d: element(curve.d) } : { b: element(curve.b) }),
    'x of P': element(generator.x),
    'y of P': element(generator.y),
    'Order of P': whole(order),
    Cofactor: [`${cofactor}`],
    Points: isSmall(curve) ? whole(order * cofactor) : [],
  }
}

function CurveCard({ curve, points }: DescribedCurve) {
  const use = (setting: typeof stepsCurve, next: typeof topic.value) => () => {
    setting.value = shownCurve.value
    topic.value = next
    document.querySelector<HTMLElement>(`.lab input[value=${next}]`)?.focus()
  }
  const saveRecord = () =>
    save('curve.json', new Blob([`${JSON.stringify(recordOf(curve), null, 2)}\n`]))
  return (
    <div class={`card-section ${points ? 'with-plot' : ''}`}>
      {points && (
        <PointPlot
          {...{ curve, points }}
          marks={[{ point: curve.generator, label: 'P', tone: 'cool' }]}
        />
      )}
      <div class="stack">
        <div>
          <h2>{curve.name}</h2>
          <p>
            {isSmall(curve)
              ? equationText(curve)
              : `${equations[curve.form]} over a field of ${curve.fieldBits} bits`}
          </p>
        </div>
        <Facts items={factsOf(curve)} />
        <Hint>P is the generator.{points && ' O, above the plot, is the identity.'}</Hint>
        <div class="actions">
          <Button onClick={use(stepsCurve, 'steps')}>Step through on it</Button>
          <Button onClick={use(formulaCurve, 'formula')}>Race a formula on it</Button>
          <Button onClick={saveRecord}>Save as a file</Button>
        </div>
      </div>
    </div>
  )
}

export function CurveTopic() {
  const choice = curveNamed(shownCurve.value) ?? 'toy97'
  const { value, problem, isStale } = useAnswer('describeCurve', choice)
  return (
    <>
      <div class="controls">
        <CurveSelect label="Curve" setting={shownCurve} />
        {typeof choice === 'object' && (
          <Button onClick={() => removeCurve(choice)} once>
            Remove
          </Button>
        )}
      </div>
      <section class="card" aria-label="The chosen curve" aria-busy={isStale}>
        {value ? (
          <CurveCard {...value} />
        ) : (
          <p class={`card-section ${problem ? 'problem' : 'hint'}`}>{problem ?? 'Checking…'}</p>
        )}
      </section>
      <DefineCurve />
    </>
  )
}
