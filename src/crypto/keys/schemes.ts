/**
 * What a key can belong to: a curve or a KEM. The caller hands their objects over, so that this
 * entry imports no wasm.
 */

import { findKemName, type KemName } from '../../catalog/kems.js'
import { type CurveName, findCurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { BareForm } from '../common/types.js'
import type { Curve, Sec1Curve } from '../exchange/types.js'
import type { Kem } from '../kem/types.js'

export type Scheme = Curve | Kem
export type SchemeName = CurveName | KemName

export const isKem = (scheme: Scheme): scheme is Kem => 'decapsulate' in scheme

export const isSec1Curve = (scheme: Scheme): scheme is Sec1Curve => 'convertPublicKey' in scheme

export const bareFormOf = (curve: Sec1Curve): BareForm =>
  'multiplyCollapsed' in curve ? 'collapsed' : 'compact'

export const isKemName = (name: SchemeName): name is KemName =>
  name.kind === 'ml-kem' || name.kind === 'hybrid'

/** The catalog's record of a curve or KEM object. Throws for anything else. */
export function nameOf(scheme: Scheme): SchemeName {
  const { name, deriveSecret, decapsulate } = Object(scheme)
  const record =
    (typeof deriveSecret === 'function' && findCurveName(String(name))) ||
    (typeof decapsulate === 'function' && findKemName(String(name)))
  if (record) return record
  const message = "The curve must be a curve or KEM object, such as p256 from 'curvewatt'."
  throw codedError('wrong-type', message, TypeError)
}

export function allowedSchemes(given: Scheme | readonly Scheme[]): Scheme[] {
  const schemes = [...new Set([given].flat())]
  if (schemes.length === 0)
    throw codedError('wrong-type', 'The list of curves is empty.', TypeError)
  for (const each of schemes) nameOf(each)
  return schemes
}

function notAllowed(name: SchemeName, schemes: readonly Scheme[]): Error {
  const allowed = schemes.map((each) => each.name).join(' or ')
  const message =
    isKemName(name) || schemes.some(isKem)
      ? `The key is for ${name.name}, not for ${allowed}.`
      : `The key is on the curve ${name.name}, not on ${allowed}.`
  return codedError('wrong-curve', message)
}

/** The allowed scheme that the input names. If it names none, there must be no choice. */
export function chooseScheme(
  schemes: readonly Scheme[],
  named: readonly (SchemeName | undefined)[],
): Scheme {
  const [name, other] = new Set(named.flatMap((each) => each ?? []))
  if (!name) {
    const [scheme, rival] = schemes
    if (scheme && !rival) return scheme
    throw codedError('curve-needed', 'A raw key does not name its curve. Pass a single curve.')
  }
  if (other) {
    const message = `The input names two different curves: ${name.name} and ${other.name}.`
    throw codedError('curve-mismatch', message)
  }
  const scheme = schemes.find((each) => each.name === name.name)
  if (!scheme) throw notAllowed(name, schemes)
  return scheme
}
