/** Runs single point operations in an SIDH module. wasm/entry/sidh_operations.c is the other side. */
import type { SidhOperationKind } from '../../catalog/sidh.js'
import type { Bytes } from '../../runtime/bytes.js'
import type { Instance } from '../../runtime/instantiate.js'

export interface OperationExports {
  coordinates_address(): number
  prepare(): number
  repeat_affine(add: number, fermat: number, times: number): void
  repeat_projective(add: number, times: number): void
  write_result(): void
}

/** Makes `point`, x and then y, the operand. Tells whether it can be one. */
export function prepareOperand(
  { exports, heap }: Instance<OperationExports>,
  point: Uint8Array,
): boolean {
  heap.set(point, exports.coordinates_address())
  return exports.prepare() !== 0
}

export function repeatOperation(
  { exports }: Instance<OperationExports>,
  { coordinates, operation, inversion }: SidhOperationKind,
  times: number,
): void {
  const add = Number(operation === 'add')
  if (coordinates === 'affine') exports.repeat_affine(add, Number(inversion === 'fermat'), times)
  else exports.repeat_projective(add, times)
}

/** The first `length` bytes of the last result: its x, and then its y if it has one. */
export function operationResult(
  { exports, heap }: Instance<OperationExports>,
  length: number,
): Bytes {
  exports.write_result()
  const address = exports.coordinates_address()
  return heap.slice(address, address + length)
}
