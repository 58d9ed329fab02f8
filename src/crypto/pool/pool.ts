import { codedError } from '../../errors.js'
import { assertOptions, wholeNumber } from '../../options.js'
import { type Bytes, typeName } from '../../runtime/bytes.js'
import type { PublicKey } from '../common/types.js'
import { internalsOf } from '../exchange/curve-object.js'
import { EXCHANGE_OPTIONS } from '../exchange/options.js'
import type { Curve, DeriveOptions } from '../exchange/types.js'
import { Job } from './job.js'
import { nodeModule, workerThreads } from './node-modules.js'
import type { WorkerUrl } from './port.js'
import { Thread } from './thread.js'

export interface PoolOptions {
  /** The most workers to start. The default is one per core. A browser gets at most 32. */
  workers?: number | undefined
  /** Where curvewatt/pool-worker.js is served, for pages whose policy forbids blob workers. */
  workerUrl?: WorkerUrl | undefined
}

export interface PoolDeriveOptions extends DeriveOptions {
  /** Rejects the call with the signal's reason. The pool stays usable. */
  signal?: AbortSignal | undefined
  /** Called after each few hundred keys, and last with `done` equal to `total`. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined
}

export interface Pool {
  /** `curve.deriveSecrets` spread over the workers. Calls are served in their order. */
  deriveSecrets(
    curve: Curve,
    secretKey: Uint8Array,
    publicKeys: readonly PublicKey[],
    options?: PoolDeriveOptions,
  ): Promise<(Bytes | null)[]>
  /** Ends the workers, and rejects the calls that are unfinished. */
  close(): Promise<void>
}

/** A job whose promise is still open. */
interface Call {
  readonly job: Job
  progress(): void
  reject(reason: unknown): void
}

/**
 * Each instance reserves up to 10 GB of address space, and Chromium has room for about 120 in a page
 * and all its workers. A pool keeps to this many, so that the page has room for its own.
 */
const BROWSER_INSTANCES = 32

function coreCount(): number {
  // Node 20 has no navigator.
  const os = nodeModule<{ availableParallelism(): number }>('node:os')
  return globalThis.navigator?.hardwareConcurrency ?? os?.availableParallelism() ?? 2
}

/** Throws if an option is present but not what it must be. */
function assertOption(name: string, value: unknown, wanted: string, fits: boolean): void {
  if (value === undefined || fits) return
  throw codedError('wrong-type', `${name} must be ${wanted}, not ${typeName(value)}.`, TypeError)
}

const closedError = () => codedError('pool-closed', 'The pool is closed. Create a new one.')

/** Workers start when there is work for them, and end when idle. None keeps Node from exiting. */
export function createPool(poolOptions: PoolOptions = {}): Pool {
  assertOptions(poolOptions, ['workers', 'workerUrl'])
  const { workers = coreCount(), workerUrl } = poolOptions
  wholeNumber('workers', workers, 1, 1024)
  const instances = workerThreads() ? Number.POSITIVE_INFINITY : BROWSER_INSTANCES
  const length = Math.min(workers, instances)
  const threads = Array.from(
    { length },
    () => new Thread(workerUrl, Math.floor(instances / length)),
  )
  const idle = [...threads]
  const calls = new Set<Call>()
  let closed = false

  function dispatch(): void {
    for (const call of calls) {
      while (call.job.hasUnstartedTasks) {
        const thread = idle.pop()
        if (!thread) return
        void call.job
          .runNextTask(thread)
          .finally(() => idle.push(thread))
          .then(call.progress)
          .catch(call.reject)
          .finally(dispatch)
      }
    }
  }

  function deriveSecrets(
    curve: Curve,
    secretKey: Uint8Array,
    publicKeys: readonly PublicKey[],
    options: PoolDeriveOptions = {},
  ): Promise<(Bytes | null)[]> {
    return new Promise((resolve, reject) => {
      if (closed) throw closedError()
      const internals = internalsOf(curve)
      if (!internals) {
        const message =
          'The first argument must be a curve of this package, such as p256, of the same version.'
        throw codedError('wrong-type', message, TypeError)
      }
      assertOptions(options, [...EXCHANGE_OPTIONS, 'signal', 'onProgress'])
      const { signal, onProgress, form, cofactor, output } = options
      const plan = internals.planBatch(secretKey, publicKeys, { form, cofactor, output })
      const isSignal = typeof signal?.throwIfAborted === 'function'
      assertOption('options.signal', signal, 'an AbortSignal', isSignal || signal === null)
      assertOption('options.onProgress', onProgress, 'a function', typeof onProgress === 'function')
      signal?.throwIfAborted()

      const job = new Job(internals.modules, secretKey, plan, threads.length)
      const abort = () => call.reject(signal?.reason)
      const settle = (outcome: () => void) => {
        calls.delete(call)
        signal?.removeEventListener('abort', abort)
        job.end()
        outcome()
      }
      const call: Call = {
        job,
        progress() {
          if (!calls.has(call)) return
          onProgress?.({ done: job.done, total: plan.present.length })
          // The callback may have aborted the call or closed the pool, which wipes the products.
          const secrets = calls.has(call) && job.secrets
          if (secrets) settle(() => resolve(secrets))
        },
        reject: (reason) => settle(() => reject(reason)),
      }
      signal?.addEventListener('abort', abort)
      calls.add(call)
      dispatch()
    })
  }

  async function close(): Promise<void> {
    closed = true
    for (const call of calls) call.reject(closedError())
    await Promise.all(threads.map((thread) => thread.stop(closedError())))
  }

  return { deriveSecrets, close }
}
