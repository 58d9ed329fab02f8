import { codedError } from '../../errors.js'
import { assertOptions } from '../../options.js'
import type { Curve } from '../exchange/types.js'
import { checkedKey } from './check-key.js'
import { writePublicJwk, writeSecretJwk } from './jwk.js'
import { writePem } from './pem.js'
import { nameOf, type Scheme, type SchemeName } from './schemes.js'
import type { Key, KeyFormats, KeyToExport } from './types.js'
import { writePkcs8, writeSec1, writeSpki } from './write-der.js'

type Writer<Encoding> = (name: SchemeName, key: Key<Scheme>) => Encoding

const writers: { [Format in keyof KeyFormats]: Writer<KeyFormats<Scheme>[Format]> } = {
  spki: writeSpki,
  pkcs8: writePkcs8,
  sec1: writeSec1,
  'spki-pem': (name, key) => writePem('PUBLIC KEY', writeSpki(name, key)),
  'pkcs8-pem': (name, key) => writePem('PRIVATE KEY', writePkcs8(name, key)),
  'sec1-pem': (name, key) => writePem('EC PRIVATE KEY', writeSec1(name, key)),
  'jwk-public': writePublicJwk,
  'jwk-secret': writeSecretJwk,
}

/** Validates a key and encodes it. SPKI and 'jwk-public' hold the public key alone. */
export function exportKey<Format extends keyof KeyFormats, Kind extends Scheme = Curve>(
  key: KeyToExport<Kind>,
  format: Format,
): KeyFormats<Kind>[Format]
export function exportKey(
  key: KeyToExport<Scheme>,
  format: keyof KeyFormats,
  options: object = {},
): KeyFormats<Scheme>[keyof KeyFormats] {
  // Node's `export` takes a passphrase. Ignoring one here would write the secret unencrypted.
  assertOptions(options, [])
  if (key?.curve === undefined) {
    const message = 'The key must name its curve, as in { curve: p256, secretKey }.'
    throw codedError('wrong-type', message, TypeError)
  }
  const formats = Object.keys(writers)
  if (!formats.includes(format)) {
    const message =
      String(format) === 'jwk'
        ? "A JWK may hold a secret. Say which you mean: 'jwk-public' or 'jwk-secret'."
        : `The format must be one of: ${formats.join(', ')}.`
    throw codedError('invalid-option', message, RangeError)
  }
  const { curve, seed, secretKey, publicKey } = key
  return writers[format](nameOf(curve), checkedKey(curve, [{ seed, secretKey, publicKey }]))
}
