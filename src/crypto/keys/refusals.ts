/** The errors that more than one reader raises. None quotes anything that could be secret. */
import { codedError } from '../../errors.js'

/** In bytes, or characters of text. A key with its certificates is a small part of this. */
export const MAX_INPUT_LENGTH = 64 * 1024

export function checkInputLength(length: number): void {
  if (length > MAX_INPUT_LENGTH) {
    throw codedError('key-too-large', 'The input is over 64 kB, too large for a key.', RangeError)
  }
}

export const truncated = (detail: string): Error =>
  codedError('truncated-key', `The key is truncated: ${detail}.`)

export const malformed = (detail: string): Error =>
  codedError('malformed-key', `The key is malformed: ${detail}.`)

export const encrypted = (): Error =>
  codedError(
    'encrypted-key',
    'The key is encrypted. Decrypt it first: openssl pkey -in encrypted.pem -out key.pem',
  )

export const certificate = (): Error =>
  codedError(
    'not-a-key',
    'This is a certificate, not a key. Take its key with: openssl x509 -in cert.pem -pubkey -noout',
  )

export const certificateRequest = (): Error =>
  codedError(
    'not-a-key',
    'This is a certificate request, not a key. Take its key with: openssl req -in csr.pem -pubkey -noout',
  )

export const parametersOnly = (): Error =>
  codedError('not-a-key', 'These are EC parameters, which name a curve but hold no key.')

export const sshKey = (): Error =>
  codedError(
    'unsupported-format',
    'This is an SSH key. If it is an ECDSA one, convert it with ssh-keygen -m PKCS8.',
  )

/** `kind` has its article: 'an RSA'. */
export const otherAlgorithm = (kind: string): Error =>
  codedError('unsupported-algorithm', `This is ${kind} key. Only EC and X25519 keys can be used.`)

export const unknownCurve = (name: string): Error =>
  codedError('unknown-curve', `The key is on an unknown or unsupported curve: ${name}.`)

export const explicitCurve = (): Error =>
  codedError(
    'explicit-curve',
    'The key has explicit curve parameters in place of a curve name. ' +
      'Convert it with: openssl pkey -in key.pem -ec_param_enc named_curve',
  )

/** A name from the input, if it is short and plain enough to repeat in a message. */
export function quoted(name: unknown): string {
  return typeof name === 'string' && /^[\w .#+/-]{1,24}$/.test(name) ? `"${name}"` : '"…"'
}
