/** Times the visitor's formula beside the built-in ones. The run is a result like any other. */

import { useRef } from 'preact/hooks'
import type { Run } from '../../list/run.js'
import { comparedRun, useReveal } from '../../list/shown.js'
import { refuse } from '../../notices.js'
import { ResultCard } from '../../results/result-card.js'
import { compare, RunButton } from '../../run/start.js'
import { choice } from '../../selection.js'
import { RadioGroup } from '../../ui/fields.js'
import { counted } from '../../ui/format.js'
import { Button, Hint } from '../../ui/parts.js'
import { MethodOptions } from '../../views/method.js'
import { forVisitors, type Latest } from '../ask.js'
import { openTexts } from '../open.js'
import type { Examined } from '../worker/formulas.js'
import type { Race } from '../worker/race.js'

const distance = choice('race', ['whole', 'alone'])

const distances = [
  ['whole', 'Whole multiplications'],
  ['alone', 'This operation alone'],
] as const

function describe(race: Race): string {
  const { curve, lanes, lender, isUnified } = race
  const count = counted(race[distance.value].workloads.length, 'workload')
  const onLanes = lanes === 2 ? 'on one lane and on two' : 'on one lane: two need a prime field'
  const loan = lender ? ` The built-in ${lender} system lends the second formula.` : ''
  const alone = isUnified ? ' Your addition doubles too, unless you write a second formula.' : ''
  return `${count} on ${curve}, ${onLanes}.${loan}${alone}`
}

export function RaceSection({ answer: { value, isStale } }: { answer: Latest<Examined> }) {
  const race = value?.race
  const whyNot = forVisitors(value?.whyNoRace ?? 'A race needs a formula that is right.')
  function start() {
    if (isStale) refuse('Nothing was run. The formula is still being checked.')
    else if (!race) refuse(`Nothing was run. ${whyNot}`)
    else {
      const what = distance.value === 'whole' ? race.name : `${race.name}’s one operation`
      compare(`${what} against the built-in formulas, on ${race.curve}`, race[distance.value])
    }
  }
  return (
    <section class="card-section stack" aria-label="Race">
      <div class="actions">
        <RunButton look="primary" onClick={start}>
          Race the built-in formulas
        </RunButton>
        <RadioGroup label="What to time" look="segments" setting={distance} options={distances} />
        <MethodOptions withAssumptions />
      </div>
      <Hint>{race ? describe(race) : whyNot}</Hint>
    </section>
  )
}

const definitionsIn = (run: Run) => [
  ...new Set(run.content.value.report.results.flatMap(({ definitions }) => definitions ?? [])),
]

/** The latest result, from the time that it is a race's. Its card can then choose any other. */
export function RaceResult() {
  const run = comparedRun.value
  const texts = run ? definitionsIn(run) : []
  const isShown = useRef(false)
  isShown.current ||= texts.length > 0
  const card = useReveal<HTMLDivElement>(run)
  if (!run || !isShown.current) return null
  const reopen = () =>
    openTexts(
      texts.map((text, i) => [`the result’s text ${i + 1}`, text]),
      true,
    )
  return (
    <div class="stack" ref={card}>
      <ResultCard run={run} />
      {texts.length > 0 && (
        <div class="actions">
          <Button look="small" onClick={reopen}>
            Edit this result’s formulas
          </Button>
          <span class="hint">
            A result keeps the texts that it was run with, and so does its JSON.
          </span>
        </div>
      )}
    </div>
  )
}
