/**
 * Moves bytes in and out of a points module. wasm/entry/points.c is the other side. Types and
 * framing are the caller's to check. A status in place of a result may be STATUS_IDENTITY.
 */
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input } from '../../runtime/guard.js'
import { type Outcome, STATUS_OK } from '../../runtime/status.js'
import { type CurveExports, type CurveKernel, multiplyScalars } from '../common/curve-abi.js'
import { BATCH_CAPACITY, FORM_UNCOMPRESSED, type Form, recordBytes } from '../common/layout.js'
import { type PointRecord, pointInput, readRecord } from '../common/records.js'
import { STATUS_IDENTITY, scalarOperations } from './layout.js'

export interface PointsExports extends CurveExports {
  base_address(): number
  negate(form: Form): number
  sum(count: number, form: Form): number
  add_tweaks(count: number, hasBase: number, form: Form): number
  scalar(operation: number): number
}

export type Kernel = CurveKernel<PointsExports>

export function negate(kernel: Kernel, point: PointRecord, form: Form): Outcome<Bytes> {
  const { heap, recordsAddress, fieldBytes } = kernel
  return guardedCall(kernel, [pointInput(point, recordsAddress, fieldBytes)], () => {
    heap[recordsAddress] = point.tag
    return kernel.exports.negate(form) || readRecord(heap, recordsAddress, fieldBytes, form)
  })
}

/** Which of many points is invalid, and why. */
export interface InvalidPoint {
  readonly point: PointRecord
  readonly status: number
}

/** The sum of 1 to BATCH_CAPACITY points. */
function sumPart(kernel: Kernel, points: PointRecord[], form: Form): Bytes | null | InvalidPoint {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  const addressOf = (index: number) => recordsAddress + index * recordBytes(fieldBytes)
  const inputs = points.map((point, index) => pointInput(point, addressOf(index), fieldBytes))
  return guardedCall(kernel, inputs, () => {
    for (const [index, { tag }] of points.entries()) heap[addressOf(index)] = tag
    const isIdentity = exports.sum(points.length, form) === STATUS_IDENTITY
    for (const [index, point] of points.entries()) {
      const status = heap[addressOf(index)] as number
      if (status !== STATUS_OK) return { point, status }
    }
    return isIdentity ? null : readRecord(heap, exports.base_address(), fieldBytes, form)
  })
}

/** The sum of any number of points, null for the identity, or the first of them that is invalid. */
export function sum(
  kernel: Kernel,
  points: readonly PointRecord[],
  form: Form,
): Bytes | null | InvalidPoint {
  // Each part leaves one record for the sum of those before it.
  const partSize = BATCH_CAPACITY - 1
  let total: Bytes | null = null
  for (let start = 0; start < points.length; start += partSize) {
    const part = points.slice(start, start + partSize)
    if (total) part.push({ tag: FORM_UNCOMPRESSED, bytes: total, prefixed: true })
    const isLast = start + partSize >= points.length
    const next = sumPart(kernel, part, isLast ? form : FORM_UNCOMPRESSED)
    total?.fill(0)
    if (next && 'status' in next) return next
    total = next
  }
  return total
}

/** point + tweak·G for each tweak, or the status of the point. */
export function addTweaks(
  kernel: Kernel,
  point: PointRecord | null,
  tweaks: readonly Uint8Array[],
  form: Form,
): Outcome<Outcome<Bytes>[]> {
  const { exports } = kernel
  const base = exports.base_address()
  const inputs = point ? [pointInput(point, base, kernel.fieldBytes)] : []
  return multiplyScalars(kernel, tweaks, form, inputs, (count) => {
    if (point) kernel.heap[base] = point.tag
    return exports.add_tweaks(count, Number(point !== null), form)
  })
}

export type ScalarOperation = (typeof scalarOperations)[number]

/** `b` is for the operations that take two scalars. */
export function operate(
  kernel: Kernel,
  operation: ScalarOperation,
  a: Uint8Array,
  b = a,
): Outcome<Bytes> {
  const { heap, secretAddress, recordsAddress, fieldBytes } = kernel
  const inputs: Input[] = [
    [a, secretAddress, fieldBytes],
    [b, recordsAddress + 1, fieldBytes],
  ]
  return guardedCall(
    kernel,
    inputs,
    () =>
      kernel.exports.scalar(scalarOperations.indexOf(operation)) ||
      heap.slice(secretAddress, secretAddress + fieldBytes),
  )
}
