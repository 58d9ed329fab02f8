/** Moves numbers in and out of a lab module. wasm/entry/lab.h is the other side. */
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { type Recording, record, type TraceExports } from '../recording.js'

export const POINT_ACCEPTED = 0
export const POINT_OFF_CURVE = 1

interface Exports extends TraceExports {
  mailbox_address(): number
  prepare(coordinates: number, inversion: number): number
  multiply(method: number, width: number): void
  store(): number
  begin(): void
  repeat(operation: number, times: number): void
}

/** A coordinate system and an inversion, by their places in the catalog, and a point. */
export interface Setting {
  readonly coordinates: number
  readonly inversion: number
  readonly x: bigint
  readonly y: bigint
}

/** Big-endian. The value must fit. */
function toBytes(value: bigint, length: number): Uint8Array {
  const bytes = new Uint8Array(length)
  for (let i = length - 1, rest = value; rest > 0n; i--, rest >>= 8n) bytes[i] = Number(rest & 255n)
  return bytes
}

const fromBytes = (bytes: Uint8Array): bigint =>
  bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n)

/** One running module, timed or counted. Ranges are the caller's to check. */
export class LabKernel {
  private readonly instance: Instance<Exports>
  private readonly size: number
  private readonly mailbox: number
  private setting: Setting | undefined

  constructor(source: WasmSource, fieldBytes: number) {
    this.instance = instantiate<Exports>(source)
    this.size = fieldBytes
    this.mailbox = this.instance.exports.mailbox_address()
  }

  /** Whether this very setting is the one in force, so that a timed loop need not prepare again. */
  holds(setting: Setting): boolean {
    return this.setting === setting
  }

  /** Puts a setting in force, and gives the module's verdict on its point. */
  prepare(setting: Setting): number {
    const { heap, exports } = this.instance
    heap.set(toBytes(setting.x, this.size), this.mailbox)
    heap.set(toBytes(setting.y, this.size), this.mailbox + this.size)
    const verdict = exports.prepare(setting.coordinates, setting.inversion)
    this.setting = verdict === POINT_ACCEPTED ? setting : undefined
    return verdict
  }

  /** A scalar as `multiply` takes it. It may be one byte longer than a field element. */
  scalar(k: bigint): Uint8Array {
    return toBytes(k, this.size + 1)
  }

  multiply(scalar: Uint8Array, method: number, width: number): void {
    this.instance.heap.set(scalar, this.mailbox + 2 * this.size)
    this.instance.exports.multiply(method, width)
  }

  /** Sets up the operands of `repeat`. */
  begin(): void {
    this.instance.exports.begin()
  }

  repeat(operation: number, times: number): void {
    this.instance.exports.repeat(operation, times)
  }

  /** Takes the last result, which is null if its z is zero. */
  result(): { x: bigint; y: bigint } | null {
    if (!this.instance.exports.store()) return null
    const read = (start: number) => fromBytes(this.instance.heap.subarray(start, start + this.size))
    return { x: read(this.mailbox), y: read(this.mailbox + this.size) }
  }

  /** In a counted module: what the hooks see during `work`. */
  record(work: () => void): Recording {
    return record(this.instance, work)
  }
}
