/** noble's `Signature` class of secp256k1, with `recoverPublicKey` on the kernels. */
import type { Bytes } from '../../../runtime/bytes.js'
import { FORM_COMPRESSED, FORM_UNCOMPRESSED } from '../../common/layout.js'
import { verifier } from '../../sign/verifier.js'
import { ecdsaRecover } from '../../sign/verify-abi.js'
import { hexBytes, takingHex } from './arguments.js'
import { decline, type Method, type Origin, serve } from './serve.js'

/** The length of a hash, of a secret key, and of r and of s. */
export const SCALAR_BYTES = 32

export interface NobleSignature {
  readonly r: bigint
  readonly s: bigint
  readonly recovery?: number
  hasHighS(): boolean
  recoverPublicKey(...args: unknown[]): unknown
  /** In noble 2. */
  toBytes(format: unknown): Uint8Array
}

export interface SignatureClass {
  new (r: bigint, s: bigint, recovery?: number): NobleSignature
  /** In noble 1. */
  fromCompact(bytes: Uint8Array): NobleSignature
  /** In noble 1. */
  fromDER(bytes: Uint8Array): NobleSignature
  /** In noble 2. */
  fromBytes(bytes: Uint8Array, format: string): NobleSignature
}

/** The members of noble's `secp256k1` that ECDSA needs. */
export interface NobleEcdsa {
  readonly Signature: SignatureClass
  readonly sign: Method
  /** In noble 1. */
  readonly CURVE: { hash(message: Uint8Array): Uint8Array }
  /** In noble 1. */
  readonly ProjectivePoint: { fromHex(bytes: Uint8Array): unknown }
  /** In noble 2. */
  hash(message: Uint8Array): Uint8Array
  /** In noble 2. */
  readonly Point: { fromBytes(bytes: Uint8Array): unknown }
}

export const wholeHash = (hash: Uint8Array): Uint8Array =>
  hash.length === SCALAR_BYTES ? hash : decline('the hash is not 32 bytes long')

function scalarDigits(value: unknown): string {
  const fits = typeof value === 'bigint' && BigInt.asUintN(8 * SCALAR_BYTES, value) === value
  return fits ? value.toString(16).padStart(2 * SCALAR_BYTES, '0') : decline('r or s is invalid')
}

/** r and then s, as the kernels take them. */
export const compactBytes = ({ r, s }: NobleSignature): Bytes =>
  hexBytes(scalarDigits(r) + scalarDigits(s))

export function recoverKey(signature: NobleSignature, hash: Uint8Array, isCompressed: boolean) {
  const { recovery = -1 } = signature
  if (![0, 1, 2, 3].includes(recovery)) decline('the recovery id is missing or invalid')
  const form = isCompressed ? FORM_COMPRESSED : FORM_UNCOMPRESSED
  const key = ecdsaRecover(verifier(), compactBytes(signature), wholeHash(hash), recovery, form)
  return typeof key === 'number' ? decline('the signature has no public key') : key
}

/**
 * A subclass, as noble 2 freezes its class. noble's methods that make a signature name their own
 * class, so each is overridden to pass its result through `adopt`.
 */
export function signatureClass(noble: NobleEcdsa, origin: Origin) {
  const Base = noble.Signature
  const recoverPoint = (signature: NobleSignature) =>
    takingHex(origin, 1, (bytes, hash) => {
      const key = recoverKey(signature, bytes(hash), false)
      return origin.major === 1 ? noble.ProjectivePoint.fromHex(key) : noble.Point.fromBytes(key)
    })

  class Signature extends Base {
    override recoverPublicKey(...args: unknown[]): unknown {
      return serve(
        `${origin.name}.Signature.recoverPublicKey`,
        () => recoverPoint(this)(...args),
        () => super.recoverPublicKey(...args),
      )
    }
  }
  // A minifier may have renamed either class.
  Object.defineProperty(Signature, 'name', { value: Base.name })

  /** One of noble's own signatures as one of the subclass. Any other value stays as it is. */
  const adopt = (made: unknown): unknown =>
    made instanceof Base && !(made instanceof Signature)
      ? new Signature(made.r, made.s, made.recovery)
      : made

  function adoptResults(owner: object, names: readonly string[]): void {
    for (const name of names) {
      const inherited = (owner as Record<string, Method | undefined>)[name]
      if (!inherited) continue
      function value(this: unknown, ...args: unknown[]): unknown {
        return adopt(inherited?.apply(this, args))
      }
      Object.defineProperty(owner, name, { value, writable: true, configurable: true })
    }
  }
  adoptResults(Signature, ['fromBytes', 'fromHex', 'fromCompact', 'fromDER'])
  adoptResults(Signature.prototype, ['addRecoveryBit', 'normalizeS'])
  if (Object.isFrozen(Base)) Object.freeze(Object.freeze(Signature).prototype)
  return { Signature, adopt }
}
