/** One worker, which answers one task at a time. It is started, replaced and ended as needed. */
import { type CodedError, codedError } from '../../errors.js'
import { abiVersion } from '../../generated/abi-version.js'
import type { CurveModules } from '../common/loader.js'
import { isReply, type Reply, type WorkerTask } from './messages.js'
import { workerThreads } from './node-modules.js'
import { openPort, type Port, type WorkerUrl } from './port.js'

/**
 * A browser says nothing when a worker is killed or closes itself, so silence counts as death. A
 * task takes well under a second. Ticks are counted, not time, which also passes during sleep.
 */
const SILENT_SECONDS = 20

/** A worker that has had no task for this long ends, and gives its memory back. */
const IDLE_SECONDS = 5

const STALE =
  'The script at workerUrl is of another version of curvewatt. Serve the curvewatt/pool-worker.js ' +
  'of this one, and clear any cache of it.'

const UNTRUSTED =
  'Trusted Types block it. Serve curvewatt/pool-worker.js, and pass as workerUrl what your ' +
  "policy's createScriptURL makes of its address."

const NO_WORKERS =
  'This context cannot start any, as a service worker cannot. Use the pool from a page or a ' +
  "dedicated worker, or call the curve's own deriveSecrets here."

/** Why `new Worker` threw, where that can be told. */
function remedyFor(error: unknown): string | undefined {
  if (!workerThreads() && typeof Worker !== 'function') return NO_WORKERS
  // The constructor has no other reason to throw a TypeError.
  return error instanceof TypeError && 'trustedTypes' in globalThis ? UNTRUSTED : undefined
}

export class Thread {
  /** What the worker has started: a curve's name and the choice of back end, for each instance. */
  private readonly instances = new Set<string>()
  private readonly mostInstances: number
  private readonly workerUrl: WorkerUrl | undefined
  private port: Port | undefined
  private hasAnswered = false
  private pending: { resolve(reply: Reply): void; reject(error: Error): void } | undefined
  private idleTimer: ReturnType<typeof setTimeout> | undefined

  constructor(workerUrl: WorkerUrl | undefined, mostInstances: number) {
    this.workerUrl = workerUrl
    this.mostInstances = mostInstances
  }

  /** Starts the worker if need be. After a rejection, the next task starts a new one. */
  async run(
    modules: CurveModules,
    work: Omit<WorkerTask, 'version' | 'curve' | 'builds'>,
  ): Promise<Reply> {
    clearTimeout(this.idleTimer)
    const instance = `${modules.name} ${work.backend}`
    const isNew = !this.instances.has(instance)
    // Only the end of a worker is sure to free the address space of its instances.
    if (isNew && this.instances.size >= this.mostInstances) void this.stop()
    this.instances.add(instance)
    const task = {
      ...work,
      version: abiVersion,
      curve: modules.name,
      ...(isNew && { builds: modules }),
    }

    let ticks = 0
    const watchdog = setInterval(() => {
      if (++ticks >= SILENT_SECONDS) this.fail(`It was silent for ${SILENT_SECONDS} seconds.`)
    }, 1000)
    try {
      return await new Promise<Reply>((resolve, reject) => {
        this.pending = { resolve, reject }
        this.post(task)
      })
    } finally {
      clearInterval(watchdog)
      this.rest()
    }
  }

  /** Ends the worker, and rejects its task, if it has one, with `reason`. */
  async stop(reason?: Error): Promise<void> {
    const { port, pending } = this
    clearTimeout(this.idleTimer)
    this.port = this.pending = undefined
    this.hasAnswered = false
    this.instances.clear()
    if (reason) pending?.reject(reason)
    await port?.terminate()
  }

  /** Neither an idle worker nor its timer holds a Node process open. */
  private rest(): void {
    if (!this.port) return
    this.port.keepAlive(false)
    this.idleTimer = setTimeout(() => this.stop(), 1000 * IDLE_SECONDS)
    this.idleTimer.unref?.()
  }

  private post(task: WorkerTask): void {
    try {
      this.port ??= this.open()
      this.port.keepAlive(true)
      this.port.post(task, [task.secretKey.buffer, task.records.buffer])
    } catch (error) {
      task.secretKey.fill(0)
      this.fail(String(error), remedyFor(error))
    }
  }

  private open(): Port {
    // Events of a worker that has been stopped must not reach its successor.
    const port: Port = openPort(this.workerUrl, {
      message: (message) => {
        if (this.port !== port || !isReply(message)) return
        if (message.version !== abiVersion) return void this.stop(codedError('worker-stale', STALE))
        this.hasAnswered = true
        this.pending?.resolve(message)
      },
      fail: (detail) => this.port === port && this.fail(detail),
    })
    return port
  }

  private fail(detail: string, remedy?: string): void {
    void this.stop(this.failure(detail, remedy))
  }

  private failure(detail: string, remedy = this.usualRemedy()): CodedError {
    if (this.hasAnswered) return codedError('worker-failed', `A worker died. ${detail}`.trim())
    return codedError('worker-unavailable', `A worker could not start. ${remedy} ${detail}`.trim())
  }

  private usualRemedy(): string {
    return this.workerUrl === undefined
      ? "Under a Content Security Policy, allow 'worker-src blob:', or serve " +
          'curvewatt/pool-worker.js and pass its address as workerUrl.'
      : 'Check that workerUrl serves curvewatt/pool-worker.js, and that worker-src allows it.'
  }
}
