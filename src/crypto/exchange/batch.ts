import type { Bytes } from '../../runtime/bytes.js'
import type { Kernel, PointRecord } from './abi.js'
import { unwrap } from './outcome.js'
import type { DeriveOptions } from './types.js'

/** The work of a `deriveSecrets` call: a record for each key, or null for a misshapen one. */
export interface BatchPlan {
  readonly records: readonly (PointRecord | null)[]
  readonly cofactor: boolean
}

/** Checks the arguments of `deriveSecrets`, as far as that needs no kernel. */
export type BatchPlanner = (
  secretKey: Uint8Array,
  publicKeys: readonly Uint8Array[],
  options?: DeriveOptions,
) => BatchPlan

export const presentRecords = ({ records }: BatchPlan): PointRecord[] =>
  records.filter((record) => record !== null)

/** Puts the products of the present records into their slots, with null in the others. */
export function fillSlots({ records }: BatchPlan, products: (Bytes | null)[]): (Bytes | null)[] {
  let next = 0
  return records.map((record) => (record && products[next++]) ?? null)
}

/** `deriveSecrets` on the calling thread. */
export function batchDeriver(curve: string, kernel: () => Kernel, planBatch: BatchPlanner) {
  return (...call: Parameters<BatchPlanner>): (Bytes | null)[] => {
    const plan = planBatch(...call)
    const products = kernel().multiplyBatch(call[0], presentRecords(plan), plan.cofactor)
    return fillSlots(plan, unwrap(curve, products))
  }
}
