/** What tiny-secp256k1 demands of its arguments, and the errors that it throws. */
import { codedError, isCodedError } from '../../../errors.js'
import { secp256k1 } from '../../../generated/points/secp256k1.js'
import { isAllZero, isBytes, lengthOf } from '../../../runtime/bytes.js'

/** Its messages, word for word, by the codes that we add. */
const MESSAGES = {
  'invalid-secret-key': 'Expected Private',
  'invalid-point': 'Expected Point',
  'invalid-tweak': 'Expected Tweak',
  'invalid-hash': 'Expected Hash',
  'invalid-signature': 'Expected Signature',
  'invalid-extra-data': 'Expected Extra Data (32 bytes)',
  'invalid-parity': 'Expected Parity (1 | 0)',
  'invalid-recovery-id': 'Bad Recovery Id',
}

type Code = keyof typeof MESSAGES

export const refusal = (code: Code, cause?: unknown): Error =>
  codedError(code, MESSAGES[code], TypeError, cause ? { cause } : undefined)

export function demand(condition: boolean, code: Code): void {
  if (!condition) throw refusal(code)
}

export const hasLength = (value: unknown, ...lengths: number[]): value is Uint8Array =>
  isBytes(value) && lengths.includes(lengthOf(value))

/** Whether `call` gets through. An error with another code, such as `no-webassembly`, stays one. */
export function passes(call: () => unknown, failureCode: string): boolean {
  try {
    call()
    return true
  } catch (error) {
    if (isCodedError(error) && error.code === failureCode) return false
    throw error
  }
}

/** Whether it is 32 bytes and below n. The kernel compares, in constant time. */
const isScalar = (value: unknown): value is Uint8Array =>
  hasLength(value, 32) && passes(() => secp256k1.scalars.negate(value).fill(0), 'invalid-scalar')

export const isPrivate = (d: Uint8Array): boolean => isScalar(d) && !isAllZero(d)

export const checkPrivate = (d: Uint8Array): void => demand(isPrivate(d), 'invalid-secret-key')

export const checkTweak = (tweak: Uint8Array): void => demand(isScalar(tweak), 'invalid-tweak')

export const checkHash = (hash: Uint8Array): void => demand(hasLength(hash, 32), 'invalid-hash')

/** An x-only key passes this, and is refused only after the other arguments have been checked. */
export const checkPointLength = (point: Uint8Array): void =>
  demand(hasLength(point, 32, 33, 65), 'invalid-point')

export const checkXOnlyLength = (point: Uint8Array): void =>
  demand(hasLength(point, 32), 'invalid-point')

/** Both halves must be below n, even the r of a Schnorr signature. */
export function checkSignature(signature: Uint8Array): void {
  demand(hasLength(signature, 64), 'invalid-signature')
  const halves = [signature.subarray(0, 32), signature.subarray(32)]
  demand(halves.every(isScalar), 'invalid-signature')
}

/** libsecp256k1 also reads X9.62's hybrid form: 06 or 07 by the parity of y, and then x and y. */
export function withoutHybridPrefix(point: Uint8Array): Uint8Array {
  const isHybrid = lengthOf(point) === 65 && point[0] === 6 + ((point[64] as number) & 1)
  return isHybrid ? new Uint8Array(point).fill(4, 0, 1) : point
}
