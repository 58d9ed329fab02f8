/** One `deriveSecrets` call, cut into tasks. It copies its arguments, so callers may reuse them. */
import { codedError } from '../../errors.js'
import { backendChoice } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { type BatchPlan, fillSlots, presentRecords } from '../exchange/batch.js'
import type { CurveModules } from '../exchange/loader.js'
import type { Reply, Task } from './messages.js'
import type { Thread } from './thread.js'

/** Long enough to share inversions well, short enough to balance workers and report progress. */
const TASK_POINTS = 512

export class Job {
  private readonly modules: CurveModules
  private readonly plan: BatchPlan
  private readonly secretKey: Bytes
  private readonly tags: Bytes
  private readonly points: Bytes
  private readonly products: (Bytes | null)[]
  private readonly taskPoints: number
  private readonly tasks: number
  private started = 0
  private finished = 0
  private abandoned = false
  /** Keys that have their answer, misshapen ones included. */
  done: number

  constructor(modules: CurveModules, secretKey: Uint8Array, plan: BatchPlan, workers: number) {
    const records = presentRecords(plan)
    const stride = 2 * modules.fieldBytes
    this.modules = modules
    this.plan = plan
    this.secretKey = new Uint8Array(secretKey)
    this.tags = new Uint8Array(records.length)
    this.points = new Uint8Array(records.length * stride)
    for (const [i, { tag, bytes, prefixed }] of records.entries()) {
      this.tags[i] = tag
      this.points.set(prefixed ? bytes.subarray(1) : bytes, i * stride)
    }
    this.products = new Array(records.length)
    this.taskPoints = Math.min(TASK_POINTS, Math.ceil(records.length / workers)) || 1
    this.tasks = Math.ceil(records.length / this.taskPoints) || 1 // an empty one checks the secret
    this.done = plan.records.length - records.length
  }

  get hasUnstartedTasks(): boolean {
    return this.started < this.tasks
  }

  /** The result of the call, once every task has finished. */
  get secrets(): (Bytes | null)[] | undefined {
    return this.finished === this.tasks ? fillSlots(this.plan, this.products) : undefined
  }

  async runNextTask(thread: Thread): Promise<void> {
    const { name, fieldBytes } = this.modules
    const start = this.taskPoints * this.started++
    const end = start + this.taskPoints
    const task: Task = {
      curve: name,
      ...(!thread.curves.has(name) && { modules: this.modules }),
      backend: backendChoice(),
      secretKey: this.secretKey.slice(),
      cofactor: this.plan.cofactor,
      tags: this.tags.slice(start, end),
      points: this.points.slice(2 * fieldBytes * start, 2 * fieldBytes * end),
    }
    thread.curves.add(name)
    this.take(start, await thread.run(task))
  }

  /** Starts no further task, and wipes the copy of the secret key. */
  end(): void {
    this.started = this.tasks
    this.secretKey.fill(0)
  }

  /** Wipes the secrets that no caller will receive: those that have arrived, and those that will. */
  abandon(): void {
    this.abandoned = true
    for (const product of this.products) product?.fill(0)
  }

  private take(start: number, reply: Reply): void {
    if ('code' in reply) {
      const kind = reply.code === 'invalid-secret-key' ? RangeError : Error
      throw codedError(reply.code, reply.message, kind)
    }
    if (this.abandoned) reply.secrets.fill(0)
    const size = this.modules.fieldBytes
    for (const [i, valid] of reply.valid.entries()) {
      this.products[start + i] = valid ? reply.secrets.slice(i * size, (i + 1) * size) : null
    }
    reply.secrets.fill(0)
    this.done += reply.valid.length
    this.finished++
  }
}
