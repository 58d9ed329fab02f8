/** The Lab: five topics, of which one is shown. */

import type { ComponentType } from 'preact'
import { RadioGroup } from '../ui/fields.js'
import { Intro } from '../ui/parts.js'
import { CollapseTopic } from './collapse.js'
import { isCurveListBroken } from './curve/own.js'
import { CurveTopic } from './curve/topic.js'
import { FormulaTopic } from './formula/topic.js'
import { LeakageTopic } from './leakage.js'
import { StepsTopic } from './steps/topic.js'
import { topic } from './topics.js'
import './lab.css'

const topics: Record<typeof topic.value, [title: string, about: string, ComponentType]> = {
  formula: ['Write a formula', 'Check it, cost it and race it.', FormulaTopic],
  curve: ['Choose a curve', 'Built in, typed, or from a file.', CurveTopic],
  steps: ['Step through', 'A toy multiplication.', StepsTopic],
  collapse: ['Collapse a point', 'Fit it into the bits of x.', CollapseTopic],
  leakage: ['Leakage', 'What a trace gives away.', LeakageTopic],
}

const cards = Object.entries(topics).map(
  ([id, [title, about]]) =>
    [id, [<strong>{title}</strong>, <span class="hint">{about}</span>]] as const,
)

export function LabView() {
  const [, , Topic] = topics[topic.value]
  return (
    <div class="stack lab">
      <Intro title="Any formula, on any curve">
        A bench for study, never for real keys. What you write stays in this page’s address: reload
        it, bookmark it, or send it to a class.
      </Intro>
      <RadioGroup label="Topic" look="cards" setting={topic} options={cards} />
      {isCurveListBroken.value && (
        <p class="warning caution" role="status">
          The curves in this link cannot be read. Was it cut short?
        </p>
      )}
      <Topic />
    </div>
  )
}
