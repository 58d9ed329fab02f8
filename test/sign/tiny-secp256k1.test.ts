/** Every function of `curvewatt/tiny-secp256k1` beside the real one: bytes, nulls and throws. */
import { secp256k1 as noble } from '@noble/curves/secp256k1.js'
import * as theirs from 'tiny-secp256k1'
import { beforeEach, describe, expect, test } from 'vitest'
import * as ours from '../../src/entries/tiny-secp256k1.js'
import { thrownBy, toBigInt, toHex } from '../support/bytes.js'
import { IN_CI } from '../support/sweeps.js'
import { backends, useBackend } from '../support/wasm.js'
import { bytes32, concat, n, p, range, seeded, withBitFlipped } from './support.js'

const show = (value) =>
  JSON.stringify(value ?? `${value}`, function (name, member) {
    return this[name] instanceof Uint8Array ? `0x${toHex(this[name])}` : member
  })

function outcomeOf(library, name, args) {
  try {
    return show(library[name](...args))
  } catch (error) {
    return `${error.name}: ${error.message}`
  }
}

function expectSame(name, argumentLists) {
  const before = show(argumentLists)
  const differing = argumentLists
    .map((args) => ({
      args,
      ours: outcomeOf(ours, name, args),
      theirs: outcomeOf(theirs, name, args),
    }))
    .filter((each) => each.ours !== each.theirs)
  expect(differing.slice(0, 3).map(show)).toEqual([])
  expect(show(argumentLists)).toBe(before)
}

const combinations = (lists) =>
  lists.reduce((all, list) => all.flatMap((args) => list.map((last) => [...args, last])), [[]])

const prefixed = (prefix, ...parts) => concat(Uint8Array.of(prefix), ...parts)
const MAX = 2n ** 256n - 1n
const NOT_BYTES = [undefined, null, '00'.repeat(32), Array(32).fill(1), new Uint8Array(31)]

const [key, hash] = [seeded('key'), seeded('hash')]
const minusKey = bytes32(n - toBigInt(key))
const long = theirs.pointFromScalar(key, false)
const [x, y] = [long.slice(1, 33), long.slice(33)]
const noX = bytes32(5n)

const scalars = [key, Buffer.from(minusKey), ...[0n, 1n, n - 1n, n, MAX].map(bytes32), ...NOT_BYTES]
const hashes = [hash, ...[0n, n, MAX].map(bytes32), undefined, new Uint8Array(33)]
const extras = [undefined, seeded('extra'), bytes32(0n), null, new Uint8Array(31)]
const xOnlyPoints = [x, noX, bytes32(0n), bytes32(p + 1n), prefixed(2, x), undefined]
const points = [
  ...[0, 2, 3, 4].map((prefix) => prefixed(prefix, x)),
  ...[2, 4, 6, 7].map((prefix) => prefixed(prefix, x, y)),
  ...[noX, bytes32(p + 1n)].map((bad) => prefixed(2, bad)),
  ...[withBitFlipped(long, 500), prefixed(4, x, bytes32(MAX)), new Uint8Array(65)],
  ...[x, Uint8Array.of(0), undefined, toHex(long)],
]
const flags = [undefined, true, false, null]

function signaturesLike(signature) {
  const [r, s] = [signature.slice(0, 32), signature.slice(32)]
  return [
    signature,
    ...[n - toBigInt(s), 0n, n].map((value) => concat(r, bytes32(value))),
    ...[0n, 5n, n].map((value) => concat(bytes32(value), s)),
    ...[signature.slice(1), undefined],
  ]
}
const ecdsaSignatures = signaturesLike(theirs.sign(hash, key))

const tweaked = [key, minusKey, bytes32(0n), bytes32(1n), bytes32(n), undefined]
const tweakResults = [...xOnlyPoints, theirs.xOnlyPointAddTweak(x, bytes32(1n)).xOnlyPubkey]

/** For each function, the values of each argument. Every combination is tried. */
const EDGES = {
  __initializeContext: [],
  isPoint: [points],
  isPointCompressed: [points],
  isXOnlyPoint: [[...xOnlyPoints, ...points]],
  isPrivate: [scalars],
  pointAdd: [points, points, flags],
  pointAddScalar: [points, scalars, flags],
  pointCompress: [points, flags],
  pointFromScalar: [scalars, flags],
  pointMultiply: [points, scalars, flags],
  xOnlyPointFromScalar: [scalars],
  xOnlyPointFromPoint: [points],
  xOnlyPointAddTweak: [xOnlyPoints, scalars],
  xOnlyPointAddTweakCheck: [xOnlyPoints, tweaked, tweakResults, [undefined, 0, 1, 2, null]],
  privateAdd: [scalars, scalars],
  privateSub: [scalars, scalars],
  privateNegate: [scalars],
  sign: [hashes, scalars, extras],
  signRecoverable: [hashes, scalars, extras],
  signSchnorr: [hashes, scalars, extras],
  verify: [[hash, bytes32(0n), undefined], points, ecdsaSignatures, [undefined, true, 1]],
  verifySchnorr: [hashes, xOnlyPoints, signaturesLike(theirs.signSchnorr(hash, key))],
  recover: [hashes, ecdsaSignatures, [0, 1, 2, 3, 4, -1, 0.5, '1', undefined], [undefined, true]],
}

