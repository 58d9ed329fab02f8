import { codedError } from '../../errors.js'
import { assertOptions, badOption, notNegative, positive } from '../../options.js'
import { sleep } from '../clock.js'
import { GrowingSeries, type Metering, type Sample, wattsWithin } from '../readings/series.js'

/** A source of measured power. */
export interface Meter {
  /** What its watts cover, such as `package`. */
  readonly scope: string
  /** What gives the joules, such as `RAPL` or `turbostat`. Reports record it. */
  readonly name?: string | undefined
  /** The time between samples. Absent where the meter is read at each `poll`. */
  readonly periodSeconds?: number | undefined
  /** How far samples' times may be from this thread's wall clock. */
  readonly clockErrorMs?: number | undefined
  /** What it has left out so far, and what to know of its figures. */
  readonly warnings?: readonly string[] | undefined
  /** Takes a reading now, where the meter is ours to read. */
  poll?(): void
  /** The power between two wall-clock times. Rejects once the meter has failed for good. */
  wattsDuring(start: number, end: number, signal?: AbortSignal): Promise<Metering>
}

export interface LiveMeterOptions extends Pick<Meter, 'scope' | 'name' | 'periodSeconds'> {
  /** How far samples' times may be from this thread's wall clock. Default: 2. */
  readonly clockErrorMs?: number
  /** How long to wait for a sample before calling the meter lost. Default: 5, and four periods. */
  readonly patienceSeconds?: number
  /** Takes a reading and pushes it. */
  readonly poll?: () => void
  /** The error for a meter that has fallen silent, where more is known than that. */
  readonly explainSilence?: () => Error | undefined
  /** The recorder's warnings so far. */
  readonly warnings?: () => readonly string[]
}

const optionNames = [
  'scope',
  'name',
  'periodSeconds',
  'clockErrorMs',
  'patienceSeconds',
  'poll',
  'explainSilence',
  'warnings',
] as const

/** About six hours at 50 Hz. */
const keptSamples = 2 ** 20
const waitSeconds = 0.005
/** A longer wait means that this thread was held up, which is not the meter's fault. */
const longestWaitSeconds = 0.5

/** A meter that is fed samples as they are recorded. Their times count, never their arrival. */
export class LiveMeter implements Meter {
  readonly scope: string
  readonly name: string | undefined
  readonly periodSeconds: number | undefined
  readonly clockErrorMs: number
  readonly poll?: () => void
  readonly #series = new GrowingSeries()
  readonly #listeners = new Set<(sample: Sample) => void>()
  readonly #warnings: LiveMeterOptions['warnings']
  readonly #patienceSeconds: number
  readonly #explainSilence: LiveMeterOptions['explainSilence']
  #failure: Error | undefined

  constructor(options: LiveMeterOptions) {
    assertOptions(options, optionNames)
    if (typeof options.scope !== 'string') throw badOption('scope', 'text', options.scope)
    const { name, periodSeconds } = options
    if (name !== undefined && typeof name !== 'string') throw badOption('name', 'text', name)
    if (periodSeconds !== undefined) positive('periodSeconds', periodSeconds)
    this.scope = options.scope
    this.name = name
    this.periodSeconds = periodSeconds
    if (options.poll) this.poll = options.poll
    this.clockErrorMs = notNegative('clockErrorMs', options.clockErrorMs ?? 2)
    const patienceSeconds = options.patienceSeconds ?? 5 + 4 * (periodSeconds ?? 0)
    this.#patienceSeconds = positive('patienceSeconds', patienceSeconds)
    this.#warnings = options.warnings
    this.#explainSilence = options.explainSilence
  }

  get warnings(): readonly string[] {
    return this.#warnings?.() ?? []
  }

  /** Why no more samples will come, once that is known. */
  get failure(): Error | undefined {
    return this.#failure
  }

  /** Adds a sample, stamped in wall-clock milliseconds. One that is not the latest is ignored. */
  push(sample: Sample): void {
    if (!Number.isFinite(sample.time)) throw badOption('time', 'a number', sample.time)
    if (sample.watts !== null) notNegative('watts', sample.watts)
    if (sample.time <= this.#series.lastTime) return
    if (this.#series.times.length >= keptSamples) this.#series.shift(keptSamples / 4)
    this.#series.add(sample)
    for (const listener of this.#listeners) listener(sample)
  }

  /** Says that no more samples will come. Windows that are already covered keep their watts. */
  end(failure: Error = codedError('meter-lost', 'The meter stopped sending samples.')): void {
    this.#failure ??= failure
  }

  /** Calls `listener` with each new sample, until the function that this returns is called. */
  subscribe(listener: (sample: Sample) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  async wattsDuring(start: number, end: number, signal?: AbortSignal): Promise<Metering> {
    for (let waited = 0; this.#series.lastTime < end && !signal?.aborted; ) {
      if (waited > this.#patienceSeconds) this.end(this.#explainSilence?.())
      if (this.#failure) throw this.#failure
      const before = performance.now()
      await sleep(waitSeconds)
      waited += Math.min((performance.now() - before) / 1000, longestWaitSeconds)
      this.poll?.()
    }
    return wattsWithin(this.#series, start, end, this.clockErrorMs)
  }
}
