import { CommanderError } from 'commander'
import { codedError, isCodedError } from '../errors.js'

const statusByCode: Readonly<Record<string, number>> = {
  'wrong-call': 2,
  'invalid-option': 2,
  'unknown-workload': 2,
}

/** An error in the arguments, which exits with status 2. */
export function wrongCall(message: string): Error {
  return codedError('wrong-call', message)
}

export function codeOf(error: unknown): string | undefined {
  return isCodedError(error) ? error.code : undefined
}

export function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
  return statusByCode[codeOf(error) ?? ''] ?? 1
}

/** An error with a code explains itself. Any other is a fault of ours, so its stack is wanted. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  return codeOf(error) ? error.message : (error.stack ?? error.message)
}
