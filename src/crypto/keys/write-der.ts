/** Writes SPKI, PKCS #8 and SEC 1, byte for byte as OpenSSL and WebCrypto do. */
import type { CurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import type { Bytes } from '../../runtime/bytes.js'
import {
  bitString,
  element,
  FIELD_0,
  FIELD_1,
  INTEGER,
  OCTET_STRING,
  oid,
  SEQUENCE,
} from './der.js'
import { EC_PUBLIC_KEY } from './identifiers.js'
import type { Key } from './types.js'

function algorithm(name: CurveName): Bytes {
  const identifiers = name.kind === 'montgomery' ? [name.oid] : [EC_PUBLIC_KEY, name.oid]
  return element(SEQUENCE, ...identifiers.map(oid))
}

function secretString(name: CurveName, { secretKey }: Key): Bytes {
  if (!secretKey) {
    const message = "This format holds a secret key, and the key is only a public one. Use 'spki'."
    throw codedError('no-secret-key', message)
  }
  // In DER a secret has the length of the group order. Only on K-233 is that less than the field's.
  return element(OCTET_STRING, secretKey.subarray(name.id === 'k233' ? 1 : 0))
}

function ecPrivateKey(name: CurveName, key: Key, parameters: ArrayLike<number>): Bytes {
  const publicKey = element(FIELD_1, bitString(key.publicKey))
  return element(SEQUENCE, element(INTEGER, [1]), secretString(name, key), parameters, publicKey)
}

export function writeSpki(name: CurveName, key: Key): Bytes {
  return element(SEQUENCE, algorithm(name), bitString(key.publicKey))
}

export function writePkcs8(name: CurveName, key: Key): Bytes {
  const inner = name.kind === 'montgomery' ? secretString(name, key) : ecPrivateKey(name, key, [])
  return element(SEQUENCE, element(INTEGER, [0]), algorithm(name), element(OCTET_STRING, inner))
}

export function writeSec1(name: CurveName, key: Key): Bytes {
  if (name.kind === 'montgomery') {
    throw codedError('unsupported-format', 'X25519 keys have no SEC 1 form. Use PKCS #8.')
  }
  return ecPrivateKey(name, key, element(FIELD_0, oid(name.oid)))
}
