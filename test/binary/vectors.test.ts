/** NIST's published vectors, and collapsed points from an affine implementation checked with PARI. */
import { describe, expect, test } from 'vitest'
import { referenceJson } from '../support/optional.js'
import { forms, fromHex, optionsFor, outcome, toHex } from './reference.js'
import { shippedCurves } from './support.js'

const ecdh = referenceJson('vectors/ecdh-cavp.json')
const keyPairs = referenceJson('vectors/keypair-cavp.json')
const validations = referenceJson('vectors/pkv-cavp.json')
const collapsed = referenceJson('spec/collapsed-vectors.json')

const uncompressed = ({ x, y }) => fromHex(`04${x}${y}`)

describe.each(shippedCurves)('$name', ({ name, curve }) => {
  function vectorsOf(file) {
    const vectors = file.vectors.filter((vector) => vector.curve === name)
    expect(vectors.length).toBeGreaterThan(0)
    return vectors
  }

  test.skipIf(!ecdh)('agrees with the CDH vectors, with and without the cofactor', () => {
    for (const { d, peerX, peerY, z, zPlain } of vectorsOf(ecdh)) {
      for (const form of forms) {
        const key = curve.convertPublicKey(uncompressed({ x: peerX, y: peerY }), form)
        const options = optionsFor(form)
        expect(toHex(curve.deriveSecret(fromHex(d), key, options))).toBe(zPlain)
        const nist = { ...options, cofactor: true }
        expect(toHex(curve.deriveSecret(fromHex(d), key, nist))).toBe(z)
        expect(curve.deriveSecrets(fromHex(d), [key], nist).map(toHex)).toEqual([z])
      }
    }
  })

  test.skipIf(!keyPairs)('agrees with the key pair vectors', () => {
    for (const vector of vectorsOf(keyPairs)) {
      expect(curve.getPublicKey(fromHex(vector.d), false)).toEqual(uncompressed(vector))
    }
  })

  test.skipIf(!validations)('agrees with the public key validation vectors', () => {
    for (const vector of vectorsOf(validations)) {
      const key = uncompressed(vector)
      const tooWide = key.length > curve.lengths.publicKeyUncompressed
      const failure = tooWide ? 'wrong-length' : vector.reason
      expect(outcome(() => curve.convertPublicKey(key, 'uncompressed'))).toBe(
        vector.valid ? toHex(key) : failure,
      )
      expect(curve.utils.isValidPublicKey(key)).toBe(vector.valid)
    }
  })

  test.skipIf(!collapsed)('agrees with the collapsed vectors', () => {
    const { vectors, invalid } = collapsed.curves[name]
    const options = { form: 'collapsed' }
    for (const { k, point, result, resultCollapsed, ...vector } of vectors) {
      const key = fromHex(vector.collapsed)
      expect(curve.convertPublicKey(uncompressed(point), 'collapsed')).toEqual(key)
      expect(curve.convertPublicKey(key, 'uncompressed', options)).toEqual(uncompressed(point))
      expect(outcome(() => curve.multiplyCollapsed(fromHex(k), key))).toBe(
        resultCollapsed ?? 'invalid-secret-key',
      )
      expect(outcome(() => curve.deriveSecret(fromHex(k), key, options))).toBe(
        result?.x ?? 'invalid-secret-key',
      )
    }
    const { secretKey } = curve.keygen()
    const reasons = invalid.map((key) =>
      outcome(() => curve.multiplyCollapsed(secretKey, fromHex(key.collapsed))),
    )
    expect(reasons).toEqual(invalid.map(({ reason }) => reason))
  })
})
