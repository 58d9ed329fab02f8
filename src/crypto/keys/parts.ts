/** What the readers find in an input, and the checks that make one key of it. */
import type { CurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import type { BareForm, Curve, Sec1Curve } from '../exchange/types.js'
import type { Key } from './types.js'

/**
 * One statement about a key, unchecked. An input may make several, even of the same member: PKCS #8
 * has two places for the curve and two for the public key. All of them must agree.
 */
export interface Part {
  readonly curveName?: CurveName | undefined
  readonly secretKey?: Uint8Array | undefined
  readonly publicKey?: Uint8Array | undefined
}

export function isSec1Curve(curve: Curve): curve is Sec1Curve {
  return 'convertPublicKey' in curve
}

/** A copy of a big-endian number with leading zeros added or dropped. Null if it cannot fit. */
export function resized(number: Uint8Array, length: number): Bytes | null {
  const excess = Math.max(0, number.length - length)
  if (number.subarray(0, excess).some((byte) => byte !== 0)) return null
  const bytes = new Uint8Array(length)
  bytes.set(number.subarray(excess), length - (number.length - excess))
  return bytes
}

/** A validated, uncompressed copy. Any 32 bytes are an X25519 key until an exchange refuses them. */
export function expandPublicKey(curve: Curve, publicKey: Uint8Array, form?: BareForm): Bytes {
  if (isSec1Curve(curve)) return curve.convertPublicKey(publicKey, 'uncompressed', { form })
  assertBytes(publicKey, `The ${curve.name} public key`, curve.lengths.publicKey)
  return new Uint8Array(publicKey)
}

function publicKeyOf(curve: Curve, secretKey: Uint8Array): Bytes {
  return isSec1Curve(curve) ? curve.getPublicKey(secretKey, false) : curve.getPublicKey(secretKey)
}

/** Whether these public keys, all of one length, are the same. */
function allSame(keys: readonly Uint8Array[]): boolean {
  return keys.every((key) => key.every((byte, index) => byte === keys[0]?.[index]))
}

/** Enough for a key, its public part and its curve, twice over. Each part may cost a multiplication. */
const MAX_PARTS = 8

const severalKeys = (): Error =>
  codedError('several-keys', 'The input holds several keys. Give one at a time.')

/** The one key that the parts describe. Secrets must already have the curve's length. */
export function checkedKey<Kind extends Curve>(curve: Kind, parts: readonly Part[]): Key<Kind> {
  if (parts.length > MAX_PARTS) throw severalKeys()
  const secrets = parts.flatMap(({ secretKey }) => (secretKey === undefined ? [] : [secretKey]))
  const derived = secrets.map((secretKey) => publicKeyOf(curve, secretKey))
  const stated = parts.flatMap(({ publicKey }) =>
    publicKey === undefined ? [] : [expandPublicKey(curve, publicKey)],
  )
  const [secretKey] = secrets
  const publicKey = derived[0] ?? stated[0]
  if (!publicKey) throw codedError('not-a-key', 'There is neither a secret nor a public key.')
  if (!allSame(secretKey ? derived : stated)) throw severalKeys()
  if (!allSame([publicKey, ...stated])) {
    throw codedError('key-mismatch', 'The public key does not match the secret key.')
  }
  return { curve, publicKey, ...(secretKey && { secretKey: new Uint8Array(secretKey) }) }
}
