/** Operation counts and single point operations over SIDH's fields. */
import {
  type SidhName,
  type SidhOperationId,
  type SidhOperationKind,
  type SidhParameters,
  type SidhRole,
  type SidhStep,
  sidhFieldBytes,
  sidhOperationIds,
  sidhOperationKinds,
  sidhRoles,
  sidhSteps,
} from '../../catalog/sidh.js'
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import { type Instance, instantiate, type WasmSource } from '../../runtime/instantiate.js'
import { type FieldCounts, record, type TraceExports } from '../recording.js'
import type { SidhExports } from './abi.js'
import { sidhParty } from './exchange.js'
import {
  type OperationExports,
  operationResult,
  prepareOperand,
  repeatOperation,
} from './operations-abi.js'

/** One operation, bound to a point P. A doubling gives [2]P, a tripling [3]P and an addition [2]P + P. */
export interface SidhOperation extends SidhOperationKind {
  readonly id: SidhOperationId
  /** Performs it `times` times inside WebAssembly, for timing. */
  repeat(times: number): void
  /** The x of the result, and then its y if the operation is affine. */
  result(): Bytes
  /** Operations in Fp2. The inner work of an inversion is in Fp. */
  count(): FieldCounts
}

/** SIDH's arithmetic over one prime, for study. SIDH was broken in 2022 and protects nothing. */
export interface SidhLab {
  readonly name: SidhName
  readonly operationIds: readonly SidhOperationId[]
  /**
   * `point` is x and then y, encoded as in a public key, and chooses the curve: the one
   * y² = x³ + Ax² + x that it lies on. By default it is a fixed point of full size.
   */
  operation(id: SidhOperationId, point?: Uint8Array): SidhOperation
  /** The operations in Fp2 of one step of the protocol, which are the same for every key. */
  countStep(role: SidhRole, step: SidhStep): FieldCounts
}

function assertOneOf(value: string, allowed: readonly string[], what: string): void {
  if (allowed.includes(value)) return
  throw codedError('invalid-option', `${what} must be one of ${allowed.join(', ')}.`, RangeError)
}

function assertRepetitions(times: number): void {
  if (Number.isInteger(times) && times >= 0 && times < 2 ** 32) return
  const message = 'The number of repetitions must be a whole number from 0 to 2^32 - 1.'
  throw codedError('invalid-option', message, RangeError)
}

export function sidhLab(
  parameters: SidhParameters,
  timedSource: WasmSource,
  countedSource: WasmSource,
): SidhLab {
  const { name } = parameters
  const fieldBytes = sidhFieldBytes(parameters)
  const elementBytes = 2 * fieldBytes

  let counted: Instance<SidhExports & OperationExports & TraceExports> | undefined
  function countedModule() {
    counted ??= instantiate(countedSource)
    return counted
  }

  // The timed module holds one operand, and preparing it costs more than most operations do.
  let timed: Instance<OperationExports> | undefined
  let prepared: Uint8Array | undefined
  function timedModule(point: Uint8Array) {
    timed ??= instantiate(timedSource)
    if (point !== prepared) {
      prepared = undefined // in case the call is cut short
      if (prepareOperand(timed, point)) prepared = point
    }
    if (prepared) return timed
    const message = `The ${name} point needs values below p, neither x nor y zero, and an order other than 3.`
    throw codedError('invalid-point', message, RangeError)
  }

  /** Any bytes will do, as long as a zero at the top of each value keeps it below p. */
  const defaultPoint = Uint8Array.from({ length: 2 * elementBytes }, (_, i) =>
    (i + 1) % fieldBytes === 0 ? 0 : i * i + 1,
  )

  function operation(id: SidhOperationId, given: Uint8Array = defaultPoint): SidhOperation {
    assertOneOf(id, sidhOperationIds, 'The operation')
    assertBytes(given, `The ${name} point`, 2 * elementBytes)
    const point = given === defaultPoint ? given : new Uint8Array(given)
    const kind: SidhOperationKind = sidhOperationKinds[id]
    timedModule(point)
    return {
      id,
      ...kind,
      repeat(times) {
        assertRepetitions(times)
        repeatOperation(timedModule(point), kind, times)
      },
      result() {
        const module = timedModule(point)
        repeatOperation(module, kind, 1)
        return operationResult(module, (kind.coordinates === 'affine' ? 2 : 1) * elementBytes)
      },
      count() {
        const module = countedModule()
        prepareOperand(module, point)
        return record(module, () => repeatOperation(module, kind, 1))
      },
    }
  }

  function countStep(role: SidhRole, step: SidhStep): FieldCounts {
    assertOneOf(role, sidhRoles, 'The role')
    assertOneOf(step, sidhSteps, 'The step')
    const self = sidhParty(parameters, role, countedModule)
    const secretKey = new Uint8Array(self.lengths.secretKey)
    if (step === 'keygen') return record(countedModule(), () => self.getPublicKey(secretKey))
    const other = sidhParty(parameters, role === 'alice' ? 'bob' : 'alice', countedModule)
    const peerKey = other.getPublicKey(new Uint8Array(other.lengths.secretKey))
    return record(countedModule(), () => self.deriveSecret(secretKey, peerKey))
  }

  return Object.freeze({
    name,
    operationIds: Object.freeze([...sidhOperationIds]),
    operation,
    countStep,
  })
}
