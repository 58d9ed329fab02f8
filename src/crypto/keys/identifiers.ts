/** The object identifiers in key files: ours, and others that a refusal should name. */

import { findKemName, kemNames } from '../../catalog/kems.js'
import { type CurveName, curveNames } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { otherAlgorithm, unknownCurve } from './refusals.js'
import type { SchemeName } from './schemes.js'

export const EC_PUBLIC_KEY = '1.2.840.10045.2.1'
/** RFC 5480's identifier for an EC key that is restricted to ECDH. */
export const EC_DH = '1.3.132.1.12'
/** From X-Wing's draft. It is read but never written, since WebCrypto and OpenSSL do not know it. */
const X_WING = '1.3.6.1.4.1.62253.25722'
const COMPOSITE_X25519 = '1.3.6.1.5.5.7.6.58'

const OTHER_ALGORITHMS: Readonly<Record<string, string>> = {
  '1.2.840.113549.1.1.1': 'an RSA',
  '1.2.840.113549.1.1.10': 'an RSA-PSS',
  '1.2.840.113549.1.3.1': 'a finite-field Diffie-Hellman',
  '1.2.840.10046.2.1': 'a finite-field Diffie-Hellman',
  '1.2.840.10040.4.1': 'a DSA',
  '1.3.101.112': 'an Ed25519',
  '1.3.101.113': 'an Ed448',
  '2.16.840.1.101.3.4.3.17': 'an ML-DSA-44',
  '2.16.840.1.101.3.4.3.18': 'an ML-DSA-65',
  '2.16.840.1.101.3.4.3.19': 'an ML-DSA-87',
}

const OTHER_CURVES: Readonly<Record<string, string>> = {
  '1.3.132.0.33': 'P-224',
  '1.3.132.0.36': 'K-409',
  '1.3.132.0.37': 'B-409',
  '1.3.132.0.38': 'K-571',
  '1.3.132.0.39': 'B-571',
  '1.3.36.3.3.2.8.1.1.5': 'brainpoolP224r1',
  '1.3.36.3.3.2.8.1.1.8': 'brainpoolP256t1',
  '1.3.36.3.3.2.8.1.1.9': 'brainpoolP320r1',
  '1.3.36.3.3.2.8.1.1.12': 'brainpoolP384t1',
  '1.3.36.3.3.2.8.1.1.14': 'brainpoolP512t1',
  '1.2.156.10197.1.301': 'SM2',
}

/** The curve that an EC key's parameters name. */
export function curveOfParameters(oid: string): CurveName {
  const name = curveNames.find((each) => each.oid === oid && each.kind !== 'montgomery')
  if (name) return name
  throw unknownCurve(oid in OTHER_CURVES ? `${OTHER_CURVES[oid]} (${oid})` : oid)
}

/** The scheme of an algorithm that takes no parameters, as in RFC 8410 and RFC 9935. */
export function schemeOfAlgorithm(oid: string): SchemeName {
  const candidates = [...curveNames.filter(({ kind }) => kind === 'montgomery'), ...kemNames]
  const name =
    oid === X_WING ? findKemName('MLKEM768-X25519') : candidates.find((each) => each.oid === oid)
  if (name) return name
  if (oid === COMPOSITE_X25519) {
    const message =
      'This is a composite MLKEM768-X25519 key, as Bouncy Castle writes. That is another scheme ' +
      'than X-Wing, which has the same name here, and its keys and secrets differ.'
    throw codedError('unsupported-algorithm', message)
  }
  throw otherAlgorithm(OTHER_ALGORITHMS[oid] ?? `an unknown kind (${oid}) of`)
}
