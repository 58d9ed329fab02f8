/**
 * An error of this package. `code` is stable across releases; the message names the cause and,
 * where there is one, the remedy. Neither ever holds secret bytes.
 */
export type CodedError<Code extends string = string> = Error & { readonly code: Code }

/** Narrows what `catch` gives, so that TypeScript lets its `code` be read. */
export const isCodedError = (error: unknown): error is CodedError =>
  typeof (error as Partial<CodedError> | null | undefined)?.code === 'string'

/** Makes a {@link CodedError}. `kind` keeps the distinction between TypeError and RangeError. */
export function codedError<Code extends string>(
  code: Code,
  message: string,
  kind: ErrorConstructor = Error,
  options?: ErrorOptions,
): CodedError<Code> {
  return Object.assign(new kind(message, options), { code })
}
