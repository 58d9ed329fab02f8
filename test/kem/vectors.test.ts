/** NIST's ACVP vectors for FIPS 203, and those of the hybrids' drafts. */
import { describe, expect, test } from 'vitest'
import { fromHex, thrownBy, toHex } from '../support/bytes.js'
import { referenceJson } from '../support/optional.js'
import { kemNamed } from './support.js'

const acvp = referenceJson('vectors/ml-kem-acvp.json')
const hybrid = referenceJson('vectors/hybrid-kem.json')
const inHex = (result) =>
  Object.fromEntries(Object.entries(result).map(([name, bytes]) => [name, toHex(bytes)]))

describe.runIf(acvp)('ACVP', () => {
  const each = (group, check) =>
    test(group, () => {
      expect(acvp[group].length).toBeGreaterThan(0)
      for (const vector of acvp[group]) check(kemNamed(vector.parameterSet), vector)
    })

  each('keyGen', (kem, { d, z, ek, dk }) => {
    expect(inHex(kem.keygen(fromHex(d + z)))).toEqual({ publicKey: ek, secretKey: dk, seed: d + z })
    expect(toHex(kem.getPublicKey(fromHex(dk)))).toBe(ek)
  })

  each('encapsulation', (kem, { ek, m, c, k }) => {
    const expected = { cipherText: c, sharedSecret: k }
    expect(inHex(kem.encapsulate(fromHex(ek), fromHex(m)))).toEqual(expected)
    expect(inHex(kem.prepare(fromHex(ek)).encapsulate(fromHex(m)))).toEqual(expected)
  })

  each('decapsulation', (kem, { dk, c, k }) => {
    const prepared = kem.prepare(kem.getPublicKey(fromHex(dk)))
    expect(toHex(kem.decapsulate(fromHex(c), fromHex(dk)))).toBe(k)
    expect(toHex(prepared.decapsulate(fromHex(c), fromHex(dk)))).toBe(k)
  })

  each('encapsulationKeyCheck', (kem, { ek, testPassed }) => {
    const code = ek.length === 2 * kem.lengths.publicKey ? 'out-of-range' : 'wrong-length'
    for (const use of [kem.encapsulate, kem.prepare]) {
      if (testPassed) expect(() => use(fromHex(ek))).not.toThrow()
      else expect(thrownBy(() => use(fromHex(ek))).code).toBe(code)
    }
  })

  each('decapsulationKeyCheck', (kem, { dk, testPassed }) => {
    const use = () => kem.decapsulate(new Uint8Array(kem.lengths.cipherText), fromHex(dk))
    if (testPassed) expect(use()).toHaveLength(32)
    else expect(thrownBy(use).code).toBe('invalid-secret-key')
  })
})

test.runIf(hybrid)('the hybrids', () => {
  expect(new Set(hybrid.vectors.map(({ kem }) => kem)).size).toBe(3)
  for (const { kem: name, seed, randomness, pk, ct, ss } of hybrid.vectors) {
    const kem = kemNamed(name)
    expect(inHex(kem.keygen(fromHex(seed)))).toEqual({ secretKey: seed, publicKey: pk })
    const sent = kem.encapsulate(fromHex(pk), fromHex(randomness))
    expect(inHex(sent)).toEqual({ cipherText: ct, sharedSecret: ss })
    expect(toHex(kem.decapsulate(fromHex(ct), fromHex(seed)))).toBe(ss)
  }
})
