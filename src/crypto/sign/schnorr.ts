/** BIP-340 signatures on secp256k1, with the interface of noble's `schnorr`. */
import { codedError } from '../../errors.js'
import { assertBytes, type Bytes, isBytes, lengthOf } from '../../runtime/bytes.js'
import { randomBytes, withRandomness } from '../../runtime/random.js'
import { unwrapper } from '../../runtime/status.js'
import { listOf, publicKeyBytes, viewIfBuffer } from '../common/arguments.js'
import type { PublicKey } from '../common/types.js'
import { DIGEST_BYTES, failures } from './layout.js'
import { schnorrPublicKey, schnorrSign, secretFromSeed } from './sign-abi.js'
import { signer } from './signer.js'
import { verifier } from './verifier.js'
import { type Claim, schnorrVerdicts, schnorrVerify, schnorrVerifyAll } from './verify-abi.js'

/** A BIP-340 signature, with what it claims to sign and by whom. */
export interface SignedMessage {
  /** 64 bytes. */
  readonly signature: Uint8Array
  /** Of any length. */
  readonly message: Uint8Array
  /** 32 bytes: an x-only key. */
  readonly publicKey: PublicKey
}

export interface Schnorr {
  /** A fresh key pair, or the one that a seed of 48 bytes gives. */
  keygen(seed?: Uint8Array): { secretKey: Bytes; publicKey: Bytes }
  /** The x-only public key: 32 bytes. */
  getPublicKey(secretKey: Uint8Array): Bytes
  /** Signs a message of any length. `auxRand` is 32 bytes, and fresh random ones by default. */
  sign(message: Uint8Array, secretKey: Uint8Array, auxRand?: Uint8Array): Bytes
  /** Whether the signature holds. Only a wrong type or length throws. */
  verify(signature: Uint8Array, message: Uint8Array, publicKey: PublicKey): boolean
  /** Whether every entry holds, faster than one by one. One of a wrong type or length does not. */
  verifyMany(entries: readonly SignedMessage[]): boolean
  /** The indices of the entries that do not hold, ascending. */
  findInvalid(entries: readonly SignedMessage[]): number[]
  readonly utils: {
    /** The secret key of `keygen`. */
    randomSecretKey(seed?: Uint8Array): Bytes
  }
  readonly lengths: {
    readonly secretKey: number
    readonly publicKey: number
    readonly publicKeyHasPrefix: boolean
    readonly signature: number
    readonly seed: number
  }
}

const lengths = /* @__PURE__ */ Object.freeze({
  secretKey: 32,
  publicKey: 32,
  publicKeyHasPrefix: false,
  signature: 64,
  seed: 48,
})

const unwrap = /* @__PURE__ */ unwrapper(failures)

/** Bytes whose buffer was transferred look empty, but cannot be copied. */
function isGone(bytes: Uint8Array): boolean {
  try {
    if (lengthOf(bytes) === 0) new Uint8Array(0).set(bytes)
    return false
  } catch (error) {
    if ((error as Error).name !== 'TypeError') throw error
    return true
  }
}

function assertMessage(message: unknown): void {
  if (typeof message === 'string') {
    const text = 'The message must be a Uint8Array, not string. Encode text with TextEncoder.'
    throw codedError('wrong-type', text, TypeError)
  }
  assertBytes(message, 'The message')
  if (isGone(message)) {
    throw codedError('wrong-length', "The message's buffer was transferred or cut off.", RangeError)
  }
}

const randomSecretKey = (seed?: Uint8Array): Bytes =>
  withRandomness(seed, 'The seed', lengths.seed, (bytes) => secretFromSeed(signer(), bytes))

function getPublicKey(secretKey: Uint8Array): Bytes {
  assertBytes(secretKey, 'The secret key', lengths.secretKey)
  return unwrap('secp256k1', schnorrPublicKey(signer(), secretKey))
}

function keygen(seed?: Uint8Array): { secretKey: Bytes; publicKey: Bytes } {
  const secretKey = randomSecretKey(seed)
  return { secretKey, publicKey: getPublicKey(secretKey) }
}

function sign(message: Uint8Array, secretKey: Uint8Array, auxRand?: Uint8Array): Bytes {
  assertMessage(message)
  assertBytes(secretKey, 'The secret key', lengths.secretKey)
  return withRandomness(auxRand, 'auxRand', DIGEST_BYTES, (auxiliary) =>
    unwrap('secp256k1', schnorrSign(signer(), message, secretKey, auxiliary)),
  )
}

function verify(signature: Uint8Array, message: Uint8Array, key: PublicKey): boolean {
  assertBytes(signature, 'The signature', lengths.signature)
  assertMessage(message)
  const what = 'The x-only public key (a compressed key without its first byte)'
  const publicKey = publicKeyBytes(key, what, lengths.publicKey)
  return schnorrVerify(verifier(), { signature, message, publicKey })
}

type UncheckedClaim = Record<keyof Claim, unknown>

/** Reads each member of an entry once. */
function claimOf(entry: unknown): UncheckedClaim {
  const { signature, message, publicKey } = Object(entry)
  return { signature, message, publicKey: viewIfBuffer(publicKey) }
}

const isWellFormed = (claim: UncheckedClaim): claim is Claim =>
  isBytes(claim.signature) &&
  lengthOf(claim.signature) === lengths.signature &&
  isBytes(claim.message) &&
  !isGone(claim.message) &&
  isBytes(claim.publicKey) &&
  lengthOf(claim.publicKey) === lengths.publicKey

function verifyMany(entries: readonly SignedMessage[]): boolean {
  const claims = listOf(entries, 'entries').map(claimOf)
  const randomness = randomBytes(DIGEST_BYTES)
  return claims.every(isWellFormed) && schnorrVerifyAll(verifier(), claims, randomness)
}

function findInvalid(entries: readonly SignedMessage[]): number[] {
  const claims = listOf(entries, 'entries').map(claimOf)
  const randomness = randomBytes(DIGEST_BYTES)
  const wellFormed = claims.filter(isWellFormed)
  const verdicts = schnorrVerdicts(verifier(), wellFormed, randomness)
  const valid = new Set<object>(wellFormed.filter((_, index) => verdicts[index]))
  return [...claims.keys()].filter((index) => !valid.has(claims[index] as object))
}

export const schnorr: Schnorr = /* @__PURE__ */ Object.freeze({
  keygen,
  getPublicKey,
  sign,
  verify,
  verifyMany,
  findInvalid,
  utils: /* @__PURE__ */ Object.freeze({ randomSecretKey }),
  lengths,
})
