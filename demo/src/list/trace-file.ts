import { computed } from '@preact/signals'
import { readTrace } from 'curvewatt/measure'
import { attempt } from '../ui/attempt.js'
import { Quantity } from '../ui/quantity.js'
import { Entry, entries, type Origin } from './entry.js'

export interface TraceContent extends Origin {
  readonly kind: 'trace'
  readonly bytes: Uint8Array<ArrayBuffer>
}

/** A power trace. It is kept as the file that it was, and gives joules to the runs that it covers. */
export class TraceFile extends Entry<TraceContent> {
  readonly interval = new Quantity('Interval (s)', this.note('interval'), () => ({
    min: 0.0001,
    max: 1e6,
  }))
  /** Where the trace's own clock will not do: how far into it the run `offsetRun` began. */
  readonly offset = new Quantity('Run began at (s)', this.note('offset'), () => ({
    min: -1e6,
    max: 1e6,
  }))
  readonly offsetRun = this.note('offsetRun')

  readonly column = this.note('column')

  readonly #unaided = computed(() => attempt(() => readTrace(this.content.value.bytes)))

  /** The columns of power to choose from, where the file has several. */
  get columns(): readonly string[] {
    return (this.#unaided.value.error as { columns?: string[] } | undefined)?.columns ?? []
  }

  readonly reading = computed(() => {
    const options = { intervalSeconds: this.interval.value, column: this.column.value || undefined }
    if (!options.intervalSeconds && !options.column) return this.#unaided.value
    return attempt(() => readTrace(this.content.value.bytes, options))
  })
}

export const traceFiles = computed(() =>
  entries.value.filter((entry) => entry instanceof TraceFile),
)
