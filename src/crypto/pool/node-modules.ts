/** Reaches Node's modules with no import, which a browser bundler would try to follow. */
import type { Reply, WorkerTask } from './messages.js'

/** The parts of node:worker_threads in use. */
interface WorkerThreads {
  Worker: new (
    source: string | URL,
    options: { eval: boolean; execArgv: string[] },
  ) => {
    postMessage(task: WorkerTask, transfer: ArrayBuffer[]): void
    on(event: 'message' | 'error' | 'exit', listener: (value: never) => void): void
    terminate(): Promise<number>
    ref(): void
    unref(): void
  }
  parentPort: {
    on(event: 'message', listener: (task: WorkerTask) => void): void
    postMessage(reply: Reply, transfer: ArrayBuffer[]): void
  } | null
}

/** A module of Node's own, or undefined in a browser. */
export function nodeModule<Module>(id: string): Module | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(id: string): unknown } }
  return process?.getBuiltinModule?.(id) as Module | undefined
}

export const workerThreads = () => nodeModule<WorkerThreads>('node:worker_threads')
