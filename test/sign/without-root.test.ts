/**
 * Verifying with no square root (wasm/curve/weierstrass/match_without_root_var.h). Each key is tried
 * with every r, whether or not either is on the curve. The tiny curve adds every s to each such
 * pair, and CI tries all its keys. A larger curve adds the s that suit ±R and ±P, which are the
 * nearest misses.
 */
import { describe, expect, test } from 'vitest'
import { signatureCurves } from '../../scripts/kinds/sign/modules.js'
import { tinyCurve } from '../../scripts/kinds/verify/build.js'
import { DIGEST_BYTES, statusOf } from '../../src/crypto/sign/layout.js'
import { startVerifier } from '../../src/crypto/sign/verify-abi.js'
import { IN_CI } from '../support/sweeps.js'
import { backends, prebuilt } from '../support/wasm.js'
import { range } from './support.js'
import { toyReference } from './toy-reference.js'

const toys = [tinyCurve, ...signatureCurves.filter(([name]) => name.startsWith('test/'))]
const [OK, BAD_SIGNATURE, NOT_ON_CURVE, OUT_OF_RANGE] = [
  0,
  ...['bad-signature', 'not-on-curve', 'out-of-range'].map(statusOf),
]

describe.each(toys)('%s', { timeout: 120_000 }, (name, curve) => {
  const { p, n, evenLogs, over, ecdsaHolds } = toyReference(curve)
  const isTiny = name === tinyCurve[0]
  const size = isTiny ? 1 : 2
  const values = range(p + 1)
  const keyCount = isTiny ? (IN_CI ? p + 1 : 8) : Math.ceil((IN_CI ? 40_000 : 2500) / p)
  /** From the generator's x, in steps that reach every value. */
  const keys = range(keyCount).map((i) => (Number(curve.gx) + 11 * i) % (p + 1))
  const everyS = range(n + 1)

  /** Calls `visit` with each key, each r, and a challenge or hash that varies with both. */
  function sweep(visit) {
    for (const key of keys) for (const r of values) visit(key, r, (5 * key + 3 * r) % n)
  }

  /** `solve` gives s from the logarithms of R and P. An x that has no point takes a made-up one. */
  function candidates(key, r, solve) {
    if (isTiny) return everyS
    const [nonce, secret] = [r, key].map((x) => evenLogs.get(x) ?? 1 + (x % (n - 1)))
    return [nonce, n - nonce].flatMap((k) => [solve(k, secret), solve(k, n - secret)])
  }

  describe.each(backends)('on %s', (backend) => {
    const module = prebuilt(`${name}-verify${backend === 'simd' ? '' : '-relaxed'}`)
    const { exports, heap, claimsAddress, ecdsaAddress } = startVerifier(
      new WebAssembly.Module(module),
      size,
    )
    /** Writes a number whose last byte lies just before `end`. */
    function write(end, value) {
      heap[end - size] = value >> 8
      heap[end - 1] = value & 255
    }

    test('Schnorr', () => {
      const wrong = []
      let accepted = 0
      sweep((key, r, e) => {
        write(claimsAddress + size, r)
        write(claimsAddress + 3 * size, key)
        write(claimsAddress + 3 * size + DIGEST_BYTES, e)
        const rightS = (evenLogs.get(r) + e * evenLogs.get(key)) % n
        for (const s of candidates(key, r, (nonce, secret) => (nonce + e * secret) % n)) {
          write(claimsAddress + 2 * size, s)
          const verdict = exports.schnorr_verify(0)
          accepted += verdict
          if (verdict !== Number(s === rightS)) wrong.push({ key, r, s, e })
        }
      })
      expect(wrong.slice(0, 5)).toEqual([])
      expect(accepted).toBeGreaterThan(p / 8)
    })

    test('ECDSA with a compressed key', () => {
      const wrong = []
      let accepted = 0
      sweep((key, r, hash) => {
        write(ecdsaAddress + size, r)
        write(ecdsaAddress + 3 * size, hash)
        write(ecdsaAddress + 4 * size + 1, key)
        // The nonce's x is r + n where r itself has no point.
        const x = evenLogs.has(r) ? r : r + n
        const log = evenLogs.get(key)
        for (const s of candidates(key, x, (nonce, secret) => over(hash + r * secret, nonce))) {
          write(ecdsaAddress + 2 * size, s)
          for (const parity of [0, 1]) {
            heap[ecdsaAddress + 3 * size] = 2 + parity
            let expected = key < p ? NOT_ON_CURVE : OUT_OF_RANGE
            if (log) expected = ecdsaHolds(r, s, hash, parity ? n - log : log) ? OK : BAD_SIGNATURE
            accepted += Number(expected === OK)
            if (exports.ecdsa_verify(0) !== expected) wrong.push({ key, parity, r, s, hash })
          }
        }
      })
      expect(wrong.slice(0, 5)).toEqual([])
      expect(accepted).toBeGreaterThan(p / 8)
    })
  })
})
