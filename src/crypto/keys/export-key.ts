import type { CurveName } from '../../catalog/names.js'
import { codedError } from '../../errors.js'
import { nameOf } from './curves.js'
import { writeJwk } from './jwk.js'
import { checkedKey } from './parts.js'
import { writePem } from './pem.js'
import type { Key, KeyFormats, KeyToExport } from './types.js'
import { writePkcs8, writeSec1, writeSpki } from './write-der.js'

const writers: { [Format in keyof KeyFormats]: (name: CurveName, key: Key) => KeyFormats[Format] } =
  {
    spki: writeSpki,
    pkcs8: writePkcs8,
    sec1: writeSec1,
    'spki-pem': (name, key) => writePem('PUBLIC KEY', writeSpki(name, key)),
    'pkcs8-pem': (name, key) => writePem('PRIVATE KEY', writePkcs8(name, key)),
    'sec1-pem': (name, key) => writePem('EC PRIVATE KEY', writeSec1(name, key)),
    jwk: writeJwk,
  }

/**
 * Validates a key and encodes it. SPKI holds the public key alone; PKCS #8 and SEC 1 hold the
 * secret; a JWK holds the secret if the key has one.
 */
export function exportKey<Format extends keyof KeyFormats>(
  key: KeyToExport,
  format: Format,
): KeyFormats[Format] {
  if (key?.curve === undefined) {
    const message = 'The key must name its curve, as in { curve: p256, secretKey }.'
    throw codedError('wrong-type', message, TypeError)
  }
  const formats = Object.keys(writers)
  if (!formats.includes(format)) {
    const message = `The format must be one of: ${formats.join(', ')}.`
    throw codedError('invalid-option', message, RangeError)
  }
  return writers[format](nameOf(key.curve), checkedKey(key.curve, [key]))
}
