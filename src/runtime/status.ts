/** The numbers that modules return. */
import { codedError } from '../errors.js'

export const STATUS_OK = 0

/** A result, or the status that says why there is none. */
export type Outcome<Result> = Result | number

/**
 * The ways in which a kind of module can fail: error codes, each with its message. Their statuses
 * count from 1 in this order, and the build gives C the same numbers as `STATUS_THE_CODE`.
 */
export type Failures<Context> = Readonly<Record<string, (context: Context) => string>>

export const statusIn = (failures: Failures<never>, code: string): number =>
  Object.keys(failures).indexOf(code) + 1

export function failureOf<Context>(
  failures: Failures<Context>,
  status: number,
  context: Context,
): Error {
  const failure = Object.entries(failures)[status - 1]
  if (!failure) return codedError('internal', `A kernel gave the unknown status ${status}.`)
  return codedError(failure[0], failure[1](context), RangeError)
}

/** For one kind of module: a function that gives a result, or throws the error of its status. */
export const unwrapper =
  <Context>(failures: Failures<Context>) =>
  <Result extends object>(context: Context, outcome: Outcome<Result>): Result => {
    if (typeof outcome === 'number') throw failureOf(failures, outcome, context)
    return outcome
  }
