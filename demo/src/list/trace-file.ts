import { computed } from '@preact/signals'
import { readTrace, type Trace } from 'curvewatt/measure'
import { type Attempt, attempt } from '../ui/attempt.js'
import { Quantity } from '../ui/quantity.js'
import type { Setting } from '../ui/setting.js'
import { Entry, entries, type Origin } from './entry.js'

export interface TraceContent extends Origin {
  readonly kind: 'trace'
  readonly bytes: Uint8Array<ArrayBuffer>
}

export type TraceQuestion = NonNullable<Trace['question']>

/** A trace as far as it can be read, with the questions that came up on the way. */
export interface Reading extends Attempt<Trace> {
  readonly questions: readonly TraceQuestion[]
}

/** A refusal may carry a question, and so may a trace that could be read another way. */
const questionOf = ({ value, error }: Attempt<Trace>) =>
  (value ?? (error as Pick<Trace, 'question'> | undefined))?.question

/** A power trace. It is kept as the file that it was, and gives joules to the runs that it covers. */
export class TraceFile extends Entry<TraceContent> {
  readonly interval = new Quantity('Interval (s)', this.note('interval'), () => ({
    min: 0.0001,
    max: 1e6,
  }))

  /** Where the trace's own clock will not do: how far into it that one run began. */
  offsetOf(run: Entry): Quantity {
    const range = { min: -1e6, max: 1e6 }
    return new Quantity('Run began at (s)', this.note(`offset:${run.id}`), () => range)
  }

  answerTo({ option }: TraceQuestion): Setting<string> {
    return this.note(option)
  }

  /** One answer may raise the next question, so the file is read again after each. */
  readonly reading = computed((): Reading => {
    const questions: TraceQuestion[] = []
    let options = { intervalSeconds: this.interval.value }
    for (;;) {
      const outcome = attempt(() => readTrace(this.content.value.bytes, options))
      const question = questionOf(outcome)
      if (!question || question.option in options) return { ...outcome, questions }
      questions.push(question)
      const answer = this.answerTo(question).value
      if (!answer) return { ...outcome, questions }
      options = { ...options, [question.option]: answer }
    }
  })
}

export const traceFiles = computed(() =>
  entries.value.filter((entry) => entry instanceof TraceFile),
)
