/** The object identifiers in key files: ours, and others that a refusal should name. */
import { type CurveName, curveNames } from '../../catalog/names.js'
import { otherAlgorithm, unknownCurve } from './refusals.js'

export const EC_PUBLIC_KEY = '1.2.840.10045.2.1'
/** RFC 5480's identifier for an EC key that is restricted to ECDH. */
export const EC_DH = '1.3.132.1.12'

const OTHER_ALGORITHMS: Readonly<Record<string, string>> = {
  '1.2.840.113549.1.1.1': 'an RSA',
  '1.2.840.113549.1.1.10': 'an RSA-PSS',
  '1.2.840.113549.1.3.1': 'a finite-field Diffie-Hellman',
  '1.2.840.10046.2.1': 'a finite-field Diffie-Hellman',
  '1.2.840.10040.4.1': 'a DSA',
  '1.3.101.111': 'an X448',
  '1.3.101.112': 'an Ed25519',
  '1.3.101.113': 'an Ed448',
}

const OTHER_CURVES: Readonly<Record<string, string>> = {
  '1.3.132.0.33': 'P-224',
  '1.3.132.0.36': 'K-409',
  '1.3.132.0.37': 'B-409',
  '1.3.132.0.38': 'K-571',
  '1.3.132.0.39': 'B-571',
  '1.3.36.3.3.2.8.1.1.7': 'brainpoolP256r1',
  '1.3.36.3.3.2.8.1.1.11': 'brainpoolP384r1',
  '1.3.36.3.3.2.8.1.1.13': 'brainpoolP512r1',
  '1.2.156.10197.1.301': 'SM2',
}

const find = (oid: string, isX25519: boolean): CurveName | undefined =>
  curveNames.find((name) => name.oid === oid && (name.kind === 'montgomery') === isX25519)

/** The curve that an EC key's parameters name. */
export function curveOfParameters(oid: string): CurveName {
  const name = find(oid, false)
  if (name) return name
  throw unknownCurve(oid in OTHER_CURVES ? `${OTHER_CURVES[oid]} (${oid})` : oid)
}

/** The curve of an algorithm that takes no parameters, as in RFC 8410. */
export function curveOfAlgorithm(oid: string): CurveName {
  const name = find(oid, true)
  if (name) return name
  throw otherAlgorithm(OTHER_ALGORITHMS[oid] ?? `an unknown kind (${oid}) of`)
}
