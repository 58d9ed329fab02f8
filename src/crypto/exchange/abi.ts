/** Moves bytes in and out of an exchange module. wasm/entry/exchange.h is the other side. */
import { codedError } from '../../errors.js'
import type { Backend } from '../../runtime/backend.js'
import { type Bytes, fillRandom } from '../../runtime/bytes.js'
import { instantiate, type WasmSource } from '../../runtime/instantiate.js'

export const FORM_X = 0
export const FORM_COLLAPSED = 1
export const FORM_COMPRESSED = 2
export const FORM_UNCOMPRESSED = 4
export type Form = 0 | 1 | 2 | 4

export const STATUS_OK = 0

/** A point of the right length for its tag: x, then y if the tag is FORM_UNCOMPRESSED. */
export interface PointRecord {
  readonly tag: number
  readonly bytes: Uint8Array
  /** Whether `bytes` begins with the tag, as SEC 1 encodings do. */
  readonly prefixed: boolean
}

interface Exports {
  secret_address(): number
  records_address(): number
  batch_capacity(): number
  check_secret(): number
  secret_from_seed(): void
  public_key(form: Form): number
  multiply(form: Form, cofactor: number): number
  multiply_batch(count: number, cofactor: number): number
  convert(form: Form): number
  wipe(): void
  /** In relaxed builds: whether this engine computes relaxed operations as they assume. */
  relaxed_is_sound?(): number
}

/** A result, or the status that says why there is none. */
export type Outcome = Bytes | number

/** One running module. Lengths are the caller's to check; nothing secret outlives a call. */
export class Kernel {
  readonly backend: Backend
  private readonly exports: Exports
  private readonly heap: Bytes
  private readonly size: number
  private readonly secret: number
  private readonly records: number

  constructor(source: WasmSource, fieldBytes: number, backend: Backend) {
    const { exports, heap } = instantiate<Exports>(source)
    this.backend = backend
    this.exports = exports
    this.heap = heap
    this.size = fieldBytes
    this.secret = exports.secret_address()
    this.records = exports.records_address()
  }

  isSound(): boolean {
    return this.exports.relaxed_is_sound?.() !== 0
  }

  checkSecret(secretKey: Uint8Array): number {
    return this.withSecret(secretKey, () => this.exports.check_secret())
  }

  secretFromSeed(seed: Uint8Array): Bytes {
    return this.withSecret(seed, () => {
      this.exports.secret_from_seed()
      return this.heap.slice(this.secret, this.secret + this.size)
    })
  }

  /** A uniform secret, by rejection (FIPS 186-5, A.2.2). Rejected draws tell nothing about it. */
  randomSecret(orderBits: number): Bytes {
    const secret = this.heap.subarray(this.secret, this.secret + this.size)
    const firstByteMask = 0xff >> (8 * this.size - orderBits)
    try {
      // Each draw passes at least half of the time.
      for (let draw = 0; draw < 128; draw++) {
        fillRandom(secret)
        secret[0] = (secret[0] ?? 0) & firstByteMask
        if (this.exports.check_secret() === STATUS_OK) return secret.slice()
      }
      throw codedError('no-randomness', 'crypto.getRandomValues does not give random bytes.')
    } finally {
      this.exports.wipe()
    }
  }

  publicKey(secretKey: Uint8Array, form: Form): Outcome {
    return this.withSecret(secretKey, () => this.exports.public_key(form) || this.read(0, form))
  }

  multiply(secretKey: Uint8Array, point: PointRecord, form: Form, cofactor = false): Outcome {
    return this.withSecret(secretKey, () => {
      this.write(0, point)
      return this.exports.multiply(form, Number(cofactor)) || this.read(0, form)
    })
  }

  /** The x of each product, or null for a point that is invalid; or the status of a bad secret. */
  multiplyBatch(
    secretKey: Uint8Array,
    points: readonly PointRecord[],
    cofactor: boolean,
  ): (Bytes | null)[] | number {
    return this.withSecret(secretKey, () => {
      const status = this.exports.check_secret()
      if (status !== STATUS_OK) return status
      // Equal parts, since a short last one would share its inversions among too few.
      const parts = Math.ceil(points.length / this.exports.batch_capacity())
      const partLength = Math.ceil(points.length / parts)
      const results: (Bytes | null)[] = []
      while (results.length < points.length) {
        const part = points.slice(results.length, results.length + partLength)
        for (const [index, point] of part.entries()) this.write(index, point)
        this.exports.multiply_batch(part.length, Number(cofactor))
        for (const index of part.keys()) {
          const valid = this.heap[this.address(index)] === STATUS_OK
          results.push(valid ? this.read(index, FORM_X) : null)
        }
      }
      return results
    })
  }

  /** The point may be a shared secret, so this wipes like the rest. */
  convert(point: PointRecord, form: Form): Outcome {
    try {
      this.write(0, point)
      return this.exports.convert(form) || this.read(0, form)
    } finally {
      this.exports.wipe()
    }
  }

  private withSecret<Result>(secret: Uint8Array, work: () => Result): Result {
    try {
      this.heap.set(secret, this.secret)
      return work()
    } finally {
      this.exports.wipe()
    }
  }

  private address(index: number): number {
    return this.records + index * (1 + 2 * this.size)
  }

  private write(index: number, { tag, bytes, prefixed }: PointRecord): void {
    const address = this.address(index)
    this.heap.set(bytes, prefixed ? address : address + 1)
    this.heap[address] = tag // after the bytes, which another thread may have changed since the check
  }

  private read(index: number, form: Form): Bytes {
    const x = this.address(index) + 1
    const end = x + (form === FORM_UNCOMPRESSED ? 2 : 1) * this.size
    return this.heap.slice(form >= FORM_COMPRESSED ? x - 1 : x, end)
  }
}
