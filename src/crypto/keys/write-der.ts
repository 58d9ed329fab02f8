/** Writes SPKI, PKCS #8 and SEC 1, byte for byte as OpenSSL and WebCrypto do. */
import { binaryCurves } from '../../catalog/binary-curves.js'
import type { CurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Bytes } from '../../runtime/bytes.js'
import {
  bitString,
  element,
  FIELD_0,
  FIELD_1,
  IMPLICIT_0,
  INTEGER,
  OCTET_STRING,
  oid,
  SEQUENCE,
} from './der.js'
import { EC_PUBLIC_KEY } from './identifiers.js'
import { onlyPublic } from './refusals.js'
import type { Scheme, SchemeName } from './schemes.js'
import type { Key } from './types.js'

const isEc = (name: SchemeName): name is CurveName & { kind: 'prime' | 'binary' } =>
  name.kind === 'prime' || name.kind === 'binary'

function algorithm(name: SchemeName): Bytes {
  if (!name.oid) {
    const message = `${name.name} keys have no standard PEM or DER form. Use a JWK.`
    throw codedError('unsupported-format', message)
  }
  const identifiers = isEc(name) ? [EC_PUBLIC_KEY, name.oid] : [name.oid]
  return element(SEQUENCE, ...identifiers.map(oid))
}

function secretOf({ secretKey }: Key<Scheme>): Bytes {
  if (secretKey) return secretKey
  throw onlyPublic('spki')
}

function ecPrivateKey(name: CurveName, key: Key<Scheme>, parameters: ArrayLike<number>): Bytes {
  // Here a secret has the length of the group order, which a cofactor can make less than the field's.
  const order = binaryCurves.find(({ id }) => id === name.id)?.n
  const secret = secretOf(key).subarray(order ? -Math.ceil(order.toString(2).length / 8) : 0)
  const publicKey = element(FIELD_1, bitString(key.publicKey))
  const version = element(INTEGER, [1])
  return element(SEQUENCE, version, element(OCTET_STRING, secret), parameters, publicKey)
}

/** For ML-KEM the seed form, the only one that WebCrypto takes; failing a seed, the expanded key. */
function pkcs8Secret(name: SchemeName, key: Key<Scheme>): Bytes {
  if (isEc(name)) return ecPrivateKey(name, key, [])
  return key.seed ? element(IMPLICIT_0, key.seed) : element(OCTET_STRING, secretOf(key))
}

export function writeSpki(name: SchemeName, key: Key<Scheme>): Bytes {
  return element(SEQUENCE, algorithm(name), bitString(key.publicKey))
}

export function writePkcs8(name: SchemeName, key: Key<Scheme>): Bytes {
  const version = element(INTEGER, [0])
  return element(SEQUENCE, version, algorithm(name), element(OCTET_STRING, pkcs8Secret(name, key)))
}

export function writeSec1(name: SchemeName, key: Key<Scheme>): Bytes {
  if (isEc(name)) return ecPrivateKey(name, key, element(FIELD_0, oid(name.oid)))
  const remedy = name.oid ? 'PKCS #8' : 'a JWK'
  throw codedError('unsupported-format', `${name.name} keys have no SEC 1 form. Use ${remedy}.`)
}
