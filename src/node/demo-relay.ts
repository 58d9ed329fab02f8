/** Passes a meter's samples, or a battery's readings, to the pages that listen. */

import { sleep, wallClock } from '../measure/clock.js'
import type { BatteryReading } from '../measure/meters/battery.js'
import type { LiveMeter } from '../measure/meters/meter.js'
import type { Sample } from '../measure/readings/series.js'
import type { BatteryGauge } from '../measure/run/measure-battery.js'

export interface RelaySource {
  readonly meter?: LiveMeter | undefined
  readonly gauge?: BatteryGauge | undefined
}

/** One line of the stream. Times are on this process's wall clock. A failure is the last line. */
export interface RelayMessage {
  readonly samples?: readonly Sample[]
  readonly battery?: BatteryReading
  readonly failure?: string
}

/** 50 Hz. More would add little to a mean, and much to what the samples give away. */
const pollMs = 20
/** Samples travel in batches, so that the page seldom wakes while it is being measured. */
const batchSeconds = 0.2

export class Relay {
  readonly #source: RelaySource
  readonly #onFailure: (error: Error) => void
  readonly #listeners = new Set<(message: RelayMessage) => void>()
  readonly #closing = new AbortController()
  #pending: Sample[] = []
  #failure: string | undefined

  /** `onFailure` is called once, if the source is lost. */
  constructor(source: RelaySource, onFailure: (error: Error) => void) {
    this.#source = source
    this.#onFailure = onFailure
    if (source.meter || source.gauge) void this.#run()
  }

  /** Why nothing more will come, once that is known. */
  get failure(): string | undefined {
    return this.#failure
  }

  /** Calls `listener` with each message, until the function that this returns is called. */
  listen(listener: (message: RelayMessage) => void): () => void {
    if (this.#failure) listener({ failure: this.#failure })
    else this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  close(): void {
    this.#closing.abort()
  }

  async #run(): Promise<void> {
    const { meter, gauge } = this.#source
    const { signal } = this.#closing
    const unsubscribe = meter?.subscribe((sample) => this.#pending.push(sample))
    const polling = meter?.poll && setInterval(meter.poll, pollMs)
    try {
      while (!signal.aborted) {
        // Waiting for a fresh sample is how a meter that has ended or fallen silent is noticed.
        const now = wallClock()
        await sleep(batchSeconds, signal)
        await meter?.wattsDuring(now, now, signal)
        this.#send(gauge ? { battery: gauge.read() } : {})
      }
    } catch (error) {
      if (signal.aborted) return
      this.#failure = (error as Error).message
      this.#send({ failure: this.#failure })
      this.#onFailure(error as Error)
    } finally {
      clearInterval(polling)
      unsubscribe?.()
    }
  }

  #send(rest: RelayMessage): void {
    const message = { ...(this.#pending.length > 0 && { samples: this.#pending }), ...rest }
    this.#pending = []
    for (const listener of this.#listeners) listener(message)
  }
}
