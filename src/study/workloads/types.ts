/** A workload that is ready to time, and whose result has been checked. */
export interface Workload {
  /** One call. It varies its inputs and returns its output, or a promise of it. */
  readonly run: () => unknown
  /** How many operations one call performs. Default: 1. */
  readonly operations?: number
  /** Field operations in one operation, such as `{ mul: 2816, sqr: 1020, inv: 1 }`. */
  readonly counts?: Readonly<Record<string, number>>
  /** The size of a public key in each encoding, such as `{ uncompressed: 65, compressed: 33 }`. */
  readonly wireBytes?: Readonly<Record<string, number>>
  /** Of a whole exchange: the bytes of both directions, in the shortest standard encoding. */
  readonly bytesSent?: number
  /** A line to show wherever the figures are shown. */
  readonly note?: string
  /** The WebAssembly back end that runs, where there is a choice. */
  readonly backend?: string
}

/** A workload by name. Making an entry loads no WebAssembly. */
export interface WorkloadEntry {
  /** Segments joined by `/`, the curve first: `P-256/derive`. */
  readonly id: string
  /** What one operation is, in a few words. */
  readonly description: string
  /** Whether `curvewatt bench` runs it when no workload is named. */
  readonly inDefaultRun?: boolean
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
