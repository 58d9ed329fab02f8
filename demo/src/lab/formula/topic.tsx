/** Write a formula: the editor, and what the lab makes of the text as it changes. */

import { save } from '../../list/saved-file.js'
import { FileButton, RadioGroup, SelectField } from '../../ui/fields.js'
import { Button, Hint } from '../../ui/parts.js'
import { settingOf } from '../../ui/setting.js'
import { type Latest, useAnswer } from '../ask.js'
import { CurveSelect, curveNamed } from '../curve/own.js'
import { openChosenFiles } from '../open.js'
import type { Examined } from '../worker/formulas.js'
import { Editor } from './editor.js'
import { RaceResult, RaceSection } from './race.js'
import { StagesSection } from './stages.js'
import {
  bothTexts,
  editing,
  formulaCurve,
  formulas,
  replaceFormulas,
  shownIndex,
  starters,
  whyTooLong,
} from './texts.js'
import { VerdictSection } from './verdict.js'

const slots = [
  ['first', 'Formula'],
  ['second', 'Second formula'],
] as const

const placeholders = [
  'Type or paste a formula, or drop its file here.',
  'Optional: the doubling for your addition,\nor the addition for your doubling.\nWithout it, the lab lends one if need be.',
] as const

function StarterSelect({ text }: { text: string }) {
  const index = starters.findIndex((starter) => starter.text === text)
  const chosen = settingOf(`${index}`, (value) =>
    replaceFormulas(starters[Number(value)]?.text ?? '', undefined),
  )
  const options = starters.map(({ label }, i) => [`${i}`, label] as const)
  const own = index < 0 && text ? 'Your own text' : 'An empty page'
  return <SelectField label="Start from" setting={chosen} options={[['-1', own], ...options]} />
}

const Grammar = () => (
  <details class="grammar">
    <summary>How a formula is written</summary>
    <ul>
      <li>
        Three lines say what it is: <code>form weierstrass</code>, <code>system jacobian</code> and{' '}
        <code>operation add</code>. Text from the Explicit-Formulas Database needs only these added.
      </li>
      <li>
        An addition reads <code>X1</code>… and <code>X2</code>…, and sets <code>X3</code>…. A ladder
        step reads points 2 and 3 and their difference 1, and sets the double 4 and the sum 5.
      </li>
      <li>
        A space or a bracket multiplies: <code>Z3 = 2 Y1 (Z1 + H)^2</code>. Pasted <code>·</code>,{' '}
        <code>−</code> and <code>²</code> may stay.
      </li>
      <li>
        <code>assume Z2 = 1</code> restricts the inputs, and <code>assume a = -3</code> the curve.{' '}
        <code>parameter b3</code> with <code>assume b3 = 3 b</code> names a constant.
      </li>
    </ul>
  </details>
)

function Findings({ answer, isEmpty }: { answer: Latest<Examined>; isEmpty: boolean }) {
  const { value, problem, place, isStale } = answer
  if (value) return <VerdictSection examined={value} />
  if (problem && !place) return <p class="warning">{problem}</p>
  const awaited = isEmpty ? 'There is no formula yet.' : `Line ${place?.line} cannot be read.`
  return (
    <div class="waiting">
      <p>{isStale ? 'Checking…' : awaited}</p>
      <Hint>The verdict and the cost appear here as you type.</Hint>
    </div>
  )
}

export function FormulaTopic() {
  const shown = shownIndex()
  const text = formulas[shown].value
  const tooLong = whyTooLong(text)
  const isEmpty = !text.trim() || tooLong !== undefined
  const input = { texts: bothTexts(), shown, curve: curveNamed(formulaCurve.value) } as const
  const answer = useAnswer('examine', isEmpty ? undefined : input)
  const { value, problem, place, isStale } = answer
  return (
    <>
      <div class="controls">
        <StarterSelect text={text} />
        <CurveSelect label="Curve" setting={formulaCurve} none="Any that fits" />
        <FileButton open={openChosenFiles}>Open a file</FileButton>
      </div>
      <div class="card">
        <div class="card-section pair">
          <div class="stack">
            <div class="bar">
              <RadioGroup label="Text to edit" look="segments" setting={editing} options={slots} />
              <Button look="small" onClick={() => save('formula.txt', new Blob([text]))}>
                Save as a file
              </Button>
            </div>
            {tooLong ? (
              <p class="warning">The formula in this link is too long to open. {tooLong}</p>
            ) : (
              <Editor
                key={shown}
                label="The formula’s text"
                setting={formulas[shown]}
                placeholder={placeholders[shown]}
                problem={problem}
                place={place}
              />
            )}
            <Grammar />
          </div>
          <section class="stack" aria-label="Verdict" aria-busy={isStale}>
            <h2 class="unseen">Verdict</h2>
            <p class="unseen" role="status">
              {value && (value.verdict.holds ? 'The formula is right.' : 'The formula is wrong.')}
            </p>
            <Findings answer={answer} isEmpty={isEmpty} />
          </section>
        </div>
        {value && (
          <section class="card-section stack" aria-label="Stages" aria-busy={isStale}>
            <StagesSection examined={value} />
          </section>
        )}
        <RaceSection answer={answer} />
      </div>
      <RaceResult />
    </>
  )
}
