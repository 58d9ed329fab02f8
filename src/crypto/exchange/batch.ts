/** `deriveSecrets`: many keys packed into one run of records, and their products taken out again. */
import type { Bytes } from '../../runtime/bytes.js'
import { copyInput } from '../../runtime/guard.js'
import { FORM_X, type Form, recordBytes } from '../common/layout.js'
import { type PointRecord, pointInput, readResult } from '../common/records.js'
import type { PublicKey } from '../common/types.js'
import { type Kernel, multiplyRecords, unwrap } from './abi.js'
import type { DeriveOptions } from './types.js'

/** The work of a `deriveSecrets` call. It shares no memory with the caller's public keys. */
export interface BatchPlan {
  readonly fieldBytes: number
  /** For each key, whether it is framed well enough to have a record. */
  readonly present: readonly boolean[]
  /** The records of those keys, as a module takes them. Their products replace them. */
  readonly records: Bytes
  readonly cofactor: boolean
  readonly output: Form
}

/** Checks the arguments of `deriveSecrets`, as far as that needs no kernel. */
export type BatchPlanner = (
  secretKey: Uint8Array,
  publicKeys: readonly PublicKey[],
  options?: DeriveOptions,
) => BatchPlan

/** `points` has null for each misshapen key. */
export function packBatch(
  fieldBytes: number,
  points: readonly (PointRecord | null)[],
  cofactor: boolean,
  output: Form = FORM_X,
): BatchPlan {
  const stride = recordBytes(fieldBytes)
  const framed = points.filter((point) => point !== null)
  const records = new Uint8Array(framed.length * stride)
  for (const [index, point] of framed.entries()) {
    copyInput(records, pointInput(point, index * stride, fieldBytes))
    records[index * stride] = point.tag
  }
  return { fieldBytes, present: points.map(Boolean), records, cofactor, output }
}

/** Once the records hold products: the secret of each key, or null for an invalid one. */
export function unpackSecrets(plan: BatchPlan): (Bytes | null)[] {
  const { fieldBytes, present, records, output } = plan
  let next = 0
  return present.map((isPresent) => {
    if (!isPresent) return null
    const result = readResult(records, recordBytes(fieldBytes) * next++, fieldBytes, output)
    return typeof result === 'number' ? null : result
  })
}

/** `deriveSecrets` on the calling thread. */
export function batchDeriver(curve: string, kernel: () => Kernel, planBatch: BatchPlanner) {
  return (...call: Parameters<BatchPlanner>): (Bytes | null)[] => {
    const plan = planBatch(...call)
    try {
      unwrap(curve, multiplyRecords(kernel(), call[0], plan.records, plan.cofactor, plan.output))
      return unpackSecrets(plan)
    } finally {
      plan.records.fill(0)
    }
  }
}
