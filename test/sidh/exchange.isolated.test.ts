import { createHash } from 'node:crypto'
import { beforeEach, describe, expect, test } from 'vitest'
import { p503, p751 } from '../../src/entries/insecure-sidh.js'
import { setBackend } from '../../src/runtime/backend.js'
import { referenceJson } from '../support/optional.js'
import { firstFew, IN_CI, thinned } from '../support/sweeps.js'
import { knownAnswers } from './known-answers.js'
import { enableRelaxedSimd, fields, fromHex, toHex } from './support.js'

enableRelaxedSimd()
const published = referenceJson('vectors/sidh.json')
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

const secretBits = { p503: [250, 252], p751: [372, 378] }
const secretOf = (party, value) =>
  fromHex(value.toString(16).padStart(2 * party.lengths.secretKey, '0')).reverse()

describe.each([
  ['simd', 'simd'],
  ['relaxed-simd', 'auto'],
])('on %s', (backend, choice) => {
  beforeEach(() => setBackend(choice))

  describe.each([p503, p751])('$name', (sidh) => {
    const { name, alice, bob } = sidh

    test('runs the build that was chosen', () => expect(sidh.backend()).toBe(backend))

    test('gives the pinned known answer', () => {
      const known = knownAnswers[name]
      const [a, b] = [fromHex(known.aliceSecret), fromHex(known.bobSecret)]
      const [aliceKey, bobKey] = [alice.getPublicKey(a), bob.getPublicKey(b)]
      expect([sha256(aliceKey), sha256(bobKey)]).toEqual([known.aliceKeyHash, known.bobKeyHash])
      expect(toHex(alice.deriveSecret(a, bobKey))).toBe(known.shared)
      expect(toHex(bob.deriveSecret(b, aliceKey))).toBe(known.shared)
    })

    test.skipIf(!published)('gives every published vector', () => {
      const vectors = published.vectors.filter(({ params }) => params === name)
      expect(vectors.length).toBeGreaterThan(0)
      for (const { skA, pkA, skB, pkB, shared } of thinned(vectors, 16)) {
        expect(toHex(alice.getPublicKey(fromHex(skA)))).toBe(pkA)
        expect(toHex(bob.getPublicKey(fromHex(skB)))).toBe(pkB)
        expect(toHex(alice.deriveSecret(fromHex(skA), fromHex(pkB)))).toBe(shared)
        expect(toHex(bob.deriveSecret(fromHex(skB), fromHex(pkA)))).toBe(shared)
      }
    })

    test('agrees on a different secret in each random exchange', () => {
      const count = IN_CI ? 4 : 2
      const secrets = Array.from({ length: count }, () => {
        const [a, b] = [alice.keygen(), bob.keygen()]
        expect(alice.getPublicKey(a.secretKey)).toEqual(a.publicKey)
        const secret = alice.deriveSecret(a.secretKey, b.publicKey)
        expect(bob.deriveSecret(b.secretKey, a.publicKey)).toEqual(secret)
        return toHex(secret)
      })
      expect(new Set(secrets).size).toBe(count)
    })

    test('takes the least and the greatest secrets, and none beyond', () => {
      const [aliceLimit, bobLimit] = secretBits[name].map((bits) => 1n << BigInt(bits))
      for (const values of [
        [0n, 0n],
        [1n, bobLimit - 1n],
        [aliceLimit - 1n, 1n],
      ]) {
        const [a, b] = [secretOf(alice, values[0]), secretOf(bob, values[1])]
        const secret = alice.deriveSecret(a, bob.getPublicKey(b))
        expect(bob.deriveSecret(b, alice.getPublicKey(a))).toEqual(secret)
      }
      const refused = expect.objectContaining({ code: 'invalid-secret-key' })
      for (const [self, other, limit] of [
        [alice, bob, aliceLimit],
        [bob, alice, bobLimit],
      ]) {
        const secretKey = secretOf(self, limit)
        expect(() => self.getPublicKey(secretKey)).toThrow(refused)
        expect(() => self.deriveSecret(secretKey, other.keygen().publicKey)).toThrow(refused)
      }
    })

    describe.each([
      ['alice', alice, bob],
      ['bob', bob, alice],
    ])('%s refuses', (role, self, other) => {
      const { p, fieldBytes, of, add, sub, mul, div, encode, decode } = fields[name]
      const [zero, one] = [of(0), of(1)]
      const square = (x) => mul(x, x)
      const twice = (x, a) =>
        div(square(sub(square(x), one)), mul(of(4), x, add(square(x), mul(a, x), one)))
      function thrice(x, a) {
        const double = twice(x, a)
        return div(square(sub(mul(x, double), one)), mul(x, square(sub(x, double))))
      }
      function curveOf(P, Q, R) {
        const pairs = add(mul(P, Q), mul(P, R), mul(Q, R))
        return sub(div(square(sub(one, pairs)), mul(of(4), P, Q, R)), add(P, Q, R))
      }
      /** The verdict must not depend on the secret, though its residues modulo 2 and 3 change the kernel. */
      function expectRefusal(key, code, secrets = firstFew(name === 'p503' ? 3 : 1, [0n, 1n, 2n])) {
        for (const secret of secrets) {
          const derive = () => self.deriveSecret(secretOf(self, secret), key)
          expect(derive).toThrow(expect.objectContaining({ code }))
        }
      }
      const honestKey = () => other.getPublicKey(secretOf(other, 12345n))

      test('a value of p or more, wherever it stands', () => {
        const key = honestKey()
        for (let i = 0; i < 6; i++) {
          for (const value of [p, 2n ** BigInt(8 * fieldBytes) - 1n]) {
            const damaged = key.slice()
            damaged.set(encode([value]), i * fieldBytes)
            expectRefusal(damaged, 'out-of-range', [1n])
          }
        }
      })

      test('keys that are no basis', () => {
        const [P, Q, R] = decode(honestKey())
        const a = curveOf(P, Q, R)
        const byDegree = role === 'alice' ? twice : thrice
        const keys = [
          [zero, zero, zero],
          [zero, Q, R],
          [P, zero, R],
          [P, Q, zero],
          [one, one, one],
          [of(-1, -1), of(-1, -1), of(-1, -1)],
          [P, P, P],
          [P, Q, add(R, one)],
          [P, P, twice(P, a)], // of full order, but dependent
          [Q, Q, twice(Q, a)],
          [P, Q, R].map((x) => byDegree(x, a)), // independent, but of too low an order
          [P, twice(P, of(2)), P], // on the singular curves
          [P, twice(P, of(-2)), P],
          ...(role === 'alice' ? [[Q, P, R]] : []), // a basis, but Q is not above (0, 0)
        ]
        for (const key of keys) expectRefusal(encode(...key), 'degenerate-key')
      })

      test('a key made in its own role, and works afterwards', () => {
        const [own, peer] = [self.keygen(), other.keygen()]
        expect(() => self.deriveSecret(own.secretKey, own.publicKey)).toThrow(`made by ${role}`)
        const secret = self.deriveSecret(own.secretKey, peer.publicKey)
        expect(secret).toEqual(other.deriveSecret(peer.secretKey, own.publicKey))
      })
    })
  })
})

test('lengths are those of the specification', () => {
  const table = [p503.alice, p503.bob, p751.alice, p751.bob].map(({ lengths }) => lengths)
  expect(table.map(Object.values)).toEqual([
    [32, 378, 126],
    [32, 378, 126],
    [47, 564, 188],
    [48, 564, 188],
  ])
})

test('wrong types and lengths are named', () => {
  const { alice } = p751
  const secretKey = new Uint8Array(47)
  expect(() => alice.getPublicKey(new Uint8Array(48))).toThrow(
    "Alice's p751 secret key must be 47 bytes long, not 48.",
  )
  expect(() => alice.deriveSecret(secretKey, new Uint8Array(378))).toThrow(
    "Bob's p751 public key must be 564 bytes long, not 378.",
  )
  const wrongType = expect.objectContaining({ code: 'wrong-type' })
  expect(() => alice.getPublicKey('00'.repeat(47))).toThrow(wrongType)
  expect(() => alice.deriveSecret(secretKey)).toThrow(wrongType)
})
