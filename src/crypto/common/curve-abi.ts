/**
 * What the modules of the exchange and of curvewatt/points both have: a buffer for a secret, one
 * for records, and multiplication. Types and framing are the caller's to check.
 */
import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { type Outcome, STATUS_OK } from '../../runtime/status.js'
import { type Form, recordBytes } from './layout.js'
import { type PointRecord, partSize, pointInput, readRecord, readResult } from './records.js'

export interface CurveExports extends WipeExport {
  secret_address(): number
  records_address(): number
  multiply(form: Form, cofactor: number): number
  /** In relaxed builds: whether this engine computes relaxed operations as they assume. */
  relaxed_is_sound?(): number
}

/** One running module. */
export interface CurveKernel<Exports extends CurveExports = CurveExports>
  extends Instance<Exports> {
  readonly backend: Backend
  readonly fieldBytes: number
  readonly secretAddress: number
  readonly recordsAddress: number
}

export function startKernel<Exports extends CurveExports>(
  source: WasmSource,
  fieldBytes: number,
  backend: Backend,
): CurveKernel<Exports> {
  const instance = instantiate<Exports>(source)
  const { secret_address, records_address } = instance.exports
  return {
    ...instance,
    backend,
    fieldBytes,
    secretAddress: secret_address(),
    recordsAddress: records_address(),
  }
}

export const secretInput = (kernel: CurveKernel, secretKey: Uint8Array): Input => [
  secretKey,
  kernel.secretAddress,
  kernel.fieldBytes,
]

export const firstRecord = ({ heap, recordsAddress, fieldBytes }: CurveKernel, form: Form): Bytes =>
  readRecord(heap, recordsAddress, fieldBytes, form)

export function multiply(
  kernel: CurveKernel,
  secretKey: Uint8Array,
  point: PointRecord,
  form: Form,
  cofactor = false,
): Outcome<Bytes> {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  const inputs = [secretInput(kernel, secretKey), pointInput(point, recordsAddress, fieldBytes)]
  return guardedCall(kernel, inputs, () => {
    heap[recordsAddress] = point.tag
    return exports.multiply(form, Number(cofactor)) || firstRecord(kernel, form)
  })
}

/**
 * Puts each scalar in the x of a record, and gives the results that `run` leaves in their places,
 * or the status with which it fails. Every part gets the `shared` inputs too, and `run` is called
 * at least once.
 */
export function multiplyScalars(
  kernel: CurveKernel,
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
