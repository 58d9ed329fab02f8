/** Moves images and numbers in and out of a lab module. wasm/entry/lab.c is the other side. */
import { type Algorithm, methods } from '../../../catalog/algorithms.js'
import { guardedCall, type Input, type WipeExport } from '../../../runtime/guard.js'
import type { Instance } from '../../../runtime/instantiate.js'
import type { Point } from '../curves/types.js'
import type { Image } from './image.js'
import {
  listeningLevels,
  type NoteKind,
  noteKinds,
  type Repeatable,
  repeatables,
  room,
  scalarBytes,
} from './layout.js'

export interface LabExports extends WipeExport {
  mailbox_address(): number
  image_address(): number
  journal_address(): number
  values_address(): number
  field_address(): number
  set_register(index: number): void
  prepare(inversion: number): number
  listen(how: number): void
  multiply(method: number, width: number): number
  store(): number
  begin(): void
  repeat(which: number, times: number): number
  tally_inversion(inversion: number): number
}

/** All that a module must hold before it can work. */
export interface Setting {
  /** The field, for a module that serves many. */
  readonly record: Uint8Array | undefined
  readonly image: Image
  /** By its place in the catalog. */
  readonly inversion: number
  readonly point: Point
}

export interface Note {
  readonly kind: NoteKind
  readonly first: number
  readonly second: number
  readonly flag: boolean
}

/** Big-endian. The value must fit. */
function toBytes(value: bigint, length: number): Uint8Array {
  const bytes = new Uint8Array(length)
  for (let i = length - 1, rest = value; rest > 0n; i--, rest >>= 8n) bytes[i] = Number(rest & 255n)
  return bytes
}

const fromBytes = (bytes: Uint8Array): bigint =>
  bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n)

/** One running module. Ranges are the caller's to check. */
export class Machine {
  private readonly instance: Instance<LabExports>
  private readonly size: number
  private readonly mailbox: number
  private image: Image | undefined
  private setting: Setting | undefined

  constructor(instance: Instance<LabExports>, fieldBytes: number) {
    this.instance = instance
    this.size = fieldBytes
    this.mailbox = this.instance.exports.mailbox_address()
  }

  /** Whether this very setting is the one in force, so that a timed loop need not prepare again. */
  holds(setting: Setting): boolean {
    return this.setting === setting
  }

  /** Puts a setting in force, unless its point is off the curve or its system cannot hold it. */
  prepare(setting: Setting): boolean {
    const { instance, size, mailbox } = this
    const { x, y } = setting.point
    this.setting = undefined
    if (this.image !== setting.image) this.load(setting)
    const inputs: Input[] = [
      [toBytes(x, size), mailbox, size],
      [toBytes(y, size), mailbox + size, size],
    ]
    if (!guardedCall(instance, inputs, () => instance.exports.prepare(setting.inversion)))
      return false
    this.setting = setting
    return true
  }

  /** A scalar as `multiply` takes it. */
  scalar(k: bigint): Uint8Array {
    return toBytes(k, scalarBytes(this.size))
  }

  /** Tells whether the formulas gave the result. */
  multiply(scalar: Uint8Array, { method, width }: Algorithm): boolean {
    const { instance, size, mailbox } = this
    const input: Input = [scalar, mailbox + 2 * size, scalarBytes(size)]
    const work = () => instance.exports.multiply(methods.indexOf(method), width)
    return guardedCall(instance, [input], work) !== 0
  }

  /** Sets up the operands of `repeat`. */
  begin(): void {
    this.keepingSetting(this.instance.exports.begin)
  }

  /** Tells whether the formulas have given every result since `begin`. */
  repeat(which: Repeatable, times: number): boolean {
    const { exports } = this.instance
    return this.keepingSetting(() => exports.repeat(repeatables.indexOf(which), times)) !== 0
  }

  /** The last result, or null for the identity. */
  result(): Point | null {
    const { instance, size, mailbox } = this
    return guardedCall(instance, [], () =>
      instance.exports.store() ? { x: this.read(mailbox), y: this.read(mailbox + size) } : null,
    )
  }

  /** The journal of `work`, which calls `multiply` or `repeat`. */
  listen(work: () => unknown, withValues = false): Note[] {
    const { exports, heap } = this.instance
    const level = listeningLevels.indexOf(withValues ? 'with-values' : 'without-values')
    // If this is cut short, the setting lapses, and the next `prepare` ends the listening.
    const { setting } = this
    this.setting = undefined
    exports.listen(level)
    work()
    const view = new DataView(heap.buffer, exports.journal_address())
    const notes = Array.from({ length: view.getUint32(4, true) }, (_, index) => {
      const half = (which: number) => view.getUint16(12 + 8 * index + 2 * which, true)
      const kind = noteKinds[half(0)] as NoteKind
      return { kind, first: half(1), second: half(2), flag: half(3) !== 0 }
    })
    exports.listen(listeningLevels.indexOf('not'))
    this.setting = setting
    return notes
  }

  /** A variable of a result in the last journal that had values. */
  variable(result: number, index: number): bigint {
    const values = this.instance.exports.values_address()
    return this.read(values + this.size * (room.MOST_VARIABLES * result + index))
  }

  /** The products and squares inside one inversion in the field that is loaded. */
  tallyInversion(inversion: number): { mul: number; sqr: number } {
    const { instance } = this
    const address = guardedCall(instance, [], () => instance.exports.tally_inversion(inversion))
    const view = new DataView(instance.heap.buffer, address)
    return { mul: view.getUint32(0, true), sqr: view.getUint32(4, true) }
  }

  private read(address: number): bigint {
    return fromBytes(this.instance.heap.subarray(address, address + this.size))
  }

  private load({ record, image }: Setting): void {
    const { instance, size, mailbox } = this
    const { exports } = instance
    this.image = undefined
    const inputs: Input[] = [[image.bytes, exports.image_address(), image.bytes.length]]
    if (record) inputs.push([record, exports.field_address(), record.length])
    guardedCall(instance, inputs, () => {
      for (const [value, register] of image.constants) {
        instance.heap.set(toBytes(value, size), mailbox)
        exports.set_register(register)
      }
    })
    this.image = image
  }

  /** A call that is cut short leaves its operands half written, so the setting then lapses. */
  private keepingSetting<Result>(work: () => Result): Result {
    const { setting } = this
    this.setting = undefined
    const result = guardedCall(this.instance, [], work)
    this.setting = setting
    return result
  }
}
