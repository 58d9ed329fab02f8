/** How the evidence suites drive the module that verifies. It has no secrets, but hostile inputs. */
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
import {
  CHUNK_BYTES,
  claimBytes,
  GROUP_CAPACITY,
  SMALLEST_GROUP,
} from '../../../src/crypto/sign/layout.js'
import { carryControl } from '../../evidence/bounds.js'
import { ALL_ZERO, untilFixed } from '../../evidence/bounds-driving.js'
import type { Exports } from '../../evidence/check.js'
import type { Driver } from '../../evidence/driver.js'
import { noise, outcome, range, type Scenario } from '../../evidence/scenarios.js'

const CLAIM_BYTES = claimBytes(32)
const message = noise('message', CHUNK_BYTES)
const hash = noise('hash', 32)
const secretKey = (index: number) => noise(`key ${index}`, 32)

/** A signature of `message` and its key. */
const schnorrClaim = (index: number) =>
  Buffer.concat([
    schnorr.sign(message, secretKey(index), hash),
    schnorr.getPublicKey(secretKey(index)),
  ])

/** A signature, `hash` and the key. */
const ecdsaClaim = (isCompressed: boolean) =>
  Buffer.concat([
    secp256k1.sign(hash, secretKey(0), { prehash: false }),
    hash,
    secp256k1.getPublicKey(secretKey(0), isCompressed),
  ])

function verifyBySchnorr(wasm: Exports, claims: readonly Uint8Array[], trySum: number): string {
  const address = wasm.call('claims_address')
  wasm.memory.set(message, wasm.call('chunk_address'))
  for (const [index, claim] of claims.entries()) {
    wasm.memory.set(claim, address + index * CLAIM_BYTES)
    wasm.call('begin_challenge', index)
    wasm.call('absorb', CHUNK_BYTES)
    wasm.call('end_challenge', index)
  }
  const someFail = wasm.call('schnorr_verify', claims.length, trySum)
  return outcome(wasm, someFail, address, claims.length * CLAIM_BYTES)
}

function callEcdsa(wasm: Exports, claim: Uint8Array, name: string, ...args: number[]): string {
  const address = wasm.call('ecdsa_address')
  wasm.memory.set(claim, address)
  return outcome(wasm, wasm.call(name, ...args), address, claim.length)
}

/** The claim, with each field of 32 bytes in turn set to zero, to 2^256 - 1, and one bit off. */
const damaged = (claim: Buffer): Buffer[] =>
  range(Math.floor(claim.length / 32)).flatMap((field) => {
    const [start, end] = [32 * field, 32 * field + 32]
    const lastByte = claim.readUint8(end - 1)
    return [
      Buffer.from(claim).fill(0, start, end),
      Buffer.from(claim).fill(255, start, end),
      Buffer.from(claim).fill(lastByte ^ 1, end - 1, end),
    ]
  })

function scenarios(wasm: Exports): Scenario[] {
  const good = range(GROUP_CAPACITY).map(schnorrClaim)
  const bad = damaged(schnorrClaim(0))
  const lists = [
    ...[schnorrClaim(0), ...bad].map((claim) => [claim]),
    good,
    [...bad, ...good].slice(0, GROUP_CAPACITY),
    Array(SMALLEST_GROUP).fill(Buffer.alloc(96)),
  ]
  const ecdsaClaims = [true, false].map(ecdsaClaim).flatMap((claim) => [claim, ...damaged(claim)])
  const calls = [
    ...lists.flatMap((list) => [0, 1].map((trySum) => () => verifyBySchnorr(wasm, list, trySum))),
    ...ecdsaClaims.flatMap((claim) => [
      () => callEcdsa(wasm, claim, 'ecdsa_verify', 1),
      ...range(4).map((id) => () => callEcdsa(wasm, claim, 'ecdsa_recover', id, 4)),
    ]),
  ]
  return calls.map((run, index) => ({ name: `call ${index}`, secrets: [], run }))
}

/**
 * Scalars decide the order of doublings and additions. With products pooled, each step gives the
 * same bounds whatever came before it, so these runs stand for all orders. When every conversion
 * gives zero, all points are on the curve and each sum has Z = 0. So every sum is formed with both
 * additions, and every group fails and goes on to test its members.
 */
function onBounds(wasm: Exports): RegExp {
  const claims = range(SMALLEST_GROUP).map(schnorrClaim)
  wasm.call('bounds_answer', ALL_ZERO)
  wasm.call('bounds_pool', 1)
  untilFixed(() => {
    verifyBySchnorr(wasm, claims.slice(0, 1), 0)
    if (!verifyBySchnorr(wasm, claims, 1).startsWith('1 ')) throw new Error('no sum was formed')
    for (const isCompressed of [true, false]) {
      callEcdsa(wasm, ecdsaClaim(isCompressed), 'ecdsa_verify', 0)
    }
    callEcdsa(wasm, ecdsaClaim(true), 'ecdsa_recover', 1, 4)
    return wasm.call('bounds_pool', 1) !== 0
  })
  return /^wipe$/
}

export default {
  scenarios,
  alsoSanitize: () => true,
  onBounds,
  checks: () => ({
    bounds: [carryControl('secp256k1-verify', 'curve/weierstrass/batch_affine.h')],
  }),
} satisfies Driver
