import { beforeAll, describe, expect, test } from 'vitest'
import { SMALLEST_BATCH } from '../../src/crypto/common/layout.js'
import { x25519 } from '../../src/entries/index.js'
import { fromHex, thrownBy, toHex } from '../support/bytes.js'
import { referenceJson } from '../support/optional.js'
import { backends, useBackend } from '../support/wasm.js'
import { primeCurves } from './curves.js'

const [ecdh, keypairs, validity, rfc, wpt] = [
  'ecdh-cavp',
  'keypair-cavp',
  'pkv-cavp',
  'rfc',
  'webcrypto-wpt',
].map((name) => referenceJson(`vectors/${name}.json`))

/** Each vector on a prime curve of ours, with that curve. */
function onOurCurves(vectors) {
  const found = vectors.flatMap((vector) =>
    primeCurves.filter(({ name }) => name === vector.curve).map(({ curve }) => [curve, vector]),
  )
  expect(found.length).toBeGreaterThan(0)
  return found
}

describe.skipIf(!ecdh).each(backends)('published vectors on %s', (backend) => {
  beforeAll(() => useBackend(backend))

  test('run on that back end', () => {
    for (const curve of [x25519, ...primeCurves.map(({ curve }) => curve)]) {
      expect(curve.backend()).toBe(curve.name === 'P-192' ? 'simd' : backend)
    }
  })

  test('NIST ECC CDH, singly and in a batch', () => {
    for (const [curve, { d, x, y, peerX, peerY, z }] of onOurCurves(ecdh.vectors)) {
      const [secretKey, peer] = [fromHex(d), fromHex(`04${peerX}${peerY}`)]
      expect(toHex(curve.getPublicKey(secretKey, false))).toBe(`04${x}${y}`)
      expect(toHex(curve.deriveSecret(secretKey, peer))).toBe(z)
      expect(toHex(curve.deriveSecret(secretKey, peer, { cofactor: true }))).toBe(z)
      expect(toHex(curve.deriveSecret(secretKey, fromHex(peerX), { form: 'compact' }))).toBe(z)
      const batch = curve.deriveSecrets(secretKey, Array(SMALLEST_BATCH).fill(peer))
      expect(new Set(batch.map(toHex))).toEqual(new Set([z]))
    }
  })

  test('key pairs', () => {
    for (const [curve, { d, x, y }] of onOurCurves(keypairs.vectors)) {
      expect(toHex(curve.getPublicKey(fromHex(d), false))).toBe(`04${x}${y}`)
    }
  })

  test('NIST public key validation', () => {
    for (const [curve, { x, y, valid, reason }] of onOurCurves(validity.vectors)) {
      const key = fromHex(`04${x}${y}`)
      expect(curve.utils.isValidPublicKey(key)).toBe(valid)
      if (valid) continue
      const fits = key.length === curve.lengths.publicKeyUncompressed
      const { code } = thrownBy(() => curve.convertPublicKey(key, 'compressed'))
      expect(code).toBe(fits ? reason : 'wrong-length')
    }
  })

  test('RFC 5903', () => {
    for (const [curve, { dA, xA, yA, dB, xB, yB, z }] of onOurCurves(rfc.rfc5903)) {
      expect(toHex(curve.deriveSecret(fromHex(dA), fromHex(`04${xB}${yB}`)))).toBe(z)
      expect(toHex(curve.deriveSecret(fromHex(dB), fromHex(`04${xA}${yA}`)))).toBe(z)
    }
  })

  test('RFC 7748', () => {
    for (const { scalar, u, out } of rfc.x25519) {
      expect(toHex(x25519.scalarMult(fromHex(scalar), fromHex(u)))).toBe(out)
      expect(x25519.deriveSecrets(fromHex(scalar), [fromHex(u)]).map(toHex)).toEqual([out])
    }
    for (const { skA, pkA, skB, pkB, shared } of rfc.x25519Exchange) {
      expect(toHex(x25519.getPublicKey(fromHex(skA)))).toBe(pkA)
      expect(toHex(x25519.getPublicKey(fromHex(skB)))).toBe(pkB)
      expect(toHex(x25519.deriveSecret(fromHex(skA), fromHex(pkB)))).toBe(shared)
    }
    for (const { iterations, out } of rfc.x25519Iterated.filter((v) => v.iterations <= 1000)) {
      let [k, u] = [x25519.GuBytes, x25519.GuBytes]
      for (let i = 0; i < iterations; i++) [k, u] = [x25519.scalarMult(k, u), k]
      expect(toHex(k)).toBe(out)
    }
  })

  test('X25519 points of low order, from the Web Platform Tests', () => {
    const { secretKey, publicKey } = x25519.keygen()
    const keys = wpt.x25519SmallOrder.map(({ spki }) => fromHex(spki).slice(-32))
    for (const key of keys) {
      expect(thrownBy(() => x25519.deriveSecret(secretKey, key)).code).toBe('low-order')
    }
    expect(x25519.deriveSecrets(secretKey, [...keys, publicKey])).toEqual([
      ...keys.map(() => null),
      x25519.deriveSecret(secretKey, publicKey),
    ])
  })
})
