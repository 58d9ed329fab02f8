/** Reads what a module built with hooks has recorded. wasm/entry/trace.h is the other side. */
import type { Instance } from '../runtime/instantiate.js'
import { type Hook, hooks } from './recording-layout.js'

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

export interface TraceExports {
  trace_restart(): number
}

/** Runs `work`, which calls into the module, and gives what the hooks counted meanwhile. */
export function record({ exports, heap }: Instance<TraceExports>, work: () => void): FieldCounts {
  const address = exports.trace_restart()
  work()
  const view = new DataView(heap.buffer, address)
  const tally = (hook: Hook, row: number) =>
    view.getUint32(4 * (row * hooks.length + hooks.indexOf(hook)), true)
  return {
    mul: tally('mul', 0),
    sqr: tally('sqr', 0),
    inv: tally('invert', 0),
    mulConstant: tally('mul-constant', 0),
    innerMul: tally('mul', 1),
    innerSqr: tally('sqr', 1),
  }
}
