/** Moves numbers in and out of a lab module. wasm/entry/lab.h is the other side. */

import { guardedCall, type WipeExport } from '../../runtime/guard.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { type Recording, record, type TraceExports } from '../recording.js'
import { scalarBytes, type Verdict, verdicts } from './layout.js'

interface Exports extends TraceExports, WipeExport {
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
  prepare(setting: Setting): Verdict {
    const { instance, size, mailbox } = this
    const { x, y, coordinates, inversion } = setting
    this.setting = undefined
    const status = guardedCall(
      instance,
      [
        [toBytes(x, size), mailbox, size],
        [toBytes(y, size), mailbox + size, size],
      ],
      () => instance.exports.prepare(coordinates, inversion),
    )
    const verdict = verdicts[status] as Verdict
    if (verdict === 'accepted') this.setting = setting
    return verdict
  }

  /** A scalar as `multiply` takes it. */
  scalar(k: bigint): Uint8Array {
    return toBytes(k, scalarBytes(this.size))
  }

  multiply(scalar: Uint8Array, method: number, width: number): void {
    const { instance, size, mailbox } = this
    guardedCall(instance, [[scalar, mailbox + 2 * size, scalarBytes(size)]], () =>
      instance.exports.multiply(method, width),
    )
  }

  /** Sets up the operands of `repeat`. */
  begin(): void {
    this.keepingSetting(this.instance.exports.begin)
  }

  repeat(operation: number, times: number): void {
    this.keepingSetting(() => this.instance.exports.repeat(operation, times))
  }

  /** Takes the last result, which is null if its z is zero. */
  result(): { x: bigint; y: bigint } | null {
    const { instance, size, mailbox } = this
    const read = (start: number) => fromBytes(instance.heap.subarray(start, start + size))
    return guardedCall(instance, [], () =>
      instance.exports.store() ? { x: read(mailbox), y: read(mailbox + size) } : null,
    )
  }

  /** In a counted module: what the hooks see during `work`. */
  record(work: () => void): Recording {
    return record(this.instance, work)
  }

  /** A call that is cut short leaves its operands half written, so the setting then lapses. */
  private keepingSetting(work: () => void): void {
    const { setting } = this
    this.setting = undefined
    guardedCall(this.instance, [], work)
    this.setting = setting
  }
}
