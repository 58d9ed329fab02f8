/** One worker, be it a Web Worker or a Node worker thread, that answers one task at a time. */
import { type CodedError, codedError } from '../../errors.js'
import workerScript from '../../generated/pool-worker.js'
import { isReply, type Reply, type Task } from './messages.js'
import { workerThreads } from './node-modules.js'

interface Listeners {
  message(message: unknown): void
  fail(detail: string): void
}

interface Port {
  post(task: Task, transfer: ArrayBuffer[]): void
  /** Whether the worker holds a Node process open. */
  keepAlive(wanted: boolean): void
  terminate(): Promise<unknown>
}

function openPort(workerUrl: string | URL | undefined, on: Listeners): Port {
  const threads = workerThreads()
  if (threads) {
    const isFileUrl = typeof workerUrl === 'string' && workerUrl.startsWith('file:')
    const source = isFileUrl ? new URL(workerUrl) : (workerUrl ?? workerScript)
    const thread = new threads.Worker(source, { eval: workerUrl === undefined, execArgv: [] })
    thread.on('message', on.message)
    thread.on('error', (error: unknown) => on.fail(String(error)))
    thread.on('exit', (status: number) => on.fail(`It exited with status ${status}.`))
    return {
      post: (task, transfer) => thread.postMessage(task, transfer),
      keepAlive: (wanted) => (wanted ? thread.ref() : thread.unref()),
      terminate: () => thread.terminate(),
    }
  }
  const url =
    workerUrl ?? URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }))
  const worker = new Worker(url)
  worker.onmessage = ({ data }) => on.message(data)
  worker.onerror = (event) => {
    event.preventDefault()
    on.fail(event.message ?? '')
  }
  return {
    post: (task, transfer) => worker.postMessage(task, transfer),
    keepAlive() {},
    async terminate() {
      worker.terminate()
      if (workerUrl === undefined) URL.revokeObjectURL(String(url))
    },
  }
}

/**
 * A browser says nothing when a worker is killed or closes itself, so silence counts as death. A
 * task takes well under a second. Ticks are counted, not time, which also passes during sleep.
 */
const SILENT_SECONDS = 20

export class Thread {
  /** The curves whose modules this worker has been sent. */
  readonly curves = new Set<string>()
  private readonly workerUrl: string | URL | undefined
  private port: Port | undefined
  private hasAnswered = false
  private pending: { resolve(reply: Reply): void; reject(error: Error): void } | undefined

  constructor(workerUrl: string | URL | undefined) {
    this.workerUrl = workerUrl
  }

  /** Starts the worker if need be. After a rejection, the next task starts a new one. */
  async run(task: Task): Promise<Reply> {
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
      this.port?.keepAlive(false)
    }
  }

  /** Ends the worker, and rejects its task, if it has one, with `reason`. */
  async stop(reason: Error): Promise<void> {
    const { port, pending } = this
    this.port = this.pending = undefined
    this.hasAnswered = false
    this.curves.clear()
    pending?.reject(reason)
    await port?.terminate()
  }

  private post(task: Task): void {
    try {
      this.port ??= this.open()
      this.port.keepAlive(true)
      this.port.post(task, [task.secretKey.buffer, task.tags.buffer, task.points.buffer])
    } catch (error) {
      task.secretKey.fill(0)
      this.fail(String(error))
    }
  }

  private open(): Port {
    // Events of a worker that has been stopped must not reach its successor.
    const port: Port = openPort(this.workerUrl, {
      message: (message) => {
        if (this.port !== port || !isReply(message)) return
        this.hasAnswered = true
        this.pending?.resolve(message)
      },
      fail: (detail) => this.port === port && this.fail(detail),
    })
    return port
  }

  private fail(detail: string): void {
    void this.stop(this.failure(detail))
  }

  private failure(detail: string): CodedError {
    if (this.hasAnswered) return codedError('worker-failed', `A worker died. ${detail}`.trim())
    const remedy =
      this.workerUrl === undefined
        ? "Under a Content Security Policy, allow 'worker-src blob:', or serve " +
          'curvewatt/pool-worker.js and pass its address as workerUrl.'
        : 'Check that workerUrl serves curvewatt/pool-worker.js, and that worker-src allows it.'
    return codedError('worker-unavailable', `A worker could not start. ${remedy} ${detail}`.trim())
  }
}
