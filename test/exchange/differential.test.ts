import { createECDH } from 'node:crypto'
import { x25519 as nobleX25519 } from '@noble/curves/ed25519.js'
import fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { weierstrassCurves } from '../../src/catalog/prime-curves.js'
import { BATCH_CAPACITY, SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { x25519 } from '../../src/entries/index.js'
import { toBigInt, toBytes, toHex } from '../support/bytes.js'
import { IN_CI, runsOf, thinned } from '../support/sweeps.js'
import { backends, useBackend } from '../support/wasm.js'
import { primeCurves } from './curves.js'

const settings = { seed: 2, numRuns: runsOf(25) }
const bytesOf = (length) => fc.uint8Array({ minLength: length, maxLength: length })

describe.each(backends)('on %s', (backend) => {
  beforeAll(() => useBackend(backend))

  describe.each(primeCurves)('$name', ({ name, curve, openssl, noble }) => {
    const { n } = weierstrassCurves.find((record) => record.name === name)
    const size = curve.lengths.secretKey
    const secretKeys = fc.bigInt(1n, n - 1n).map((k) => toBytes(k, size))
    const oracle = (secretKey) => {
      const ecdh = createECDH(openssl)
      ecdh.setPrivateKey(secretKey)
      return ecdh
    }

    test('agrees with node:crypto in every form', () => {
      const property = fc.property(secretKeys, secretKeys, (own, other) => {
        const peer = oracle(other)
        const expected = toHex(oracle(own).computeSecret(peer.getPublicKey()))
        for (const form of ['compressed', 'uncompressed']) {
          const key = peer.getPublicKey(undefined, form)
          expect(toHex(curve.getPublicKey(other, form === 'compressed'))).toBe(toHex(key))
          expect(toHex(curve.deriveSecret(own, key))).toBe(expected)
          for (const to of ['compressed', 'uncompressed']) {
            expect(toHex(curve.convertPublicKey(key, to))).toBe(peer.getPublicKey('hex', to))
          }
          const compact = curve.convertPublicKey(key, 'compact')
          expect(toHex(curve.deriveSecret(own, compact, { form: 'compact' }))).toBe(expected)
          const even = curve.convertPublicKey(compact, 'compressed', { form: 'compact' })
          expect(toHex(even)).toBe(`02${peer.getPublicKey('hex', 'compressed').slice(2)}`)
        }
      })
      fc.assert(property, settings)
    })

    test('is right for the scalars that can end on an exceptional addition', () => {
      const near = (centre) => Array.from({ length: 129 }, (_, i) => centre + BigInt(i - 64))
      // With a fixed base it is the top window, added last, that can equal the sum of the rest.
      const top = 32n ** BigInt(Math.ceil(n.toString(2).length / 5) - 1)
      const twiceTop = Array.from({ length: 16 }, (_, i) => BigInt(4 * i + 2) * top)
      const scalars = [...near(0n), ...near(n), ...twiceTop.flatMap((k) => [k % n, n - (k % n)])]
      const peer = oracle(toBytes(n / 3n, size)).getPublicKey()
      for (const k of thinned(
        scalars.filter((k) => k > 0n && k < n),
        size > 32 ? 9 : 1,
      )) {
        const secretKey = toBytes(k, size)
        const theirs = oracle(secretKey)
        const expected = toHex(theirs.computeSecret(peer))
        expect(toHex(curve.getPublicKey(secretKey, false))).toBe(theirs.getPublicKey('hex'))
        expect(toHex(curve.deriveSecret(secretKey, peer))).toBe(expected)
        if (k < 64n)
          expect(
            toHex(curve.deriveSecrets(secretKey, Array(SMALLEST_BATCH).fill(peer)).at(-1)),
          ).toBe(expected)
      }
    })

    test('keeps the leading zeros of a secret', () => {
      const own = oracle(toBytes(n / 5n, size))
      const short = []
      for (let first = 1; first <= 2000 && short.length < 3; first += 100) {
        const peers = Array.from({ length: 100 }, (_, i) =>
          curve.getPublicKey(toBytes(BigInt(first + i), size)),
        )
        const secrets = curve.deriveSecrets(toBytes(n / 5n, size), peers)
        short.push(...peers.filter((_, i) => secrets[i][0] === 0).slice(0, 3 - short.length))
      }
      expect(short.length).toBe(3)
      for (const peer of short) {
        expect(toHex(curve.deriveSecret(toBytes(n / 5n, size), peer))).toBe(
          toHex(own.computeSecret(peer)),
        )
      }
    })

    test.each([
      0,
      1,
      2,
      SMALLEST_BATCH - 1,
      SMALLEST_BATCH,
      SMALLEST_BATCH + 1,
      ...(IN_CI || name === 'P-256' ? [BATCH_CAPACITY + 1] : []),
    ])('a batch of %i fails only in its bad slots', (count) => {
      const secretKey = toBytes(n / 7n, size)
      const own = oracle(secretKey)
      const keys = Array.from({ length: count }, (_, i) => {
        const key = curve.getPublicKey(toBytes(n / BigInt(i + 2), size), i % 3 === 0)
        if (i % 5 === 1) key[key.length - 1] ^= 1 // still on the curve about half the time, if compressed
        if (i % 11 === 7) key.fill(0xff, 1)
        return count > BATCH_CAPACITY && i % 50 === 49 ? [key.subarray(1), key] : [key]
      }).flat()
      const expected = keys.map((key) => {
        try {
          return key[0] > 4 ? null : toHex(own.computeSecret(key))
        } catch {
          return null
        }
      })
      expect(curve.deriveSecrets(secretKey, keys).map((s) => s && toHex(s))).toEqual(expected)
    })

    test('reduces seeds as FIPS 186-5 does', () => {
      const { seed: length } = curve.lengths
      const edges = [0n, n - 2n, n - 1n, n, 256n ** BigInt(length) - 1n, (n - 1n) << 90n]
      const seeds = fc.oneof(
        bytesOf(length),
        fc.constantFrom(...edges.map((e) => toBytes(e, length))),
      )
      const property = fc.property(seeds, (seed) => {
        expect(toBigInt(curve.utils.randomSecretKey(seed))).toBe((toBigInt(seed) % (n - 1n)) + 1n)
      })
      fc.assert(property, { ...settings, numRuns: 300 })
    })

    if (noble) {
      test('gives the bytes that noble gives', () => {
        expect(curve.lengths).toEqual(noble.lengths)
        const seeds = bytesOf(curve.lengths.seed)
        const property = fc.property(seeds, seeds, fc.boolean(), (first, second, isCompressed) => {
          const { secretKey } = curve.keygen(first)
          const peer = noble.keygen(second)
          expect(curve.keygen(second)).toEqual(peer)
          expect(curve.getSharedSecret(secretKey, peer.publicKey, isCompressed)).toEqual(
            noble.getSharedSecret(secretKey, peer.publicKey, isCompressed),
          )
        })
        fc.assert(property, settings)
      })
    }
  })

  test('secp256k1 is right where a half of the split scalar is tiny', () => {
    const { curve, openssl } = primeCurves.find(({ name }) => name === 'secp256k1')
    const { n } = weierstrassCurves.find(({ name }) => name === 'secp256k1')
    const lambda = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72n
    expect((lambda * lambda + lambda + 1n) % n).toBe(0n)
    const peer = curve.getPublicKey(toBytes(n / 3n, 32))
    const digits = Array.from({ length: 63 }, (_, i) => BigInt(i + 1))
    for (const root of [lambda, n - 1n - lambda]) {
      for (const digit of thinned(digits, 7)) {
        for (const k of [
          digit * root,
          digit * (root + 1n),
          digit * (root + 2n),
          digit * (n - root),
        ]) {
          const secretKey = toBytes(k % n, 32)
          const ecdh = createECDH(openssl)
          ecdh.setPrivateKey(secretKey)
          const expected = toHex(ecdh.computeSecret(peer))
          expect(toHex(curve.deriveSecret(secretKey, peer))).toBe(expected)
          // ±22λ end on an addition of equal points, which a batch handles in code of its own.
          if (digit === 22n)
            expect(
              toHex(curve.deriveSecrets(secretKey, Array(SMALLEST_BATCH).fill(peer)).at(-1)),
            ).toBe(expected)
        }
      }
    }
  })

  test('X25519 agrees with noble on any bytes: the twist, the top bit, u above p', () => {
    const p = 2n ** 255n - 19n
    const edges = [2n, p - 2n, p + 2n, p + 18n, 2n ** 256n - 1n].map((u) =>
      toBytes(u, 32).reverse(),
    )
    const scalars = fc.oneof(
      bytesOf(32),
      fc.constantFrom(new Uint8Array(32), new Uint8Array(32).fill(255)),
    )
    const points = fc.array(fc.oneof(bytesOf(32), fc.constantFrom(...edges)), { maxLength: 3 })
    const property = fc.property(scalars, points, (secretKey, peers) => {
      expect(x25519.keygen(secretKey)).toEqual(nobleX25519.keygen(secretKey))
      const expected = peers.map((peer) => nobleX25519.getSharedSecret(secretKey, peer))
      expect(peers.map((peer) => x25519.getSharedSecret(secretKey, peer))).toEqual(expected)
      expect(x25519.deriveSecrets(secretKey, peers)).toEqual(expected)
    })
    fc.assert(property, { ...settings, numRuns: runsOf(200) })
    expect([x25519.lengths, x25519.GuBytes]).toEqual([nobleX25519.lengths, nobleX25519.GuBytes])
  })
})
