/** The checks that make one sound key of the parts. */
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes } from '../../runtime/bytes.js'
import type { Curve } from '../exchange/types.js'
import type { Kem } from '../kem/types.js'
import { checkGenerator } from './explicit-curve.js'
import { type Part, sameBytes } from './parts.js'
import { malformed } from './refusals.js'
import { isKem, isSec1Curve, type Scheme } from './schemes.js'
import type { Key } from './types.js'

type SecretKey = Omit<Key<Scheme>, 'curve'>

/** Enough for a key, its public part and its curve, twice over. Each part may cost a multiplication. */
const MAX_PARTS = 8

const severalKeys = (): Error =>
  codedError('several-keys', 'The input holds several keys. Give one at a time.')

/** A KEM checks a public key only when it uses it. The result protects nothing, so it is fixed. */
const trialEncapsulation = (kem: Kem, publicKey: Uint8Array) =>
  kem.encapsulate(publicKey, new Uint8Array(kem.lengths.msgRand).fill(1))

/** A validated copy, uncompressed. On RFC 7748's curves only an exchange refuses a key. */
function checkedPublicKey(scheme: Scheme, publicKey: Uint8Array): Bytes {
  if (isSec1Curve(scheme)) return scheme.convertPublicKey(publicKey, 'uncompressed')
  assertBytes(publicKey, `The ${scheme.name} public key`, scheme.lengths.publicKey)
  if (isKem(scheme)) trialEncapsulation(scheme, publicKey)
  return new Uint8Array(publicKey)
}

function curveSecret(curve: Curve, { secretKey }: Part): SecretKey | undefined {
  if (secretKey === undefined) return undefined
  const publicKey = isSec1Curve(curve)
    ? curve.getPublicKey(secretKey, false)
    : curve.getPublicKey(secretKey)
  return { publicKey, secretKey: new Uint8Array(secretKey) }
}

/**
 * FIPS 203's hash check covers only the public half of an expanded key. With damage in the other
 * half, every decapsulation would give a wrong secret and no error, so one is tried here.
 */
function expandedSecret(kem: Kem, secretKey: Uint8Array): SecretKey {
  const publicKey = kem.getPublicKey(secretKey)
  const { cipherText, sharedSecret } = trialEncapsulation(kem, publicKey)
  if (!sameBytes(kem.decapsulate(cipherText, secretKey), sharedSecret)) {
    throw malformed('its secret half does not decapsulate what its public half encapsulates')
  }
  return { publicKey, secretKey: new Uint8Array(secretKey) }
}

function kemSecret(kem: Kem, part: Part): SecretKey | undefined {
  const { name, lengths } = kem
  const { secretKey } = part
  if (secretKey !== undefined) assertBytes(secretKey, `The ${name} secret key`, lengths.secretKey)
  // A hybrid's secret key is its seed.
  const { seed = lengths.seed === lengths.secretKey ? secretKey : undefined } = part
  if (seed === undefined) return secretKey && expandedSecret(kem, secretKey)
  assertBytes(seed, `The ${name} seed`, lengths.seed)
  const pair = kem.keygen(seed)
  if (secretKey && !sameBytes(secretKey, pair.secretKey)) {
    throw codedError('key-mismatch', 'The seed does not match the secret key.')
  }
  return { publicKey: pair.publicKey, secretKey: pair.secretKey, seed: new Uint8Array(seed) }
}

/** The one key that the parts describe. A curve's secrets must already have its length. */
export function checkedKey(scheme: Scheme, parts: readonly Part[]): Key<Scheme> {
  if (parts.length > MAX_PARTS) throw severalKeys()
  for (const { isSec1, generator } of parts) {
    if (isSec1 && !isSec1Curve(scheme)) {
      throw codedError(
        'wrong-curve',
        `This is a SEC 1 key, a form that ${scheme.name} does not have.`,
      )
    }
    if (generator && isSec1Curve(scheme)) checkGenerator(scheme, generator)
  }
  const secrets = parts.flatMap(
    (part) => (isKem(scheme) ? kemSecret(scheme, part) : curveSecret(scheme, part)) ?? [],
  )
  const stated = parts.flatMap(({ publicKey }) =>
    publicKey === undefined ? [] : [checkedPublicKey(scheme, publicKey)],
  )
  const secret = secrets.find(({ seed }) => seed) ?? secrets[0]
  const publicKey = secret?.publicKey ?? stated[0]
  if (!publicKey) throw codedError('not-a-key', 'There is neither a secret nor a public key.')
  const differs = (other: Uint8Array) => !sameBytes(other, publicKey)
  if ((secret ? secrets.map((each) => each.publicKey) : stated).some(differs)) throw severalKeys()
  if (stated.some(differs)) {
    throw codedError('key-mismatch', 'The public key does not match the secret key.')
  }
  return { curve: scheme, publicKey, ...secret }
}
