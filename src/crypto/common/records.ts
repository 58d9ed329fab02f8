/** A record is how a point lies in a module's memory: a tag, x and y. wasm/curve/record.h reads it. */
import type { Bytes } from '../../runtime/bytes.js'
import type { Input } from '../../runtime/guard.js'
import { type Outcome, STATUS_OK } from '../../runtime/status.js'
import {
  BATCH_CAPACITY,
  FORM_COMPRESSED,
  FORM_UNCOMPRESSED,
  FORM_X,
  type Form,
  TAG_ODD,
} from './layout.js'

/** A point of the right length for its tag: x, then y if the tag is FORM_UNCOMPRESSED. */
export interface PointRecord {
  readonly tag: number
  readonly bytes: Uint8Array
  /** Whether `bytes` begins with the tag, as SEC 1 encodings do. */
  readonly prefixed: boolean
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
