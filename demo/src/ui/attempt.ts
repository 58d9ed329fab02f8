import { messageOf } from './format.js'

export interface Attempt<Value> {
  readonly value?: Value
  readonly problem?: string
  /** What was thrown. */
  readonly error?: unknown
}

/** The value, or the message of the error that stood in its way. */
export function attempt<Value>(compute: () => Value): Attempt<Value> {
  try {
    return { value: compute() }
  } catch (error) {
    return { problem: messageOf(error), error }
  }
}
