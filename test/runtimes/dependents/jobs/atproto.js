import { Secp256k1Keypair, verifySignature } from '@atproto/crypto'
import { hello, secretKey } from '../inputs.js'

export async function prepare() {
  const keys = await Secp256k1Keypair.import(secretKey)
  const did = keys.did()
  return async () => {
    const signature = await keys.sign(hello)
    return [[...signature], await verifySignature(did, hello, signature)]
  }
}