test('it has the same functions, and all are tried', () => {
  expect(Object.keys(ours).sort()).toEqual(Object.keys(theirs).sort())
  expect(Object.keys(EDGES).sort()).toEqual(Object.keys(theirs).sort())
})

describe.each(backends)('on %s', (backend) => {
  beforeEach(() => useBackend(backend))

  test.each(Object.entries(EDGES))('%s on edge cases', (name, lists) =>
    expectSame(name, combinations(lists)),
  )

  test('seeded keys, tweaks and hashes', () => {
    for (const i of range(IN_CI ? 1000 : 30)) {
      const [d, tweak, h] = ['d', 'tweak', 'h'].map((label) => seeded(label + i))
      const point = theirs.pointFromScalar(d, i % 2 === 0)
      const xOnly = theirs.xOnlyPointFromScalar(d)
      const { signature, recoveryId } = theirs.signRecoverable(h, d)
      for (const [name, ...args] of [
        ['isXOnlyPoint', h],
        ['pointFromScalar', d],
        ['pointCompress', point, i % 2 === 1],
        ['pointAdd', point, long],
        ['pointAddScalar', point, tweak],
        ['pointMultiply', point, tweak],
        ['xOnlyPointAddTweak', xOnly, tweak],
        ['privateAdd', d, tweak],
        ['privateSub', d, tweak],
        ['signRecoverable', h, d, i % 3 ? undefined : tweak],
        ['signSchnorr', h, d, i % 3 ? undefined : tweak],
        ['verify', h, point, signature, true],
        ['verify', tweak, point, signature],
        ['verifySchnorr', h, xOnly, theirs.signSchnorr(h, d)],
        ['recover', h, signature, recoveryId],
        ['recover', h, concat(d, tweak), i % 2],
      ]) {
        expectSame(name, [args])
      }
    }
  })

  test('nonce points whose x is n or more', () => {
    const rs = [...range(24).map((i) => BigInt(i + 1)), p - n - 1n, p - n, p - n + 1n]
    const signatures = rs.map((r) => concat(bytes32(r), key))
    expectSame('recover', combinations([[hash], signatures, [2, 3]]))
    const valid = signatures.slice(0, 24).flatMap((signature) => {
      const signer =
        theirs.isXOnlyPoint(signature.slice(0, 32)) && theirs.recover(hash, signature, 2)
      return signer ? [[hash, signer, signature]] : []
    })
    expect(valid.length).toBeGreaterThan(2)
    expect(valid.map((args) => ours.verify(...args))).not.toContain(false)
  })

  test('sums that are the identity', () => {
    // With R = key·G and s = 1, the hash `key` recovers to the identity.
    const signature = concat(x, bytes32(1n))
    expect(ours.recover(key, signature, y[31] & 1)).toBeNull()
    expectSame('recover', combinations([[key], [signature], [0, 1]]))
    const cancelling = bytes32((toBigInt(x) * toBigInt(minusKey)) % n)
    expect(ours.verify(cancelling, long, signature)).toBe(false)
  })

  test('s at the border between low and high', () => {
    for (const [s, isLow] of [
      [n >> 1n, true],
      [(n >> 1n) + 1n, false],
    ]) {
      const signature = concat(x, bytes32(s))
      const args = [hash, theirs.recover(hash, signature, 0), signature]
      expect([ours.verify(...args), ours.verify(...args, true)]).toEqual([true, isLow])
    }
  })
})

test("ECDSA signatures are noble's too", () => {
  for (const extraEntropy of [undefined, seeded('extra')]) {
    const expected = noble.sign(hash, key, { prehash: false, format: 'recovered', extraEntropy })
    const { signature, recoveryId } = ours.signRecoverable(hash, key, extraEntropy)
    expect(prefixed(recoveryId, signature)).toEqual(expected)
  }
})

test('errors also have a code, and that of a point says what is wrong with it', () => {
  expect(thrownBy(() => ours.sign(hash, bytes32(n))).code).toBe('invalid-secret-key')
  expect(thrownBy(() => ours.pointCompress(prefixed(2, noX)))).toMatchObject({
    code: 'invalid-point',
    cause: { code: 'not-on-curve' },
  })
})
