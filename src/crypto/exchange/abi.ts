/**
 * Moves bytes in and out of an exchange module. wasm/entry/exchange.h is the other side. Types and
 * framing are the caller's to check; nothing secret outlives a call.
 */
import type { Backend } from '../../runtime/backend.js'
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type Input, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { failureOf, type Outcome, STATUS_OK } from '../../runtime/status.js'
import {
  BATCH_CAPACITY,
  FORM_COMPRESSED,
  FORM_UNCOMPRESSED,
  type Form,
  failures,
  recordBytes,
  seedBytes,
} from './layout.js'

/** A point of the right length for its tag: x, then y if the tag is FORM_UNCOMPRESSED. */
export interface PointRecord {
  readonly tag: number
  readonly bytes: Uint8Array
  /** Whether `bytes` begins with the tag, as SEC 1 encodings do. */
  readonly prefixed: boolean
}

interface Exports extends WipeExport {
  secret_address(): number
  records_address(): number
  check_secret(): number
  secret_from_seed(): void
  public_key(form: Form): number
  multiply(form: Form, cofactor: number): number
  multiply_batch(count: number, cofactor: number): number
  convert(form: Form): number
  /** In relaxed builds: whether this engine computes relaxed operations as they assume. */
  relaxed_is_sound?(): number
}

/** One running module. */
export interface Kernel extends Instance<Exports> {
  readonly backend: Backend
  readonly fieldBytes: number
  readonly secretAddress: number
  readonly recordsAddress: number
}

export function startKernel(source: WasmSource, fieldBytes: number, backend: Backend): Kernel {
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

/** The result of a kernel, or else the error that its status stands for. */
export function unwrap<Result extends object>(curve: string, outcome: Outcome<Result>): Result {
  if (typeof outcome === 'number') throw failureOf(failures, outcome, curve)
  return outcome
}

/**
 * Where a point's bytes go in the record at `address`. Write the tag after them: another thread may
 * have changed the prefix since it was checked.
 */
export function pointInput(
  { tag, bytes, prefixed }: PointRecord,
  address: number,
  fieldBytes: number,
): Input {
  const length = (tag === FORM_UNCOMPRESSED ? 2 : 1) * fieldBytes
  return prefixed ? [bytes, address, 1 + length] : [bytes, address + 1, length]
}

/** A copy of the point in the record at `address`, with its prefix if the form has one. */
export function readRecord(memory: Bytes, address: number, fieldBytes: number, form: Form): Bytes {
  const end = address + 1 + (form === FORM_UNCOMPRESSED ? 2 : 1) * fieldBytes
  return memory.slice(form >= FORM_COMPRESSED ? address : address + 1, end)
}

const secretInput = (kernel: Kernel, secretKey: Uint8Array): Input => [
  secretKey,
  kernel.secretAddress,
  kernel.fieldBytes,
]

const firstRecord = ({ heap, recordsAddress, fieldBytes }: Kernel, form: Form): Bytes =>
  readRecord(heap, recordsAddress, fieldBytes, form)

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

export function multiply(
  kernel: Kernel,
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

/** The point may be a shared secret, so it is wiped like one. */
export function convert(kernel: Kernel, point: PointRecord, form: Form): Outcome<Bytes> {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  return guardedCall(kernel, [pointInput(point, recordsAddress, fieldBytes)], () => {
    heap[recordsAddress] = point.tag
    return exports.convert(form) || firstRecord(kernel, form)
  })
}

/**
 * Replaces each of the packed `records` by the x of its product, with the status of its point for a
 * tag. Gives them back, or the status of a bad secret key.
 */
export function multiplyRecords(
  kernel: Kernel,
  secretKey: Uint8Array,
  records: Bytes,
  cofactor: boolean,
): Outcome<Bytes> {
  const { exports, heap, recordsAddress, fieldBytes } = kernel
  const secret = secretInput(kernel, secretKey)
  const stride = recordBytes(fieldBytes)
  const count = records.length / stride
  // Equal parts, since a short last one would share its inversions among too few.
  const partBytes = stride * Math.ceil(count / Math.ceil(count / BATCH_CAPACITY))
  const status = guardedCall(kernel, [secret], exports.check_secret)
  if (status !== STATUS_OK) return status
  for (let start = 0; start < records.length; start += partBytes) {
    const part = records.subarray(start, start + partBytes)
    const partStatus = guardedCall(kernel, [secret, [part, recordsAddress, part.length]], () => {
      const result = exports.multiply_batch(part.length / stride, Number(cofactor))
      part.set(heap.subarray(recordsAddress, recordsAddress + part.length))
      return result
    })
    if (partStatus !== STATUS_OK) return partStatus
  }
  return records
}
