/** Reads what a module built with hooks has recorded. wasm/entry/trace.h is the other side. */
import { codedError } from '../errors.js'
import type { Instance } from '../runtime/instantiate.js'
import { type Hook, hooks, TRACE_EVENT_WORDS } from './recording-layout.js'

/** Operations in the field. */
export type FieldCounts = {
  readonly mul: number
  readonly sqr: number
  /** Inversions and divisions, each counted once. */
  readonly inv: number
  /** Products by a constant of the curve, which `mul` leaves out. */
  readonly mulConstant: number
  /** The products and squares inside inversions and divisions, which `mul` and `sqr` leave out. */
  readonly innerMul: number
  readonly innerSqr: number
}

/** One hook, with the addresses of the elements that it wrote and read, or 0 for none. */
export interface TraceEvent {
  readonly hook: Hook
  readonly result: number
  readonly operands: readonly [number, number]
}

/** Valid until the module next runs. */
export interface Recording {
  /** How often a hook fired outside inversions. */
  tally(hook: Hook): number
  counts(): FieldCounts
  /** Needs a module built with a TRACE_CAPACITY. */
  events(): TraceEvent[]
}

export interface TraceExports {
  trace_restart(): number
}

/** Runs `work`, which calls into the module, and gives what the hooks saw meanwhile. */
export function record({ exports, heap }: Instance<TraceExports>, work: () => void): Recording {
  const address = exports.trace_restart()
  work()
  const view = new DataView(heap.buffer, address)
  const word = (index: number) => view.getUint32(4 * index, true)
  const tally = (hook: Hook) => word(hooks.indexOf(hook))
  const inner = (hook: Hook) => word(hooks.length + hooks.indexOf(hook))
  const header = 2 * hooks.length
  return {
    tally,
    counts: () => ({
      mul: tally('mul'),
      sqr: tally('sqr'),
      inv: tally('invert') + tally('divide'),
      mulConstant: tally('mul-constant') + tally('mul-by-a'),
      innerMul: inner('mul'),
      innerSqr: inner('sqr'),
    }),
    events() {
      const [length, capacity] = [word(header), word(header + 1)]
      if (length > capacity) {
        const message = `The trace has ${length} operations, and the module keeps ${capacity}.`
        throw codedError('trace-too-long', message, RangeError)
      }
      return Array.from({ length }, (_, index) => {
        const at = header + 2 + TRACE_EVENT_WORDS * index
        const hook = hooks[word(at)] as Hook
        return { hook, result: word(at + 1), operands: [word(at + 2), word(at + 3)] }
      })
    },
  }
}
