/**
 * Moves bytes in and out of an exchange module. wasm/entry/exchange.h is the other side. Types and
 * framing are the caller's to check; nothing secret outlives a call.
 */
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall } from '../../runtime/guard.js'
import { failureOf, type Outcome, STATUS_OK, unwrapper } from '../../runtime/status.js'
import {
  type CurveExports,
  type CurveKernel,
  firstRecord,
  secretInput,
} from '../common/curve-abi.js'
import { FORM_X, type Form, failures, recordBytes, seedBytes, TAG_ODD } from '../common/layout.js'
import { type PointRecord, partSize, pointInput } from '../common/records.js'

export interface ExchangeExports extends CurveExports {
  check_secret(): number
  secret_from_seed(): void
  public_key(form: Form): number
  multiply_batch(count: number, cofactor: number): number
  multiply_whole_batch?(count: number, form: Form): number
  convert(form: Form): number
}

export type Kernel = CurveKernel<ExchangeExports>

export const unwrap = /* @__PURE__ */ unwrapper(failures)

/** `unwrap` for the result of each of many secret keys. */
export const unwrapEach = (curve: string, outcomes: Outcome<Outcome<Bytes>[]>): Bytes[] =>
  unwrap(curve, outcomes).map((outcome, index) => {
    if (typeof outcome !== 'number') return outcome
    const error = failureOf(failures, outcome, curve)
    error.message += ` It is the one at index ${index}.`
    throw error
  })

export const isValidSecret = (kernel: Kernel, secretKey: Uint8Array): boolean =>
  guardedCall(kernel, [secretInput(kernel, secretKey)], kernel.exports.check_secret) === STATUS_OK

export function secretFromSeed(kernel: Kernel, seed: Uint8Array): Bytes {
  const { exports, heap, secretAddress, fieldBytes } = kernel
  return guardedCall(kernel, [[seed, secretAddress, seedBytes(fieldBytes)]], () => {
    exports.secret_from_seed()
    return heap.slice(secretAddress, secretAddress + fieldBytes)
  })
}

export const publicKeyOf = (kernel: Kernel, secretKey: Uint8Array, form: Form): Outcome<Bytes> =>
  guardedCall(
    kernel,
    [secretInput(kernel, secretKey)],
    () => kernel.exports.public_key(form) || firstRecord(kernel, form),
  )

/** The point may be a shared secret, so it is wiped like one. */
export function convert(kernel: Kernel, point: PointRecord, form: Form): Outcome<Bytes> {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  return guardedCall(kernel, [pointInput(point, recordsAddress, fieldBytes)], () => {
    heap[recordsAddress] = point.tag
    return exports.convert(form) || firstRecord(kernel, form)
  })
}

/** Multiplies `count` records in the module, and gives the status of the secret. */
function runBatch(kernel: Kernel, count: number, cofactor: boolean, form: Form): number {
  const { exports, heap, recordsAddress } = kernel
  if (form === FORM_X) return exports.multiply_batch(count, Number(cofactor))
  if (exports.multiply_whole_batch) return exports.multiply_whole_batch(count, form)
  // The batch of a binary curve gives x alone, so whole points come here one at a time.
  const status = exports.multiply(form, Number(cofactor))
  heap[recordsAddress] = status || ((heap[recordsAddress] as number) & 1) * TAG_ODD
  return STATUS_OK
}

/**
 * Replaces each of the packed `records` by its product, as `readResult` reads it. Gives them back,
 * or the status of a bad secret key.
 */
export function multiplyRecords(
  kernel: Kernel,
  secretKey: Uint8Array,
  records: Bytes,
  cofactor: boolean,
  form: Form,
): Outcome<Bytes> {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  const secret = secretInput(kernel, secretKey)
  const stride = recordBytes(fieldBytes)
  const hasBatch = form === FORM_X || exports.multiply_whole_batch
  const partBytes = stride * (hasBatch ? partSize(records.length / stride) : 1)
  const status = guardedCall(kernel, [secret], exports.check_secret)
  if (status !== STATUS_OK) return status
  for (let start = 0; start < records.length; start += partBytes) {
    const part = records.subarray(start, start + partBytes)
    const partStatus = guardedCall(kernel, [secret, [part, recordsAddress, part.length]], () => {
      const result = runBatch(kernel, part.length / stride, cofactor, form)
      part.set(heap.subarray(recordsAddress, recordsAddress + part.length))
      return result
    })
    if (partStatus !== STATUS_OK) return partStatus
  }
  return records
}
