/** One `deriveSecrets` call, cut into tasks. It copies its arguments, so callers may reuse them. */
import { codedError } from '../../errors.js'
import { backendChoice } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { copyInput } from '../../runtime/guard.js'
import { BATCH_CAPACITY, recordBytes, SMALLEST_BATCH } from '../common/layout.js'
import type { CurveModules } from '../common/loader.js'
import { type BatchPlan, unpackSecrets } from '../exchange/batch.js'
import type { Thread } from './thread.js'

/** With fewer points a task shares no inversions, and does not repay the start of a worker. */
const LEAST_TASK_POINTS = 2 * SMALLEST_BATCH

/** As many equal tasks as the workers can use, or more if one would exceed a module's capacity. */
function taskCount(points: number, workers: number): number {
  const useful = Math.min(workers, Math.floor(points / LEAST_TASK_POINTS)) || 1
  // A multiple of the workers, so that they all finish together. An empty task checks the secret.
  return useful * (Math.ceil(points / (useful * BATCH_CAPACITY)) || 1)
}

export class Job {
  private readonly modules: CurveModules
  private readonly plan: BatchPlan
  private readonly secretKey: Bytes
  private readonly points: number
  private readonly tasks: number
  private started = 0
  private finished = 0
  private hasEnded = false
  /** Keys that have their answer, misshapen ones included. */
  done: number

  constructor(modules: CurveModules, secretKey: Uint8Array, plan: BatchPlan, workers: number) {
    const { fieldBytes, records, present } = plan
    this.modules = modules
    this.plan = plan
    this.secretKey = new Uint8Array(fieldBytes)
    copyInput(this.secretKey, [secretKey, 0, fieldBytes])
    this.points = records.length / recordBytes(fieldBytes)
    this.tasks = taskCount(this.points, workers)
    this.done = present.length - this.points
  }

  get hasUnstartedTasks(): boolean {
    return !this.hasEnded && this.started < this.tasks
  }

  /** The result of the call, once every task has finished. */
  get secrets(): (Bytes | null)[] | undefined {
    return this.finished === this.tasks ? unpackSecrets(this.plan) : undefined
  }

  async runNextTask(thread: Thread): Promise<void> {
    const { records, cofactor, output, fieldBytes } = this.plan
    const stride = recordBytes(fieldBytes)
    const startOf = (task: number) => stride * Math.floor((task * this.points) / this.tasks)
    const start = startOf(this.started++)
    const reply = await thread.run(this.modules, {
      backend: backendChoice(),
      secretKey: this.secretKey.slice(),
      cofactor,
      output,
      records: records.slice(start, startOf(this.started)),
    })
    if ('code' in reply) {
      const kind = reply.code === 'invalid-secret-key' ? RangeError : Error
      throw codedError(reply.code, reply.message, kind)
    }
    if (!this.hasEnded) records.set(reply.records, start)
    reply.records.fill(0)
    this.done += reply.records.length / stride
    this.finished++
  }

  /** Starts no further task. Wipes the secret key and the products, also those still to arrive. */
  end(): void {
    this.hasEnded = true
    this.secretKey.fill(0)
    this.plan.records.fill(0)
  }
}
