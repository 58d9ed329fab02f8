import * as nist from '@noble/curves/nist.js'
import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js'
import { p256, p384, p521, secp256k1 } from '../../src/entries/index.js'
import { p192 } from '../../src/entries/p192.js'

/** Each prime curve with its oracles: its name in OpenSSL, and noble's object where it has one. */
export const primeCurves = [
  { curve: p256, openssl: 'prime256v1', noble: nist.p256 },
  { curve: p384, openssl: 'secp384r1', noble: nist.p384 },
  { curve: p521, openssl: 'secp521r1', noble: nist.p521 },
  { curve: secp256k1, openssl: 'secp256k1', noble: nobleSecp256k1 },
  { curve: p192, openssl: 'prime192v1' },
].map((entry) => ({ name: entry.curve.name, ...entry }))
