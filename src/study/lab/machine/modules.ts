/** The lab's modules, and which of them serves a curve. */
import { type BinaryField, field163, field233, field283 } from '../../../catalog/binary-curves.js'
import {
  field25519,
  type PrimeField,
  p192Field,
  p256Field,
  p384Field,
  p521Field,
  secp256k1Field,
} from '../../../catalog/prime-fields.js'
import { isBuiltIn } from '../curves/built-in.js'
import type { LabCurve } from '../curves/types.js'
import { binaryRecord, binarySizeFor } from '../fields/binary.js'
import { primeRecord, primeSizeFor } from '../fields/prime.js'

export type Lanes = 1 | 2

/**
 * The fields whose reduction is compiled in, by the names of their modules. Brainpool's primes
 * have no special form, and X448's two modules would add a tenth to the lab's size.
 */
export const ownPrimeFields: Readonly<Record<string, PrimeField>> = {
  p192: p192Field,
  p256: p256Field,
  p384: p384Field,
  p521: p521Field,
  secp256k1: secp256k1Field,
  p25519: field25519,
}

export const ownBinaryFields: Readonly<Record<string, BinaryField>> = {
  gf163: field163,
  gf233: field233,
  gf283: field283,
}

export const withLanes = (name: string, lanes: Lanes): string =>
  lanes === 2 ? `${name}-2-lanes` : name

export interface FieldModule {
  /** Its name within wasm/prebuilt/lab. */
  readonly name: string
  /** The length of an element as the module reads and writes it. */
  readonly bytes: number
  /** The modulus or the polynomial, for a module that serves every field of a size. */
  readonly record?: Uint8Array
}

/** A defined curve never gets a field's own reduction, so that the two can be compared. */
export function moduleFor(curve: LabCurve, lanes: Lanes): FieldModule {
  const bytes = Math.ceil(curve.fieldBits / 8)
  const own = <Field>(fields: Readonly<Record<string, Field>>, is: (field: Field) => boolean) =>
    isBuiltIn(curve) && Object.entries(fields).find(([, field]) => is(field))?.[0]

  if (curve.form === 'binary') {
    const [m = 0, ...terms] = curve.polynomial
    const name = own(ownBinaryFields, (field) => field.m === m)
    if (name) return { name, bytes }
    const size = binarySizeFor(m)
    return { name: `binary${size}`, bytes: size / 8, record: binaryRecord({ m, terms }, size) }
  }
  const name = own(ownPrimeFields, ({ p }) => p === curve.p)
  if (name) return { name: withLanes(name, lanes), bytes }
  const size = primeSizeFor(curve.p)
  return {
    name: withLanes(`prime${size.bits}`, lanes),
    bytes: size.bits / 8,
    record: primeRecord(curve.p, size),
  }
}
