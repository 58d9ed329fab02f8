import { codedError } from '../../errors.js'

/** By status, from 1 on, as wasm/entry/exchange.h numbers them. */
const FAILURES = [
  [
    'invalid-secret-key',
    'secret key is out of range: it must be above 0 and below the group order',
  ],
  ['out-of-range', 'public key has a coordinate out of range for the field'],
  ['not-on-curve', 'public key is not on the curve: it is damaged, or belongs to another curve'],
  ['x-zero', 'public key has x = 0, the point of order 2'],
  ['wrong-subgroup', 'public key is outside the prime-order subgroup'],
  ['low-order', 'public key is a point of low order, which gives an all-zero secret'],
] as const

/** The result of a kernel, or else the error that its status stands for. */
export function unwrap<Result extends object>(curve: string, outcome: Result | number): Result {
  if (typeof outcome !== 'number') return outcome
  const [code, cause] = FAILURES[outcome - 1] ?? ['internal', `kernel gave status ${outcome}`]
  throw codedError(code, `The ${curve} ${cause}.`, RangeError)
}
