/** What TypeScript and the points modules must agree on, besides the exchange's records. */
import { type Failures, statusIn } from '../../runtime/status.js'
import { failures as curveFailures } from '../common/layout.js'

export const scalarOperations = ['add', 'multiply', 'negate', 'invert'] as const

/** The messages take the argument at fault, such as 'The P-256 point at index 2'. */
export const failures: Failures<string> = {
  ...curveFailures,
  'out-of-range': (what) => `${what} has a coordinate out of range for the field.`,
  'not-on-curve': (what) =>
    `${what} is not on the curve: it is damaged, or belongs to another curve.`,
  'invalid-scalar': (what) => `${what} is out of range: it must be below the group order.`,
  'zero-scalar': (what) => `${what} is zero, which has no inverse.`,
  // Never thrown: callers get null.
  identity: () => 'The result is the identity.',
}

export const STATUS_INVALID_SCALAR = statusIn(failures, 'invalid-scalar')
export const STATUS_IDENTITY = statusIn(failures, 'identity')
