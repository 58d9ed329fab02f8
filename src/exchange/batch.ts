import type { Bytes } from '../runtime/bytes.js'
import type { Kernel, PointRecord } from '../runtime/kernel.js'

/** Multiplies the records that are there, and leaves null in the slots of the others. */
export function multiplyPresent(
  kernel: Kernel,
  secretKey: Uint8Array,
  records: readonly (PointRecord | null)[],
  cofactor: boolean,
): (Bytes | null)[] | number {
  const present = records.filter((record) => record !== null)
  const products = kernel.multiplyBatch(secretKey, present, cofactor)
  if (typeof products === 'number') return products
  let next = 0
  return records.map((record) => (record && products[next++]) ?? null)
}
