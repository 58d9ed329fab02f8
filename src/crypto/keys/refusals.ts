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

/** How an input holds its DER: in a PEM block, as it is, or spelled in hex or base64. */
export type Wrapping = 'pem' | 'binary' | 'digits'

/** openssl reads PEM unless it is told otherwise, and no bare hex or base64. */
function withOpenssl(wrapping: Wrapping, aim: string, command: string): string {
  const first = wrapping === 'digits' ? 'Decode it to a binary file. ' : ''
  return `${first}${aim} with: openssl ${command}`
}

const inputFile = (wrapping: Wrapping, name: string): string =>
  wrapping === 'pem' ? `-in ${name}.pem` : `-inform DER -in ${name}.der`

export function encrypted(wrapping: Wrapping): Error {
  const command = `pkey ${inputFile(wrapping, 'encrypted')} -out key.pem`
  const remedy = withOpenssl(wrapping, 'Decrypt it', command)
  return codedError('encrypted-key', `The key is encrypted. ${remedy}`)
}

export function certificate(wrapping: Wrapping): Error {
  const command = `x509 ${inputFile(wrapping, 'cert')} -pubkey -noout`
  const remedy = withOpenssl(wrapping, 'Take its key', command)
  return codedError('not-a-key', `This is a certificate, not a key. ${remedy}`)
}

export function certificateRequest(wrapping: Wrapping): Error {
  const command = `req ${inputFile(wrapping, 'csr')} -pubkey -noout`
  const remedy = withOpenssl(wrapping, 'Take its key', command)
  return codedError('not-a-key', `This is a certificate request, not a key. ${remedy}`)
}

export function pkcs12Bundle(wrapping: Wrapping): Error {
  // A bundle in a PEM block is no input for openssl either.
  const command = 'pkcs12 -in bundle.p12 -nocerts -nodes'
  const remedy = withOpenssl(wrapping === 'binary' ? wrapping : 'digits', 'Take its key', command)
  return codedError('unsupported-format', `This is a PKCS #12 bundle. ${remedy}`)
}

/** `format` is the one that would do. */
export const onlyPublic = (format: string): Error =>
  codedError(
    'no-secret-key',
    `This format holds a secret key, and the key has no secretKey. For a public key, use '${format}'.`,
  )

export const parametersOnly = (): Error =>
  codedError('not-a-key', 'These are EC parameters, which name a curve but hold no key.')

const SSH_REMEDIES = {
  public: 'convert it with: ssh-keygen -e -m PKCS8 -f key.pub',
  secret: 'convert a copy of it, in place, with: ssh-keygen -p -m PKCS8 -f copy',
  rfc4716: "first bring it into OpenSSH's form with: ssh-keygen -i -f key.pub",
}

export const sshKey = (form: keyof typeof SSH_REMEDIES): Error =>
  codedError(
    'unsupported-format',
    `This is an SSH key. If it is an ECDSA one, ${SSH_REMEDIES[form]}`,
  )

/** `kind` has its article: 'an RSA'. */
export const otherAlgorithm = (kind: string): Error =>
  codedError(
    'unsupported-algorithm',
    `This is ${kind} key. Only keys for ECDH and ML-KEM can be used.`,
  )

export const unknownCurve = (name: string): Error =>
  codedError('unknown-curve', `The key is on an unknown or unsupported curve: ${name}.`)

/** A name from the input, if it is short and plain enough to repeat in a message. */
export function quoted(name: unknown): string {
  return typeof name === 'string' && /^[\w .#+/-]{1,24}$/.test(name) ? `"${name}"` : '"…"'
}
