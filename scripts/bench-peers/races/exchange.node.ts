/** The peers that only Node has: OpenSSL through node:crypto, and libsecp256k1 compiled to wasm. */
import { createECDH, createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto'
import { pointMultiply } from 'tiny-secp256k1'
import { findCurveName } from '../../../src/catalog/names.js'
import { allCurves } from '../../../src/generated/all-curves.js'
import { type Derive, deriving, type Inputs, inputsFor } from '../inputs.js'
import type { Entrants } from '../race.js'

/** Node takes X25519 and X448 keys as objects only, and makes them fastest from JWK. */
function nodeMontgomery(crv: string, secretKey: Uint8Array, publicKey: Uint8Array) {
  const text = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64url')
  const jwk = (x: Uint8Array) => ({ kty: 'OKP', crv, x: text(x) })
  const privateKey = createPrivateKey({
    key: { ...jwk(publicKey), d: text(secretKey) },
    format: 'jwk',
  })
  return (peer: Uint8Array) =>
    diffieHellman({ privateKey, publicKey: createPublicKey({ key: jwk(peer), format: 'jwk' }) })
}

function nodePeers({ curve, secretKey }: Inputs): Record<string, Derive> {
  const { name } = curve
  if (findCurveName(name)?.kind === 'montgomery')
    return { 'node:crypto': nodeMontgomery(name, secretKey, curve.getPublicKey(secretKey)) }
  const ecdh = createECDH(name === 'secp256k1' ? name : (findCurveName(name)?.aliases[0] ?? name))
  ecdh.setPrivateKey(secretKey)
  return {
    'node:crypto': (peer) => ecdh.computeSecret(peer),
    ...(name === 'secp256k1' && {
      'tiny-secp256k1': (peer) => pointMultiply(peer, secretKey, true) ?? new Uint8Array(),
    }),
  }
}

const entrants: Entrants = async ({ wants }) => {
  const inputs = allCurves.filter(({ name }) => wants(name)).map((curve) => inputsFor(curve, 64))
  return (await Promise.all(inputs.map((each) => deriving(each, nodePeers(each))))).flat()
}

export default entrants
