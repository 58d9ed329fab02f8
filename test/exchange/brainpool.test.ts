import { createECDH } from 'node:crypto'
import * as misc from '@noble/curves/misc.js'
import { beforeAll, describe, expect, test } from 'vitest'
import { SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy, toBytes, toHex } from '../support/bytes.js'
import { thinned } from '../support/sweeps.js'
import { backends, useBackend } from '../support/wasm.js'

const nobleCurves = { ...misc }
const curves = allCurves.filter(({ name }) => name.startsWith('brainpool'))

/** All of them in CI, and otherwise about one in eight. */
const sample = (values) => thinned(values, 8)

describe.each(backends)('on %s', (backend) => {
  beforeAll(() => useBackend(backend))

  describe.each(curves)('$name', (curve) => {
    const noble = nobleCurves[curve.name]
    const { p, n } = noble.Point.CURVE()
    const size = curve.lengths.secretKey
    const scalar = (k) => toBytes(k, size)
    const pointOf = (x, y) => Uint8Array.of(4, ...toBytes(x, size), ...toBytes(y, size))
    const oracle = (k) => {
      const ecdh = createECDH(curve.name)
      ecdh.setPrivateKey(scalar(k))
      return ecdh
    }

    test('runs on that back end, and gives the bytes that noble gives', () => {
      expect(curve.backend()).toBe(backend)
      expect(curve.lengths).toEqual(noble.lengths)
      const seed = Uint8Array.from({ length: curve.lengths.seed }, (_, i) => 255 - i)
      const { secretKey, publicKey } = curve.keygen(seed)
      expect({ secretKey, publicKey }).toEqual(noble.keygen(seed))
      expect(curve.getSharedSecret(secretKey, publicKey, false)).toEqual(
        noble.getSharedSecret(secretKey, publicKey, false),
      )
    })

    // The modules compute on an isomorphic curve, where y has another parity.
    test('agrees with node:crypto in every form', () => {
      const own = oracle(n / 3n)
      const peers = Array.from({ length: 6 }, (_, i) => oracle(n / BigInt(i + 5)))
      expect(new Set(peers.map((peer) => peer.getPublicKey().at(-1) % 2)).size).toBe(2)
      for (const [i, peer] of peers.entries()) {
        const expected = toHex(own.computeSecret(peer.getPublicKey()))
        for (const form of ['compressed', 'uncompressed']) {
          const key = curve.getPublicKey(scalar(n / BigInt(i + 5)), form === 'compressed')
          expect(toHex(key)).toBe(peer.getPublicKey('hex', form))
          expect(toHex(curve.deriveSecret(scalar(n / 3n), key))).toBe(expected)
          expect(toHex(curve.convertPublicKey(key, 'uncompressed'))).toBe(peer.getPublicKey('hex'))
        }
        const compact = curve.convertPublicKey(peer.getPublicKey(), 'compact')
        expect(toHex(curve.deriveSecret(scalar(n / 3n), compact, { form: 'compact' }))).toBe(
          expected,
        )
      }
    })

    test('is right for the scalars that can end on an exceptional addition', () => {
      const small = Array.from({ length: 64 }, (_, i) => BigInt(i + 1))
      const top = 32n ** BigInt(Math.ceil(n.toString(2).length / 5) - 1)
      const twiceTop = Array.from({ length: 16 }, (_, i) => (BigInt(4 * i + 2) * top) % n)
      const peer = oracle(n / 3n).getPublicKey()
      for (const k of sample([...small, ...twiceTop]).flatMap((k) => [k, n - k])) {
        const theirs = oracle(k)
        expect(toHex(curve.getPublicKey(scalar(k), false))).toBe(theirs.getPublicKey('hex'))
        expect(toHex(curve.deriveSecret(scalar(k), peer))).toBe(toHex(theirs.computeSecret(peer)))
      }
    })

    test('a batch takes just the small and large x that OpenSSL takes', () => {
      const own = oracle(n / 7n)
      const keys = Array.from({ length: SMALLEST_BATCH + 1 }, (_, i) => {
        const x = i % 3 === 0 ? BigInt(i / 3) : p + 4n - BigInt(i)
        return Uint8Array.of(2 + (i % 2), ...toBytes(x, size))
      })
      const expected = keys.map((key) => {
        try {
          return toHex(own.computeSecret(key))
        } catch {
          return null
        }
      })
      expect(new Set(expected.map(Boolean)).size).toBe(2)
      expect(curve.deriveSecrets(scalar(n / 7n), keys).map((s) => s && toHex(s))).toEqual(expected)
    })

    test('refuses a key beyond its range, and a point of the twisted form', () => {
      const { x, y } = noble.Point.BASE.toAffine()
      const codeOf = (k, point) => thrownBy(() => curve.deriveSecret(scalar(k), point)).code
      expect(codeOf(n, pointOf(x, y))).toBe('invalid-secret-key')
      expect(codeOf(1n, pointOf(p, y))).toBe('out-of-range')
      expect(codeOf(1n, pointOf(x, p))).toBe('out-of-range')

      const twisted = createECDH(curve.name.replace('r1', 't1'))
      twisted.setPrivateKey(scalar(5n))
      expect(codeOf(1n, twisted.getPublicKey())).toBe('not-on-curve')
    })
  })
})
