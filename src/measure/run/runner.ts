/** Runs one function for a stretch of time and counts its operations. */

import { codedError } from '../../errors.js'
import type { Details, Window } from '../report/report.js'
import { sleep, wallClock, yieldToEvents } from './clock.js'
import { positive } from './settings.js'

/** A function to measure, with what it says of itself. */
export interface Task extends Details {
  /** If it returns a promise, that is awaited before the next call. */
  readonly run: () => unknown
  /** How many operations one call performs. Default: 1. */
  readonly operations?: number
}

export type Tasks = Readonly<Record<string, Task | (() => unknown)>>

export interface Surroundings {
  readonly signal?: AbortSignal | undefined
  /** Called at a window's edges, and at about 50 Hz between them. */
  readonly poll?: (() => void) | undefined
}

export type Timing = Omit<Window, 'round' | 'workload'>

const batchMs = 2
const pollMs = 20
/** The longest that the event loop is kept waiting, unless one call takes longer. */
const stretchMs = 250
const warmUpSliceSeconds = 0.02
const clockJumpMs = 50

/** Holds each output, so that the compiler cannot discard the work that made it. */
const sink: { output?: unknown } = {}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function'
}

/** Stamps `body` with the wall clock, and drops it if that clock jumped meanwhile. */
async function stamped(
  { poll }: Surroundings,
  body: () => Promise<Pick<Timing, 'seconds' | 'operations'>>,
): Promise<Timing> {
  const start = wallClock()
  const began = performance.now()
  poll?.()
  const work = await body()
  poll?.()
  const elapsed = performance.now() - began
  const jumped = Math.abs(wallClock() - start - elapsed) > clockJumpMs
  return {
    start,
    end: start + elapsed,
    ...work,
    ...(jumped && { dropped: 'the clock jumped, or the machine slept' }),
  }
}

export class Runner {
  readonly name: string
  readonly details: Details
  readonly #run: () => unknown
  readonly #operationsPerCall: number
  /** Calls between looks at the clock. */
  #batch = 1

  constructor(name: string, given: Task | (() => unknown)) {
    const task = typeof given === 'function' ? { run: given } : given
    if (typeof task?.run !== 'function') {
      const message = `The workload ${JSON.stringify(name)} must be a function, or an object with a run function.`
      throw codedError('bad-workload', message, TypeError)
    }
    this.name = name
    this.details = detailsOf(task)
    this.#run = task.run
    this.#operationsPerCall = positive('operations', task.operations ?? 1)
  }

  /** Runs for `seconds` or more, until two slices in a row agree to 10% or twice that has passed. */
  async warmUp(seconds: number, surroundings: Surroundings): Promise<void> {
    const began = performance.now()
    for (let previous = Number.NaN; !surroundings.signal?.aborted; ) {
      const slice = await this.window(warmUpSliceSeconds, surroundings)
      const pace = slice.seconds / slice.operations
      const settled = Math.abs(pace / previous - 1) < 0.1
      if (performance.now() - began >= seconds * (settled ? 1000 : 2000)) return
      previous = pace
    }
  }

  /** Runs for `seconds` and at least one call. Cut short if the signal aborts. */
  async window(seconds: number, surroundings: Surroundings): Promise<Timing> {
    await yieldToEvents()
    return stamped(surroundings, async () => {
      let spentMs = 0
      let calls = 0
      for (;;) {
        const stretch = await this.#stretch(
          Math.min(stretchMs, seconds * 1000 - spentMs),
          surroundings,
        )
        spentMs += stretch.ms
        calls += stretch.calls
        if (spentMs >= seconds * 1000 || surroundings.signal?.aborted) break
        await yieldToEvents()
      }
      return { seconds: spentMs / 1000, operations: calls * this.#operationsPerCall }
    })
  }

  async #stretch(ms: number, { poll }: Surroundings): Promise<{ ms: number; calls: number }> {
    const began = performance.now()
    let now = began
    let polled = began
    let calls = 0
    while (now - began < ms) {
      const batchBegan = now
      await this.#callBatch()
      calls += this.#batch
      now = performance.now()
      if (now - batchBegan < batchMs / 2) this.#batch *= 2
      else if (now - batchBegan > batchMs * 4) this.#batch = Math.ceil(this.#batch / 2)
      if (poll && now - polled >= pollMs) {
        poll()
        polled = now
      }
    }
    return { ms: now - began, calls }
  }

  async #callBatch(): Promise<void> {
    const run = this.#run
    try {
      for (let left = this.#batch; left > 0; left--) {
        const output = run()
        sink.output = isThenable(output) ? await output : output
      }
    } catch (cause) {
      const message = `The workload ${JSON.stringify(this.name)} failed: ${cause instanceof Error ? cause.message : cause}`
      throw codedError('workload-failed', message, Error, { cause })
    } finally {
      sink.output = undefined
    }
  }
}

export function runnersFor(tasks: Tasks): Runner[] {
  const named = typeof tasks === 'object' && tasks !== null ? Object.entries(tasks) : []
  if (named.length > 0) return named.map(([name, task]) => new Runner(name, task))
  throw codedError('bad-workload', 'Name at least one function, as in { sort: fn }.', TypeError)
}

/** Just the details of a task or a result. */
export function detailsOf({ counts, wireBytes, bytesSent, note, backend }: Details): Details {
  return {
    ...(counts && { counts }),
    ...(wireBytes && { wireBytes }),
    ...(bytesSent !== undefined && { bytesSent }),
    ...(note && { note }),
    ...(backend && { backend }),
  }
}

/** Does nothing for `seconds`, after a pause for the processor's power to fall. */
export async function idleWindow(seconds: number, surroundings: Surroundings): Promise<Timing> {
  const { signal, poll } = surroundings
  await sleep(Math.min(seconds / 2, 1), signal)
  return stamped(surroundings, async () => {
    const began = performance.now()
    const elapsed = () => (performance.now() - began) / 1000
    do {
      await sleep(Math.min(seconds - elapsed(), poll ? pollMs / 1000 : 60), signal)
      poll?.()
    } while (elapsed() < seconds && !signal?.aborted)
    return { seconds: elapsed(), operations: 0 }
  })
}
