/** Calls that multiply one point with tables by scalars. wasm/entry/prepared.h is the other side. */
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input } from '../../runtime/guard.js'
import { type Outcome, STATUS_OK } from '../../runtime/status.js'
import {
  firstRecord,
  type Kernel,
  type PointRecord,
  partSize,
  pointInput,
  publicKeyOf,
  readResult,
  secretInput,
} from './abi.js'
import { type Form, recordBytes, STATUS_NO_TABLES } from './layout.js'

interface Exports {
  prepared_address(): number
  prepared_end_address(): number
  public_keys(count: number, form: Form): number
  prepare(): number
  multiply_prepared(form: Form): number
  multiply_prepared_batch(count: number, form: Form): number
}

/** The modules of the binary curves have none of these. */
const exportsOf = ({ exports }: Kernel): Exports | undefined =>
  'prepare' in exports ? (exports as unknown as Exports) : undefined

/**
 * Puts each scalar in the x of a record, and gives the results that `run` leaves in their places,
 * or the status with which it fails. Every part gets the `shared` inputs too, and `run` is called
 * at least once.
 */
export function multiplyScalars(
  kernel: Kernel,
  scalars: readonly Uint8Array[],
  form: Form,
  shared: readonly Input[],
  run: (count: number) => number,
): Outcome<Outcome<Bytes>[]> {
  const { heap, recordsAddress, fieldBytes } = kernel
  const addressOf = (index: number) => recordsAddress + index * recordBytes(fieldBytes)
  const size = partSize(scalars.length)
  const results: Outcome<Bytes>[] = []
  do {
    const part = scalars
      .slice(results.length, results.length + size)
      .map((scalar, index): Input => [scalar, addressOf(index) + 1, fieldBytes])
    const status = guardedCall(kernel, [...shared, ...part], () => {
      const outcome = run(part.length)
      for (let index = 0; index < part.length; index++) {
        results.push(readResult(heap, addressOf(index), fieldBytes, form))
      }
      return outcome
    })
    if (status !== STATUS_OK) return status
  } while (results.length < scalars.length)
  return results
}

export function publicKeysOf(
  kernel: Kernel,
  secretKeys: readonly Uint8Array[],
  form: Form,
): Outcome<Outcome<Bytes>[]> {
  const exports = exportsOf(kernel)
  if (!exports) return secretKeys.map((secretKey) => publicKeyOf(kernel, secretKey, form))
  return multiplyScalars(kernel, secretKeys, form, [], (count) => exports.public_keys(count, form))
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
  const exports = exportsOf(kernel)
  if (!exports) return null
  const { heap, recordsAddress, fieldBytes } = kernel
  const address = exports.prepared_address()
  residents.delete(kernel)
  const bytes = guardedCall(kernel, [pointInput(point, recordsAddress, fieldBytes)], () => {
    heap[recordsAddress] = point.tag
    return exports.prepare() || heap.slice(address, exports.prepared_end_address())
  })
  if (typeof bytes === 'number') return bytes === STATUS_NO_TABLES ? null : bytes
  residents.set(kernel, bytes)

  // A copy that is cut short must count as nobody's.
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
