/** Tasks that run in another process or in a browser, as runners that `measure` can schedule. */

import { resolve } from 'node:path'
import { codedError } from '../../errors.js'
import { sleep, unlessAborted, wallClock } from '../../measure/clock.js'
import type { Meter } from '../../measure/meters/meter.js'
import type { Report } from '../../measure/report/report.js'
import { pollMs, type Runner, type Timing } from '../../measure/run/runner.js'
import type { Answers, LoadedTask, Request, WorkloadSource } from '../../study/remote/protocol.js'
import type { Host } from './host.js'

/** A workload, or the path of a module of the user's. */
export type TaskSource = WorkloadSource | { readonly module: string }

export interface RemoteOptions {
  readonly startHost: () => Host | Promise<Host>
  /** How long a host may be late with an answer before it counts as hung. */
  readonly timeoutSeconds: number
  /** Once it aborts, whatever is under way rejects with its reason. */
  readonly signal: AbortSignal
}

/** How far the wall clocks of two processes on one machine may disagree. */
const clockErrorMs = 5
/** Beyond this disagreement a host's clock is not the machine's, or one of them was set. */
const clockJumpMs = 50
const fastestPollMs = 4

/** The meter for windows that another process stamps, and during which a timer here polls it. */
export function meterForRemote(meter: Meter): Meter {
  return {
    scope: meter.scope,
    name: meter.name,
    periodSeconds: meter.periodSeconds ?? fastestPollMs / 1000,
    clockErrorMs: (meter.clockErrorMs ?? 0) + clockErrorMs,
    get warnings() {
      return meter.warnings
    },
    poll: meter.poll?.bind(meter),
    wattsDuring: (start, end, signal) =>
      meter.wattsDuring(start + clockErrorMs, end - clockErrorMs, signal),
  }
}

export class RemoteTasks {
  readonly #options: RemoteOptions
  /** What to load again after a restart, and the names that it gave. */
  readonly #loaded = new Map<TaskSource, string>()
  #host: Promise<Host> | undefined

  constructor(options: RemoteOptions) {
    this.#options = options
  }

  /** Starts a host, and gives the facts to record of it. */
  async start(): Promise<Report['machine']> {
    this.#options.signal.throwIfAborted()
    this.#host = Promise.resolve().then(this.#options.startHost)
    const host = await this.#host
    const facts = await host.facts(await this.#ask({ kind: 'describe' }, 'starting'))
    await sleep(host.settleSeconds, this.#options.signal)
    return facts
  }

  async load(source: TaskSource): Promise<Runner[]> {
    const tasks = await this.#load(source)
    this.#loaded.set(source, namesOf(tasks))
    return tasks.map(({ name, details }) => ({
      name,
      details,
      warmUp: async (seconds, { poll }) => {
        // A warm-up may take twice its time to settle.
        await this.#ask({ kind: 'warm-up', name, seconds }, `warming up ${name}`, 2 * seconds, poll)
      },
      window: (seconds, { poll }) => this.#window(name, seconds, poll),
    }))
  }

  /** Moves the runners to a fresh host. The old one is gone before the new one starts. */
  async restart(): Promise<void> {
    await this.close()
    await this.start()
    for (const [source, names] of this.#loaded) {
      if (namesOf(await this.#load(source)) === names) continue
      throw codedError('bad-workload', 'A module gave other tasks when it was loaded again.')
    }
  }

  async close(): Promise<void> {
    const host = await this.#host?.catch(() => undefined)
    this.#host = undefined
    await host?.close()
  }

  async #load(source: TaskSource): Promise<readonly LoadedTask[]> {
    if ('id' in source) return this.#ask({ kind: 'workload', ...source }, `checking ${source.id}`)
    const host = (await this.#host) as Host
    try {
      const url = await host.moduleUrl(resolve(source.module))
      return await this.#ask({ kind: 'module', url }, 'loading it')
    } catch (cause) {
      const { code = 'module-failed', message } = cause as NodeJS.ErrnoException
      const advice = code === 'module-failed' ? host.importAdvice() : ''
      throw codedError(code, `${source.module}: ${message}${advice}`, Error, { cause })
    }
  }

  async #window(name: string, seconds: number, poll: (() => void) | undefined): Promise<Timing> {
    const asked = wallClock()
    const request = { kind: 'window', name, seconds } as const
    const timing = await this.#ask(request, `running ${name}`, seconds, poll)
    const inside = timing.start > asked - clockJumpMs && timing.end < wallClock() + clockJumpMs
    return inside ? timing : { dropped: "its clock disagreed with the command's", ...timing }
  }

  /** Sends a request that should take `seconds`, and keeps polling the meter meanwhile. */
  async #ask<Kind extends Request['kind']>(
    request: Request & { kind: Kind },
    doing: string,
    seconds = 0,
    poll?: () => void,
  ): Promise<Answers[Kind]> {
    const { timeoutSeconds, signal } = this.#options
    const host = (await this.#host) as Host
    const trouble = new AbortController()
    // Counting ticks, not time, forgives a command that was itself suspended.
    let ticks = 0
    const watchdog = setInterval(() => {
      if (++ticks < seconds + timeoutSeconds) return
      const message = `${host.title} hung while ${doing}: it gave no answer for ${ticks} s. If it is only slow, raise --timeout.`
      trouble.abort(codedError('no-answer', message))
    }, 1000)
    const look = () => {
      try {
        poll?.()
      } catch (error) {
        trouble.abort(error)
      }
    }
    const everyMs = Math.max(fastestPollMs, Math.min(pollMs, (1000 * seconds) / 8))
    const polling = poll && setInterval(look, everyMs)
    try {
      const reasonsToStop = [signal, host.lost, trouble.signal]
      look()
      const reply = await unlessAborted(host.send(request), ...reasonsToStop)
      look()
      for (const reason of reasonsToStop) reason.throwIfAborted()
      if (reply && 'failure' in reply) throw codedError(reply.failure.code, reply.failure.message)
      return reply?.answer as Answers[Kind]
    } finally {
      clearInterval(watchdog)
      clearInterval(polling)
    }
  }
}

const namesOf = (tasks: readonly LoadedTask[]) => JSON.stringify(tasks.map(({ name }) => name))
