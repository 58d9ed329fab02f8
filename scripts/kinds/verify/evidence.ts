/** How the evidence suites drive the module that verifies. It has no secrets, but hostile inputs. */
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js'
import { CHUNK_BYTES, claimBytes, SUM_CAPACITY } from '../../../src/crypto/sign/layout.js'
import { boundsControl, carryControl } from '../../evidence/bounds.js'
import { ALL_ZERO, NONE_ZERO, untilFixed } from '../../evidence/bounds-driving.js'
import type { Exports } from '../../evidence/check.js'
import type { Driver } from '../../evidence/driver.js'
import { noise, outcome, range, type Scenario } from '../../evidence/scenarios.js'

const CLAIM_BYTES = claimBytes(32)
const message = noise('message', CHUNK_BYTES)
const hash = noise('hash', 32)
const secretKey = (index: number) => noise(`key ${index}`, 32)

/** A signature of `message` and its key. */
const schnorrClaim = (key: Uint8Array) =>
  Buffer.concat([schnorr.sign(message, key, hash), schnorr.getPublicKey(key)])

/** The secret keys 1, 2, 3 and so on, whose sums meet equal and opposite points. */
const smallKey = (index: number) => Buffer.from((index + 1).toString(16).padStart(64, '0'), 'hex')

/** A signature, `hash` and the key. */
const ecdsaClaim = (isCompressed: boolean) =>
  Buffer.concat([
    secp256k1.sign(hash, secretKey(0), { prehash: false }),
    hash,
    secp256k1.getPublicKey(secretKey(0), isCompressed),
  ])

/** The last claim alone, and then all of them by their sum. */
function verifyBySchnorr(wasm: Exports, claims: readonly Uint8Array[]): string {
  const address = wasm.call('claims_address')
  wasm.memory.set(message, wasm.call('chunk_address'))
  for (const [index, claim] of claims.entries()) {
    wasm.memory.set(claim, address + index * CLAIM_BYTES)
    wasm.call('begin_challenge', index)
    wasm.call('absorb', CHUNK_BYTES)
    wasm.call('end_challenge', index)
  }
  const alone = wasm.call('schnorr_verify', claims.length - 1)
  return `${alone} alone, ${wasm.call('schnorr_verify_sum', claims.length)} together`
}

function callEcdsa(wasm: Exports, claim: Uint8Array, name: string, ...args: number[]): string {
  const address = wasm.call('ecdsa_address')
  wasm.memory.set(claim, address)
  return outcome(wasm, wasm.call(name, ...args), address, claim.length)
}

/** The claim, with each field of 32 bytes in turn set to 0, to 1, to 2^256 - 1, and one bit off. */
const damaged = (claim: Buffer): Buffer[] =>
  range(Math.floor(claim.length / 32)).flatMap((field) => {
    const [start, end] = [32 * field, 32 * field + 32]
    const lastByte = claim.readUint8(end - 1)
    return [
      Buffer.from(claim).fill(0, start, end),
      Buffer.from(claim)
        .fill(0, start, end)
        .fill(1, end - 1, end),
      Buffer.from(claim).fill(255, start, end),
      Buffer.from(claim).fill(lastByte ^ 1, end - 1, end),
    ]
  })

/**
 * A damaged s or hash of zero makes a product the identity, which leaves the match without a root
 * undecided and goes on to the complete addition. A damaged r of 1 is below p - n.
 */
function scenarios(wasm: Exports): Scenario[] {
  const first = schnorrClaim(secretKey(0))
  const good = range(SUM_CAPACITY).map((index) => schnorrClaim(secretKey(index)))
  const lists = [
    ...[1, 2, 5, 16, 64, 200, SUM_CAPACITY].map((count) => good.slice(0, count)),
    ...damaged(first).flatMap((claim) => [[claim], [...good.slice(0, 4), claim]]),
    range(64).map((index) => schnorrClaim(smallKey(index))),
    Array(SUM_CAPACITY).fill(first),
  ]
  const ecdsaClaims = [true, false].map(ecdsaClaim).flatMap((claim) => [claim, ...damaged(claim)])
  const calls = [
    ...lists.map((list) => () => verifyBySchnorr(wasm, list)),
    ...ecdsaClaims.flatMap((claim) => [
      () => callEcdsa(wasm, claim, 'ecdsa_verify', 1),
      ...range(4).map((id) => () => callEcdsa(wasm, claim, 'ecdsa_recover', id, 4)),
    ]),
  ]
  return calls.map((run, index) => ({ name: `call ${index}`, secrets: [], run }))
}

/**
 * Scalars decide the order of doublings and additions. With products pooled, each step gives the
 * same bounds whatever came before it, so these runs stand for all orders.
 *
 * When every conversion gives zero, all points are on the curve, every Z and every denominator is
 * zero, and so each fast path runs and is followed by its fallback. When none does, the match
 * without a root goes on to its division instead. The controls show that these places are reached.
 */
function onBounds(wasm: Exports): RegExp {
  const claims = range(8).map((index) => schnorrClaim(secretKey(index)))
  wasm.call('bounds_pool', 1)
  untilFixed(() => {
    for (const answer of [ALL_ZERO, NONE_ZERO]) {
      wasm.call('bounds_answer', answer)
      verifyBySchnorr(wasm, claims)
      for (const isCompressed of [true, false]) {
        callEcdsa(wasm, ecdsaClaim(isCompressed), 'ecdsa_verify', 0)
      }
      callEcdsa(wasm, ecdsaClaim(true), 'ecdsa_recover', 1, 4)
    }
    return wasm.call('bounds_pool', 1) !== 0
  })
  return /^wipe$/
}

/** The control in which an element grows far too large just before a statement that reads it. */
const reachControl = (place: string, file: string, statement: RegExp, element: string) =>
  boundsControl('secp256k1-verify', `an overflow in ${place}`, {
    header: `curve/weierstrass/${file}`,
    original: statement,
    faulty: `fe_scale((fe *)${element}, ${element}, 64), $&`,
  })

export default {
  scenarios,
  alsoSanitize: () => true,
  onBounds,
  checks: () => ({
    bounds: [
      carryControl('secp256k1-verify', 'curve/weierstrass/batch_affine.h'),
      reachControl('the test of the solved y', 'match_without_root_var.h', /fe_sqr\(&gap/, '&g'),
      reachControl(
        'the complete combination',
        'combination_var.h',
        /paired_add_complete\(sum, p/,
        'p',
      ),
      reachControl(
        'the complete queue',
        'affine_sums_var.h',
        /batch_add_complete\(/,
        '&work->sums->x',
      ),
      reachControl(
        'the complete total of buckets',
        'buckets_var.h',
        /paired_add_complete\(/,
        '&total->xy',
      ),
    ],
  }),
} satisfies Driver
