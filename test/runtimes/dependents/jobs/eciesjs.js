import { decrypt, encrypt, PrivateKey } from 'eciesjs'
import { hello, secretKey, textOf } from '../inputs.js'

export function prepare() {
  const publicKey = new PrivateKey(secretKey).publicKey.toBytes()
  return () => textOf(decrypt(secretKey, encrypt(publicKey, hello)))
}
