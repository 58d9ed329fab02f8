/** Runs single point operations in an SIDH module. wasm/entry/sidh_operations.h is the other side. */
import type { SidhOperationKind } from '../../catalog/sidh.js'
import type { Bytes } from '../../runtime/bytes.js'
import { guardedCall, type WipeExport } from '../../runtime/guard.js'
import type { Instance } from '../../runtime/instantiate.js'

export interface OperationExports extends WipeExport {
  coordinates_address(): number
  prepare(): number
  repeat_affine(add: number, fermat: number, times: number): void
  repeat_projective(add: number, times: number): void
  repeat_tripling(times: number): void
  write_result(): void
}

/** Makes `point`, x and then y, the operand. Tells whether it can be one. */
export function prepareOperand(instance: Instance<OperationExports>, point: Uint8Array): boolean {
  const { coordinates_address, prepare } = instance.exports
  return guardedCall(instance, [[point, coordinates_address(), point.length]], prepare) !== 0
}

export function repeatOperation(
  instance: Instance<OperationExports>,
  { coordinates, operation, inversion }: SidhOperationKind,
  times: number,
): void {
  const { repeat_affine, repeat_projective, repeat_tripling } = instance.exports
  const add = Number(operation === 'add')
  guardedCall(instance, [], () => {
    if (coordinates === 'affine') repeat_affine(add, Number(inversion === 'fermat'), times)
    else if (operation === 'triple') repeat_tripling(times)
    else repeat_projective(add, times)
  })
}

/** The first `length` bytes of the last result: its x, and then its y if it has one. */
export function operationResult(instance: Instance<OperationExports>, length: number): Bytes {
  const { exports, heap } = instance
  const address = exports.coordinates_address()
  return guardedCall(instance, [], () => {
    exports.write_result()
    return heap.slice(address, address + length)
  })
}
