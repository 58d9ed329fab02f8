/** Calls that multiply one point with tables by scalars. wasm/entry/prepared.h is the other side. */
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall } from '../../runtime/guard.js'
import type { Outcome } from '../../runtime/status.js'
import { type CurveKernel, firstRecord, multiplyScalars, secretInput } from '../common/curve-abi.js'
import { type Form, STATUS_NO_TABLES } from '../common/layout.js'
import { type PointRecord, pointInput } from '../common/records.js'
import { type ExchangeExports, type Kernel, publicKeyOf } from './abi.js'

interface TableExports extends ExchangeExports {
  prepared_address(): number
  prepared_end_address(): number
  public_keys(count: number, form: Form): number
  prepare(): number
  multiply_prepared(form: Form): number
  multiply_prepared_batch(count: number, form: Form): number
}

/** The modules of the binary curves have none of these. */
const hasTables = (kernel: Kernel): kernel is CurveKernel<TableExports> =>
  'prepare' in kernel.exports

export function publicKeysOf(
  kernel: Kernel,
  secretKeys: readonly Uint8Array[],
  form: Form,
): Outcome<Outcome<Bytes>[]> {
  if (!hasTables(kernel)) return secretKeys.map((secretKey) => publicKeyOf(kernel, secretKey, form))
  return multiplyScalars(kernel, secretKeys, form, [], (count) =>
    kernel.exports.public_keys(count, form),
  )
}

/** The multiples of one public point, in the limbs of one kernel. They never leave this file. */
export interface Tables {
  multiply(secretKey: Uint8Array, form: Form): Outcome<Bytes>
  multiplyMany(secretKeys: readonly Uint8Array[], form: Form): Outcome<Outcome<Bytes>[]>
}

/** Whose tables each module holds at present. It has room for one point's. */
const residents = /* @__PURE__ */ new WeakMap<Kernel, Bytes>()

/** The tables of a point, or its status. Null if the module has none for it, valid or not. */
export function buildTables(kernel: Kernel, point: PointRecord): Outcome<Tables> | null {
  if (!hasTables(kernel)) return null
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  const address = exports.prepared_address()
  residents.delete(kernel)
  const bytes = guardedCall(kernel, [pointInput(point, recordsAddress, fieldBytes)], () => {
    heap[recordsAddress] = point.tag
    return exports.prepare() || heap.slice(address, exports.prepared_end_address())
  })
  if (typeof bytes === 'number') return bytes === STATUS_NO_TABLES ? null : bytes
  residents.set(kernel, bytes)

  // Clear the owner first: if the copy is interrupted, no prepared key may take the half-written
  // tables for its own.
  const moveIn = () => {
    if (residents.get(kernel) === bytes) return
    residents.delete(kernel)
    heap.set(bytes, address)
    residents.set(kernel, bytes)
  }
  return {
    multiply: (secretKey, form) =>
      guardedCall(kernel, [secretInput(kernel, secretKey)], () => {
        moveIn()
        return exports.multiply_prepared(form) || firstRecord(kernel, form)
      }),
    multiplyMany: (secretKeys, form) =>
      multiplyScalars(kernel, secretKeys, form, [], (count) => {
        moveIn()
        return exports.multiply_prepared_batch(count, form)
      }),
  }
}
