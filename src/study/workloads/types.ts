import type { Task } from '../../measure/run/runner.js'

/** A task of this package's: it varies its inputs, and its result has been checked. */
export type Workload = Task

/** A workload by name. Making an entry loads no WebAssembly. */
export interface WorkloadEntry {
  /** Segments joined by `/`, the curve first: `P-256/derive`. */
  readonly id: string
  /** What one operation is, in a few words. */
  readonly description: string
  /** The id of our workload that does the same job, if this one is someone else's code. */
  readonly rivalOf?: string
  /** Whether this platform has what it needs, if only some do. It is not listed on the others. */
  readonly isAvailable?: (() => boolean) | undefined
  /** Fetches the code with `import()`, prepares inputs, and rejects if the result is wrong. */
  load(): Promise<Workload>
}

/** Related workloads. */
export interface WorkloadFamily {
  readonly name: string
  entries(): readonly WorkloadEntry[]
}

/** An entry as the registry lists it. */
export interface ListedWorkload extends WorkloadEntry {
  readonly family: string
}
