/** Whatever a caller does to a call, the real modules give right answers afterwards, or an error. */
import { x25519 as noble } from '@noble/curves/ed25519.js'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { allModules } from '../../scripts/wasm/all.js'
import { findCurveName } from '../../src/catalog/names.js'
import { SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { p256, x25519 } from '../../src/entries/index.js'
import { p503, p503Lab } from '../../src/entries/insecure-sidh.js'
import { getVariant } from '../../src/entries/lab.js'
import { createPool } from '../../src/entries/pool.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { thrownBy } from '../support/bytes.js'
import { climbFromOverflow, timeOut } from '../support/interruptions.js'
import { watchModules } from '../support/memories.js'
import { hasRelaxedSimd } from '../support/wasm.js'

afterEach(() => vi.unstubAllGlobals().restoreAllMocks())

/** `call` must give the same as ever after each kind of interruption. */
function survives(call, timeouts = 12) {
  const expected = call()
  for (let i = 0; i < timeouts; i++) timeOut(call)
  expect(call()).toEqual(expected)
  const { result, overflows, others } = climbFromOverflow(call)
  expect(overflows).toBeGreaterThan(3)
  expect([result, others]).toEqual([expected, []])
  expect(call()).toEqual(expected)
}

describe.each(allCurves)('$name', (curve) => {
  const watched = watchModules(() => curve.keygen())
  const { secretKey, publicKey } = curve.keygen()
  const derive = () => curve.deriveSecret(secretKey, publicKey)

  test('runs its relaxed build wherever it has one and the engine takes it', () => {
    const hasBoth = allModules.some(
      ({ name }) => name === `${findCurveName(curve.name).id}-relaxed`,
    )
    expect(curve.backend()).toBe(hasBoth && hasRelaxedSimd ? 'relaxed-simd' : 'simd')
  })

  test('works after timeouts and stack overflows', () => survives(derive))

  test('the next call wipes what an interrupted batch left', () => {
    derive()
    const clean = watched.snapshot()
    const peers = Array(4 * SMALLEST_BATCH).fill(publicKey)
    const wasCaught = () => {
      timeOut(() => curve.deriveSecrets(secretKey, peers))
      return watched.holds(secretKey.subarray(1, -1))
    }
    expect(Array.from({ length: 50 }).some(wasCaught)).toBe(true)
    derive()
    expect(watched.snapshot().equals(clean)).toBe(true)
  })

  test('refuses a Proxy, and runs none of its traps inside a call', () => {
    const get = (target, name) => {
      expect(watched.holds(secretKey.subarray(1, -1))).toBe(false)
      curve.keygen()
      return target[name]
    }
    for (const call of [
      () => curve.deriveSecret(secretKey, new Proxy(publicKey, { get })),
      () => curve.deriveSecret(new Proxy(secretKey, { get }), publicKey),
      () => curve.deriveSecrets(secretKey, [new Proxy(publicKey, { get })]),
    ]) {
      expect(thrownBy(call)).toMatchObject({
        code: 'wrong-type',
        message: expect.stringContaining('Proxy'),
      })
    }
  })

  test('believes no length that a key claims for itself', () => {
    const claiming = (real) =>
      Object.defineProperty(real.slice(0, 1), 'length', { value: real.length })
    expect(thrownBy(() => curve.deriveSecret(claiming(secretKey), publicKey)).code).toBe(
      'wrong-length',
    )
    expect(thrownBy(() => curve.deriveSecret(secretKey, claiming(publicKey))).code).toBe(
      'wrong-length',
    )
    expect(curve.deriveSecrets(secretKey, [claiming(publicKey)])).toEqual([null])
  })

  test('refuses a secret key that a getter shrinks', async () => {
    const pool = createPool()
    for (const [deriveSecrets, where] of [
      [curve.deriveSecrets, 'keys'],
      [curve.deriveSecrets, 'form'],
      [(...call) => pool.deriveSecrets(curve, ...call), 'keys'],
      [(...call) => pool.deriveSecrets(curve, ...call), 'signal'],
    ]) {
      const buffer = new ArrayBuffer(secretKey.length, { maxByteLength: secretKey.length })
      const key = new Uint8Array(buffer)
      key.set(secretKey)
      const [keys, options] = [[publicKey, publicKey], {}]
      const [object, name, value] = where === 'keys' ? [keys, 1, publicKey] : [options, where]
      Object.defineProperty(object, name, { get: () => buffer.resize(0) ?? value })
      await expect(async () => deriveSecrets(key, keys, options)).rejects.toMatchObject({
        code: 'wrong-length',
      })
    }
  })

  test('makes no key from a getRandomValues that does nothing', () => {
    vi.stubGlobal('crypto', { getRandomValues: (bytes) => bytes })
    expect(thrownBy(curve.keygen).code).toBe('no-randomness')
  })

  test('shows a polyfill no memory of a module, and lets it call back', () => {
    const real = crypto
    const expected = derive()
    const getRandomValues = vi.fn((bytes) => {
      expect([watched.shares(bytes), derive()]).toEqual([false, expected])
      return real.getRandomValues(bytes).slice()
    })
    vi.stubGlobal('crypto', { getRandomValues })
    expect(curve.keygen().secretKey.subarray(1)).toEqual(
      getRandomValues.mock.results.at(-1).value.subarray(1),
    )
  })
})

test('a call that a patched built-in starts inside another spoils no result', () => {
  const [own, peer] = [noble.keygen(), noble.keygen()]
  const { set } = Uint8Array.prototype
  vi.spyOn(Uint8Array.prototype, 'set').mockImplementation(function (source, at) {
    if (source === peer.publicKey) x25519.getPublicKey(peer.secretKey)
    set.call(this, source, at)
  })
  expect(thrownBy(() => x25519.deriveSecret(own.secretKey, peer.publicKey)).code).toBe('reentered')
})

test('SIDH works after timeouts and stack overflows, and needs real randomness', () => {
  const { keygen, getPublicKey } = p503.alice
  const { secretKey } = keygen()
  survives(() => getPublicKey(secretKey))
  const operation = p503Lab.operation(p503Lab.operationIds[0])
  survives(() => [operation.repeat(20), operation.result(), operation.count()], 40)
  vi.stubGlobal('crypto', { getRandomValues() {} })
  expect(thrownBy(p503.bob.keygen).code).toBe('no-randomness')
})

test.each(['P-256/jacobian/wnaf4/safegcd', 'B-163/lopez-dahab-x/ladder/itoh-tsujii'])(
  'the lab works after timeouts and stack overflows: %s',
  (id) => {
    const variant = getVariant(id)
    survives(() => [variant.multiply(2n ** 160n - 5n), variant.count(77n)], 40)
  },
)

test('getSharedSecret advises only what works on an x-only key', () => {
  const { secretKey, publicKey } = p256.keygen()
  const x = publicKey.subarray(1)
  expect(() => p256.getSharedSecret(secretKey, x)).toThrow(
    "use deriveSecret with { form: 'compact' }",
  )
  expect(() => p256.deriveSecret(secretKey, x)).toThrow("pass { form: 'compact' }")
})
