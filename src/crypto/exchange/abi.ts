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
  FORM_X,
  type Form,
  failures,
  recordBytes,
  seedBytes,
  TAG_ODD,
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
  multiply_whole_batch?(count: number, form: Form): number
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

/** `unwrap` for the result of each of many secret keys. */
export const unwrapEach = (curve: string, outcomes: Outcome<Outcome<Bytes>[]>): Bytes[] =>
  unwrap(curve, outcomes).map((outcome, index) => {
    if (typeof outcome !== 'number') return outcome
    const error = failureOf(failures, outcome, curve)
    error.message += ` It is the one at index ${index}.`
    throw error
  })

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

/** One result of a batch, or the status in its tag. */
export function readResult(
  memory: Bytes,
  address: number,
  fieldBytes: number,
  form: Form,
): Outcome<Bytes> {
  const tag = memory[address] as number
  const status = tag & ~TAG_ODD
  if (status !== STATUS_OK) return status
  const point = readRecord(memory, address, fieldBytes, form)
  if (form !== FORM_X) point[0] = form | (tag / TAG_ODD)
  return point
}

/** Cuts a batch into equal parts, since a short last one would share its inversions among too few. */
export const partSize = (count: number, capacity = BATCH_CAPACITY): number =>
  count && Math.ceil(count / Math.ceil(count / capacity))

export const secretInput = (kernel: Kernel, secretKey: Uint8Array): Input => [
  secretKey,
  kernel.secretAddress,
  kernel.fieldBytes,
]

export const firstRecord = ({ heap, recordsAddress, fieldBytes }: Kernel, form: Form): Bytes =>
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
