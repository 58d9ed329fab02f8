/** What a driver's scenarios are made of: calls, and the secrets to try them with. */
import { createHash } from 'node:crypto'
import { bitLength, toHex } from '../../src/study/lab/fields/numbers.js'
import { fromDigits } from '../wasm/integer.js'
import type { WasmModule } from '../wasm/module.js'
import type { Exports } from './check.js'

/** One call, with all that is public fixed. */
export interface Scenario {
  readonly name: string
  readonly secrets: readonly Uint8Array[]
  /** How many bytes one run passes to DECLASSIFY, which must be exactly so. Default: none. */
  readonly declassifies?: number
  /** Writes the inputs, makes the call and returns its status and output. It does not wipe. */
  run(secret: Uint8Array): string
}

/** The same bytes on every run. */
export const noise = (label: string, length: number): Buffer =>
  createHash('shake256', { outputLength: length }).update(label).digest()

export const bigEndian = (value: bigint, length: number) => Buffer.from(toHex(value, length), 'hex')
export const integerOf = (bytes: Buffer) => BigInt(`0x${bytes.toString('hex')}`)
export const range = (count: number) => Array.from({ length: count }, (_, i) => i)

/**
 * Secrets below n. `few` has a random one, the ends and middle of the range, sparse and dense ones,
 * and three that are out of range. `many` adds more random ones and all that lie within two
 * windows of either end, where the last addition meets equal or opposite points.
 */
export function secretsBelow(n: bigint, length: number): { few: Buffer[]; many: Buffer[] } {
  const random = (i: number) => (integerOf(noise(`secret ${i}`, length + 8)) % (n - 1n)) + 1n
  const top = 1n << BigInt(bitLength(n) - 2)
  const full = (1n << BigInt(8 * length)) - 1n
  const few = [random(0), 1n, 2n, n - 1n, n - 2n, n / 2n, top, top - 1n, top / 3n, 0n, n, full]
  const many = [
    ...few,
    ...range(64).flatMap((i) => [BigInt(i + 3), n - BigInt(i + 3), random(i + 1)]),
  ]
  const encode = (values: bigint[]) => values.map((value) => bigEndian(value & full, length))
  return { few: encode(few), many: encode(many) }
}

/** The n of a module that has scalars. */
export const orderOf = ({ constants }: WasmModule): bigint =>
  fromDigits(constants.ORDER_DIGITS as bigint[])

export const outcome = (wasm: Exports, status: number, address: number, length: number) =>
  `${status} ${Buffer.from(wasm.memory.subarray(address, address + length)).toString('hex')}`
