/** The text of a key file, as people save and paste it. */
import { skipNuls, textOf } from '../../text.js'

/** Whether text holds the mark of PEM or of a JWK. */
export const isKeyDocument = (text: string): boolean => /-----BEGIN|"(kty|crv)"\s*:/.test(text)

/** Keys are spelled in ASCII, so a byte that is no UTF-8, such as Latin-1's no-break space, is blank. */
export const keyText = (bytes: Uint8Array): string =>
  skipNuls(textOf(bytes)).replaceAll('\uFFFD', ' ')

/**
 * The text of a file, or undefined if the bytes may be binary. Every spelling of a key is PEM, JSON
 * or plain ASCII, which random bytes all but never are.
 */
export function asText(bytes: Uint8Array): string | undefined {
  const text = keyText(bytes)
  return isKeyDocument(text) || /^[\s!-~]+$/.test(skipNuls(textOf(bytes))) ? text : undefined
}

/** Drops white space, a byte-order mark, and the quotes of an environment file or a JSON string. */
export function unquote(text: string): string {
  const [, quote, inner = text] = /^(["'`])(.*)\1$/s.exec(text.trim()) ?? []
  try {
    return (quote === '"' ? JSON.parse(`"${inner}"`) : inner).trim()
  } catch {
    return inner.trim()
  }
}

/** Undoes the escapes of environment files and JSON strings, such as `\n` for a line break. */
export function unescapeBreaks(text: string): string {
  return text.replace(/\\{1,4}[nrt]/g, '\n').replaceAll('\\/', '/')
}
