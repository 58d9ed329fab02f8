import { createECDH } from 'node:crypto'
import { pointMultiply } from 'tiny-secp256k1'
import { findCurveName } from '../../src/catalog/names.js'
import type { ExtraPeers } from './contestants.js'

/** OpenSSL through node:crypto, and libsecp256k1 compiled to wasm. */
export const nodePeers: ExtraPeers = ({ curve: { name }, secretKey }) => {
  if (name === 'X25519') return {}
  const ecdh = createECDH(name === 'secp256k1' ? name : (findCurveName(name)?.aliases[0] ?? name))
  ecdh.setPrivateKey(secretKey)
  return {
    'node:crypto': (peer) => ecdh.computeSecret(peer),
    ...(name === 'secp256k1' && {
      'tiny-secp256k1': (peer) => pointMultiply(peer, secretKey, true) ?? new Uint8Array(),
    }),
  }
}
