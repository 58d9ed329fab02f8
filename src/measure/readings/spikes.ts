/** Leaves out power that is possible, but wildly out of line with the steps on both sides of it. */

import { lookAhead, lowMedian, remember } from './neighbours.js'
import type { Notes } from './notes.js'
import type { Step } from './reading.js'

/** A processor can go from idle to about this in one step, so a real burst is no spike. */
const burstWatts = 250
const wildFactor = 10

function isInLine({ watts, seconds, slackSeconds }: Step, usualWatts: number): boolean {
  return watts * seconds <= (wildFactor * usualWatts + burstWatts) * (seconds + slackSeconds)
}

export class SpikeFilter {
  readonly #notes: Notes
  readonly #onStep: (step: Step) => void
  readonly #waiting: Step[] = []
  readonly #latest: number[] = []

  constructor(notes: Notes, onStep: (step: Step) => void) {
    this.#notes = notes
    this.#onStep = onStep
  }

  add(step: Step): void {
    this.#waiting.push(step)
    while (this.#waiting.length > 0 && this.#judge(false)) this.#waiting.shift()
  }

  end(): void {
    while (this.#waiting.length > 0 && this.#judge(true)) this.#waiting.shift()
  }

  /** Passes on the oldest waiting step. False if judging it takes more steps. */
  #judge(ended: boolean): boolean {
    const step = this.#waiting[0] as Step
    if (step.watts > burstWatts && !isInLine(step, lowMedian(this.#latest) || 0)) {
      if (!ended && this.#waiting.length <= lookAhead) return false
      const later = this.#waiting.slice(1).flatMap(({ watts }) => (watts >= 0 ? [watts] : []))
      const isAlone = later.length + this.#latest.length === 0
      if (!isAlone && !isInLine(step, lowMedian(later) || 0)) {
        const warning =
          "the power is over ten times that around it, so this step's time and energy were left out."
        this.#notes.warn(warning, step.line)
        this.#onStep({ ...step, watts: Number.NaN })
        return true
      }
    }
    if (step.watts >= 0) remember(this.#latest, step.watts)
    this.#onStep(step)
    return true
  }
}
