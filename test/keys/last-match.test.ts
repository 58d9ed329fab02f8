/** `RegExp.input` is global, and holds the text of the last match until there is another. */
import { nsecEncode } from 'nostr-tools/nip19'
import { expect, test } from 'vitest'
import { createECDH } from '../../dist/esm/create-ecdh.js'
import { exportKey, importKey } from '../../dist/esm/keys.js'
import { p256 } from '../../dist/esm/p256.js'
import { secp256k1 } from '../../dist/esm/secp256k1.js'
import { x25519 } from '../../dist/esm/x25519.js'
import { thrownBy, toHex } from '../support/bytes.js'

const key = { curve: p256, secretKey: p256.utils.randomSecretKey() }
const pem = exportKey(key, 'pkcs8-pem')
const nsec = nsecEncode(key.secretKey)
const jwk = exportKey(key, 'jwk-secret')

test.each([
  ['writing PEM', () => exportKey(key, 'sec1-pem')],
  ['reading PEM', () => importKey(p256, pem)],
  ['reading a JWK', () => importKey(p256, jwk)],
  ['reading hex', () => importKey(p256, toHex(key.secretKey), { type: 'secret' })],
  ['reading an nsec', () => importKey(secp256k1, nsec)],
  ['createECDH', () => createECDH('prime256v1').setPrivateKey(toHex(key.secretKey), 'hex')],
  ['a refusal', () => thrownBy(() => importKey(x25519, pem.slice(0, -30)))],
])('%s leaves no text of a key in RegExp.input', (_, call) => {
  call()
  const { input } = RegExp
  // What remains may be a curve's name, which is looked up afterwards.
  expect(input.length).toBeLessThan(16)
})
