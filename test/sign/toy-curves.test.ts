/**
 * The shipped C on curves so small that equal points, the identity, rejected nonces and an x above
 * n all come up. Every key and every value of each field is tried; CI tries more combinations.
 */
import { describe, expect, test } from 'vitest'
import { signatureCurves } from '../../scripts/kinds/sign/modules.js'
import { failures, SUM_CAPACITY } from '../../src/crypto/sign/layout.js'
import * as signing from '../../src/crypto/sign/sign-abi.js'
import * as verifying from '../../src/crypto/sign/verify-abi.js'
import { failureOf } from '../../src/runtime/status.js'
import { IN_CI } from '../support/sweeps.js'
import { backends, prebuilt } from '../support/wasm.js'
import { range, seeded } from './support.js'
import { toyReference, twoBytes } from './toy-reference.js'

const toys = signatureCurves.filter(([name]) =>
  IN_CI ? name.startsWith('test/') : name === 'test/toy-glv',
)

const hex = (bytes) => Buffer.from(bytes).toString('hex')
const codeOf = (status) => failureOf(failures, status, 'toy').code

describe.each(toys)('%s', { timeout: 120_000 }, (name, curve) => {
  const reference = toyReference(curve)
  const { p, n, points } = reference
  const secrets = range(n).slice(1)
  /** Every value of a coordinate or a scalar, and some that are out of range. */
  const values = [...range(p + 3), 0xffff]
  const signer = signing.startSigner(new WebAssembly.Module(prebuilt(`${name}-sign`)), 2)

  test('every key signs by BIP-340', () => {
    for (const secret of secrets) {
      const [message, aux] = [seeded(secret, secret % 150), seeded(-secret)]
      const expected = reference.schnorrSign(message, secret, aux)
      const outcome = signing.schnorrSign(signer, message, twoBytes(secret), aux)
      expect(expected ? hex(outcome) : codeOf(outcome)).toBe(
        expected ? hex(expected) : 'zero-nonce',
      )
      const publicKey = signing.schnorrPublicKey(signer, twoBytes(secret))
      expect(hex(publicKey)).toBe(hex(twoBytes(points[secret][0])))
    }
  })

  test('a nonce of zero is an error', () => {
    const aux = seeded('aux')
    const number = range(0xffff).find((i) => !reference.schnorrSign(twoBytes(i), 5, aux))
    expect(codeOf(signing.schnorrSign(signer, twoBytes(number), twoBytes(5), aux))).toBe(
      'zero-nonce',
    )
  })

  // Some fifty nonces are rejected for each one that will do, so only CI tries every key.
  test('keys sign by ECDSA, with all four recovery ids among them', () => {
    const ids = new Set()
    for (const secret of secrets.filter((each) => IN_CI || each % 7 === 1)) {
      const [hash, extra] = [(secret * 53) % 0x10000, secret % 2 ? seeded(secret) : undefined]
      const expected = reference.ecdsaSign(hash, secret, extra)
      const made = signing.ecdsaSign(signer, twoBytes(hash), twoBytes(secret), extra)
      expect([hex(made.signature), made.recoveryId]).toEqual([
        hex(expected.signature),
        expected.recoveryId,
      ])
      ids.add(made.recoveryId)
    }
    expect(ids.size).toBe(4)
  })

  const [someX] = points[77]
  const claimOf = (r, s, key, message) => ({
    signature: twoBytes(r, s),
    publicKey: twoBytes(key),
    message,
    holds: reference.schnorrS(r, key, message) === s,
  })
  /** With the right s where there is one, plus `error`. */
  function claimWith(r, key, message, error = 0) {
    return claimOf(r, (reference.schnorrS(r, key, message) ?? 1) + error, key, message)
  }
  const claims = values.flatMap((value) => [
    claimOf(someX, value, points[1][0], twoBytes(0)),
    ...[0, 1, n].flatMap((error) => [
      claimWith(value, someX, twoBytes(value), error),
      claimWith(someX, value, twoBytes(value), error),
      claimWith(value, value, twoBytes(value), error),
    ]),
  ])

  describe.each(backends)('on %s', (backend) => {
    const module = prebuilt(`${name}-verify${backend === 'simd' ? '' : '-relaxed'}`)
    const verifier = verifying.startVerifier(new WebAssembly.Module(module), 2)

    test('Schnorr verdicts on every r, every s and every key', () => {
      expect(claims.filter(({ holds }) => holds).length).toBeGreaterThan(n)
      expect(claims.filter((c) => verifying.schnorrVerify(verifier, c) !== c.holds)).toEqual([])
    })

    // Weights have only 8 bits here, so two false equations could cancel. One alone never passes.
    test('lists of every size, with one false signature or none', () => {
      const [good, bad] = [true, false].map((want) => claims.filter(({ holds }) => holds === want))
      for (let round = 0; round < 600; round++) {
        // The long ones take wider digits, and fill the queue of additions.
        const size = round % 20 ? 1 + (round % 70) : SUM_CAPACITY + 1 - round / 2
        const group = range(size).map((i) => good[(round * 7 + i * (round % 5)) % good.length])
        if (round % 3) group[(round * 11) % size] = bad[(round * 13) % bad.length]
        expect(verifying.schnorrVerdicts(verifier, group, seeded(round))).toEqual(
          group.map(({ holds }) => holds),
        )
        expect(verifying.schnorrVerifyAll(verifier, group, seeded(round))).toBe(round % 3 === 0)
      }
    })

    // That they ever pass shows that a good sum is believed, and that the randomness sets the weights.
    test('opposite errors cancel only when their weights are equal, once in 256 draws', () => {
      const group = [0, 1, -1, 0].map((error, i) => claimWith(someX, someX, twoBytes(i), error))
      const passes = range(2560).filter(
        (draw) => !verifying.schnorrVerdicts(verifier, group, seeded(draw)).includes(false),
      )
      expect(passes.length).toBeGreaterThan(1)
      expect(passes.length).toBeLessThan(25)
    })

    test('ECDSA verdicts on every r, s, hash and key', () => {
      const cases = values.flatMap((value, i) => {
        const secret = 1 + (i % (n - 1))
        const [r, s] = reference.ecdsaWithNonce(value, secret, 1 + ((7 * i) % (n - 1)))
        return [
          [r, s, value, secret],
          [r, n - s, value, secret],
          [r, s + n, value, secret],
          [r + n, s, value, secret],
          [r, s, (r * (n - secret)) % n, secret], // the sum is the identity
          [value, 3, 4, 5],
          [someX % n, value, 4, 5],
          [someX % n, 3, value, 5],
        ]
      })
      const wrong = cases.filter(([r, s, hash, secret], i) => {
        const [x, y] = points[secret]
        const key =
          i % 3 ? { tag: 2 + (y % 2), bytes: twoBytes(x) } : { tag: 4, bytes: twoBytes(x, y) }
        const low = i % 5 === 0
        const status = verifying.ecdsaVerify(verifier, twoBytes(r, s), twoBytes(hash), key, low)
        return (status === 0) !== (reference.ecdsaHolds(r, s, hash, secret) && !(low && 2 * s > n))
      })
      expect(wrong).toEqual([])
    })

    // Recovery shows the whole sum, so it checks g·G + k·P itself, and not only a verdict on it.
    test('recovery with every r and id, and every s beside many hashes', () => {
      const hashes = IN_CI && n < 2000 ? range(n) : [0, 1, 2, 3, 500, n - 2, n - 1]
      const cases = values.flatMap((value) => [
        ...range(4).map((id) => [value, 9, 10, id]),
        ...hashes.map((hash) => [points[1 + (hash % 3)][0], value, hash, value % 2]),
      ])
      const wrong = cases.filter(([r, s, hash, id]) => {
        const key = verifying.ecdsaRecover(verifier, twoBytes(r, s), twoBytes(hash), id, 4)
        const expected = reference.recover(r, s, hash, id)
        return expected
          ? typeof key === 'number' || hex(key) !== `04${hex(twoBytes(...expected))}`
          : typeof key !== 'number'
      })
      expect(wrong).toEqual([])
    })
  })
})
