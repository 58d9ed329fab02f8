/** Runs one function for a stretch of time and counts its operations. */

import { codedError } from '../../errors.js'
import { positive } from '../../options.js'
import { sleep, unlessAborted, wallClock, yieldToEvents } from '../clock.js'
import { type Details, detailsOf, type Window } from '../report/report.js'
import { checked, detailsSchema } from '../report/schema.js'

/** A function to measure, with what it says of itself. */
export interface Task extends Details {
  /** Called as a method of the task. If it returns a promise, that is awaited before the next call. */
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

/** Runs one workload, on this thread or somewhere else. */
export interface Runner {
  readonly name: string
  readonly details: Details
  /** Runs for `seconds` or more, until two slices in a row agree to 10% or twice that has passed. */
  warmUp(seconds: number, surroundings: Surroundings): Promise<void>
  /** Runs for `seconds` and at least one call. If the signal aborts, its timing is not to be used. */
  window(seconds: number, surroundings: Surroundings): Promise<Timing>
}

/**
 * The clock is read once for a batch of calls. A batch is just long enough that the reading costs
 * about a thousandth of it, since a task that suddenly slows must finish its batch unwatched.
 */
const batchMs = 0.05
/** The bound on those unwatched calls. The clock adds about 0.05 ns to each call of a full batch. */
const largestBatch = 1024
export const pollMs = 20
/** The longest that the event loop is kept waiting, unless one call takes longer. */
const stretchMs = 250
const warmUpSliceSeconds = 0.02
const clockJumpMs = 50
const stackPositions = 64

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

/**
 * Calls from further down the stack. Engines spill vectors to the stack unaligned, so one position
 * can favour or slow a function for as long as a process lives. Each stretch draws another.
 */
function deeper<Value>(frames: number, call: () => Value): Value {
  // Not a tail call, which JavaScriptCore would make without a new frame.
  const [value] = [frames === 0 ? call() : deeper(frames - 1, call)]
  return value
}

/** Steers towards batches of `batchMs`, from the time that the last one took. */
function nextBatch(calls: number, tookMs: number): number {
  if (tookMs < batchMs) return Math.min(2 * calls, largestBatch)
  return tookMs > 2 * batchMs ? Math.ceil((calls * batchMs) / tookMs) : calls
}

class FunctionRunner implements Runner {
  readonly name: string
  readonly details: Details
  readonly #run: () => unknown
  /** The `this` of each call: the task or, for a bare function, the object that holds it. */
  readonly #owner: object
  readonly #operationsPerCall: number
  /** Calls between looks at the clock. */
  #batch = 1
  /** Set when a window ends without waiting for a call, so that no more calls follow that one. */
  #abandoned = false

  constructor(name: string, given: Task | (() => unknown), tasks: Tasks) {
    const refuse = (problem: string) =>
      codedError('bad-workload', `The workload ${JSON.stringify(name)}${problem}.`, TypeError)
    const task = typeof given === 'function' ? { run: given } : given
    if (typeof task?.run !== 'function') {
      throw refuse(' must be a function, or an object with a run function')
    }
    this.name = name
    this.details = checked(detailsSchema, detailsOf(task), '', (why) => refuse(`: its ${why}`))
    this.#run = task.run
    this.#owner = task === given ? task : tasks
    this.#operationsPerCall = positive('operations', task.operations ?? 1)
  }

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

  async window(seconds: number, surroundings: Surroundings): Promise<Timing> {
    const { signal } = surroundings
    await yieldToEvents()
    return stamped(surroundings, async () => {
      let spentMs = 0
      let calls = 0
      while (!signal?.aborted) {
        const ms = Math.min(stretchMs, seconds * 1000 - spentMs)
        const frames = Math.floor(Math.random() * stackPositions)
        const running = deeper(frames, () => this.#stretch(ms, surroundings))
        const stretch = await unlessAborted(running, signal)
        this.#abandoned = !stretch
        spentMs += stretch?.ms ?? 0
        calls += stretch?.calls ?? 0
        if (spentMs >= seconds * 1000) break
        await yieldToEvents()
      }
      return { seconds: spentMs / 1000, operations: calls * this.#operationsPerCall }
    })
  }

  async #stretch(ms: number, { poll }: Surroundings): Promise<{ ms: number; calls: number }> {
    const [run, owner] = [this.#run, this.#owner]
    const began = performance.now()
    let now = began
    let polled = began
    let calls = 0
    while (now - began < ms && !this.#abandoned) {
      try {
        for (let left = this.#batch; left > 0 && !this.#abandoned; left--) {
          const output = run.call(owner)
          sink.output = isThenable(output) ? await output : output
        }
      } catch (cause) {
        const message = `The workload ${JSON.stringify(this.name)} failed: ${cause instanceof Error ? cause.message : cause}`
        throw codedError('workload-failed', message, Error, { cause })
      } finally {
        sink.output = undefined
      }
      const batchBegan = now
      now = performance.now()
      calls += this.#batch
      this.#batch = nextBatch(this.#batch, now - batchBegan)
      if (poll && now - polled >= pollMs) {
        poll()
        polled = now
      }
    }
    return { ms: now - began, calls }
  }
}

export function runnersFor(tasks: Tasks): Runner[] {
  const named = typeof tasks === 'object' && tasks !== null ? Object.entries(tasks) : []
  if (named.length > 0) return named.map(([name, task]) => new FunctionRunner(name, task, tasks))
  throw codedError('bad-workload', 'Name at least one function, as in { sort: fn }.', TypeError)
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
