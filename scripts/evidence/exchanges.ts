/** Seeded random exchanges through the public API, each compared with OpenSSL's by node:crypto. */
import * as openssl from 'node:crypto'
import { findCurveName } from '../../src/catalog/names.js'
import type { Curve, Sec1Curve } from '../../src/crypto/exchange/types.js'

/** One side of an exchange, as the oracle computes it. */
export interface OracleParty {
  /** Uncompressed. */
  readonly publicKey: Buffer
  derive(publicKey: Uint8Array): Buffer
}

const base64url = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64url')

/** What comes before the secret in a PKCS #8 file (RFC 8410). */
const PKCS8_PREFIXES: Readonly<Record<string, string>> = {
  X25519: '302e020100300506032b656e04220420',
  X448: '3046020100300506032b656f043a0438',
}

function montgomeryParty(crv: string, secretKey: Uint8Array): OracleParty {
  const key = Buffer.concat([Buffer.from(PKCS8_PREFIXES[crv] ?? '', 'hex'), secretKey])
  const privateKey = openssl.createPrivateKey({ key, format: 'der', type: 'pkcs8' })
  return {
    publicKey: Buffer.from(privateKey.export({ format: 'jwk' }).x ?? '', 'base64url'),
    derive(peer) {
      const jwk = { kty: 'OKP', crv, x: base64url(peer) }
      const publicKey = openssl.createPublicKey({ key: jwk, format: 'jwk' })
      return openssl.diffieHellman({ privateKey, publicKey })
    },
  }
}

export const opensslName = (curve: Curve): string =>
  [curve.name, ...(findCurveName(curve.name)?.aliases ?? [])].find((name) =>
    KNOWN_CURVES.includes(name),
  ) ?? curve.name
const KNOWN_CURVES = openssl.getCurves()

export const isSec1 = (curve: Curve): curve is Sec1Curve => 'convertPublicKey' in curve

export function oracleParty(curve: Curve, secretKey: Uint8Array): OracleParty {
  if (!isSec1(curve)) return montgomeryParty(curve.name, secretKey)
  const ecdh = openssl.createECDH(opensslName(curve))
  ecdh.setPrivateKey(secretKey)
  return { publicKey: ecdh.getPublicKey(), derive: (peer) => ecdh.computeSecret(peer) }
}

/** A round's first secret meets this many of the later public keys again, in one batch. */
const BATCH = 125
/** Half are single exchanges, each with a new secret. */
export const EXCHANGES_PER_ROUND = 2 * BATCH

/** Throws at the first difference from the oracle, and names the secret and the peer. */
export function runRound(curve: Curve, seed: string): void {
  const hex = (bytes: Uint8Array | null | undefined) => Buffer.from(bytes ?? []).toString('hex')
  const length = curve.lengths.seed
  const seeds = openssl
    .createHash('shake256', { outputLength: (BATCH + 1) * length })
    .update(`${curve.name} ${seed}`)
    .digest()

  function agree(ours: Uint8Array | null | undefined, theirs: Buffer, ...inputs: Uint8Array[]) {
    if (ours && theirs.equals(ours)) return
    const call = `${curve.name} (${curve.backend()}) on ${inputs.map(hex).join(' and ')}`
    throw new Error(`${call} gives ${hex(ours)}, and OpenSSL ${hex(theirs)}`)
  }

  function party(index: number) {
    const secretKey = curve.utils.randomSecretKey(
      seeds.subarray(index * length).subarray(0, length),
    )
    const oracle = oracleParty(curve, secretKey)
    const full = isSec1(curve)
      ? curve.getPublicKey(secretKey, false)
      : curve.getPublicKey(secretKey)
    agree(full, oracle.publicKey, secretKey)
    // Every other key travels compressed.
    const sent = isSec1(curve) && index % 2 ? curve.convertPublicKey(full, 'compressed') : full
    return { secretKey, oracle, sent }
  }

  const first = party(0)
  const others = Array.from({ length: BATCH }, (_, i) => party(i + 1))
  const batch = curve.deriveSecrets(
    first.secretKey,
    others.map(({ sent }) => sent),
  )
  for (const [i, { secretKey, oracle, sent }] of others.entries()) {
    agree(batch[i], first.oracle.derive(oracle.publicKey), first.secretKey, sent)
    const peer = others[(i + 1) % BATCH] ?? first
    const theirs = oracle.derive(peer.oracle.publicKey)
    agree(curve.deriveSecret(secretKey, peer.sent), theirs, secretKey, peer.sent)
  }
}
