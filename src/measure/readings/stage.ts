import type { Notes } from './notes.js'
import { Power } from './power.js'
import type { Reading, Step } from './reading.js'
import type { Sample } from './series.js'
import { SpikeFilter } from './spikes.js'
import { Timeline } from './timeline.js'

/**
 * The one way from readings to power, for every format and every live meter. The timeline gives
 * each reading its span, the span gets its power, and spikes are taken out. Whatever is left out
 * goes into the notes, and what cannot be decided is thrown.
 */
export class Stage {
  readonly timeline: Timeline
  readonly power: Power
  first: Reading | undefined
  latest: Reading | undefined
  readonly #spikes: SpikeFilter

  constructor(notes: Notes, onStep: (step: Step) => void, intervalSeconds?: number) {
    this.#spikes = new SpikeFilter(notes, onStep)
    this.power = new Power(notes, (step) =>
      this.latest?.legend.outside ? onStep(step) : this.#spikes.add(step),
    )
    this.timeline = new Timeline(this.power, notes, intervalSeconds && intervalSeconds * 1000)
  }

  add(reading: Reading): void {
    this.first ??= reading
    this.latest = reading
    this.timeline.add(reading)
  }

  /** Settles the readings that were waiting for later ones. */
  end(): void {
    this.timeline.end()
    this.power.end()
    this.#spikes.end()
  }
}

/** A step as meters and series take it, at `time`. */
export function sampleOf({ watts, apart }: Step, time: number): Sample {
  if (Number.isNaN(watts)) return { time, watts: null }
  return apart ? { time, watts, apart } : { time, watts }
}
