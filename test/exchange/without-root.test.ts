/** A compressed peer is accepted by Jacobi's symbol where only x is wanted, and by its root elsewhere. */
import { createHash } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { secp256k1 } from '../../src/entries/index.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy, toBytes } from '../support/bytes.js'
import { IN_CI } from '../support/sweeps.js'
import { backends, useBackend } from '../support/wasm.js'

const primeCurves = allCurves.filter(
  (curve) => 'convertPublicKey' in curve && !('multiplyCollapsed' in curve),
)

/** Both ways, singly and in a batch, must agree. Gives which of the keys are valid. */
function compareWithRoot(curve, keys, secretKey = curve.utils.randomSecretKey()) {
  const whole = curve.deriveSecrets(secretKey, keys, { output: 'compressed' })
  const expected = whole.map((point) => point?.slice(1) ?? null)
  expect(curve.deriveSecrets(secretKey, keys)).toEqual(expected)
  for (const [index, key] of keys.entries()) {
    const derive = () => curve.deriveSecret(secretKey, key)
    if (expected[index]) expect(derive()).toEqual(expected[index])
    else expect(thrownBy(derive).code).toBe(thrownBy(() => curve.prepare(key)).code)
  }
  return expected.map(Boolean)
}

describe.each(backends)('on %s', (backend) => {
  beforeAll(() => useBackend(backend))
  afterAll(() => useBackend('auto'))

  test.each(primeCurves)('$name: any x, among uncompressed keys', (curve) => {
    const size = curve.lengths.secretKey
    const keys = Array.from({ length: SMALLEST_BATCH + 1 }, (_, i) => {
      if (i % 7 === 6) return curve.getPublicKey(toBytes(BigInt(i), size), false)
      const x = createHash('shake256', { outputLength: size }).update(`x ${i}`).digest()
      if (i > 3) x[0] &= 1
      return Uint8Array.of(2 + (i % 2), ...x)
    })
    expect(new Set(compareWithRoot(curve, keys))).toEqual(new Set([true, false]))
  })

  test.each(primeCurves)('$name: secret keys whose last addition meets equal points', (curve) => {
    const size = curve.lengths.secretKey
    const peer = curve.keygen().publicKey
    for (let k = 1n; k < 64n; k += IN_CI || size <= 32 ? 1n : 9n) {
      const secretKey = toBytes(k, size)
      expect(curve.deriveSecret(secretKey, peer)).toEqual(
        curve.getSharedSecret(secretKey, peer).slice(1),
      )
    }
  })

  test('secp256k1: a y² that has long runs of zeros or of ones, or is close to p', () => {
    const p = 2n ** 256n - 2n ** 32n - 977n
    const power = (base, exponent) =>
      [...exponent.toString(2)].reduce((r, bit) => (r * r * (bit === '1' ? base : 1n)) % p, 1n)
    const shifts = [0, 1, 2, 59, 60, 61, 62, 119, 120, 121, 179, 180, 181, 239, 240, 241, 254]
    const cases = shifts
      .flatMap((shift) => [1n, 3n].map((odd) => odd << BigInt(shift)))
      .flatMap((value) => [value, value + 1n, value - 1n, p - value])
      // p is 7 modulo 9, so this is a cube root if there is one.
      .map((square) => ({ square, x: power((square + p - 7n) % p, (p + 2n) / 9n) }))
      .filter(({ square, x }) => (x ** 3n + 7n) % p === square)
    expect(cases.length).toBeGreaterThan(30)
    const keys = cases.map(({ x }) => Uint8Array.of(2, ...toBytes(x, 32)))
    expect(compareWithRoot(secp256k1, keys)).toEqual(
      cases.map(({ square }) => power(square, (p - 1n) / 2n) === 1n),
    )
  })
})
