/** A Web Worker or a Node worker thread, behind one interface. */
import workerScript from '../../generated/pool-worker.js'
import type { WorkerTask } from './messages.js'
import { workerThreads } from './node-modules.js'

/** An address, or the TrustedScriptURL that a page with Trusted Types has made of one. */
export type WorkerUrl = string | URL | { toString(): string }

interface Listeners {
  message(message: unknown): void
  fail(detail: string): void
}

export interface Port {
  post(task: WorkerTask, transfer: ArrayBuffer[]): void
  /** Whether the worker holds a Node process open. */
  keepAlive(wanted: boolean): void
  terminate(): Promise<unknown>
}

export function openPort(workerUrl: WorkerUrl | undefined, on: Listeners): Port {
  const threads = workerThreads()
  if (threads) {
    const isFileUrl = typeof workerUrl === 'string' && workerUrl.startsWith('file:')
    const source = isFileUrl ? new URL(workerUrl) : (workerUrl ?? workerScript)
    const thread = new threads.Worker(source as string | URL, {
      eval: workerUrl === undefined,
      execArgv: [],
    })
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
  const worker = new Worker(url as string)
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
