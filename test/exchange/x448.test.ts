import { createHash } from 'node:crypto'
import { x448 as noble } from '@noble/curves/ed448.js'
import { beforeAll, describe, expect, test } from 'vitest'
import { oracleParty } from '../../scripts/evidence/exchanges.js'
import { x448 } from '../../src/entries/x448.js'
import { x25519 } from '../../src/entries/x25519.js'
import { fromHex, thrownBy, toBytes, toHex } from '../support/bytes.js'
import { referenceJson } from '../support/optional.js'
import { backends, useBackend } from '../support/wasm.js'

const p = 2n ** 448n - 2n ** 224n - 1n
const n = 2n ** 446n - 13818066809895115352007386748515426880336692474882178609894547503885n

const bytesOf = (value) => toBytes(value, 56).reverse()
const noise = (label) =>
  new Uint8Array(createHash('shake256', { outputLength: 56 }).update(label).digest())

const acvp = referenceJson('vectors/xdh-acvp.json')

describe.each(backends)('X448 on %s', (backend) => {
  beforeAll(() => useBackend(backend))

  test('runs on that back end, in the shape of noble’s and of X25519', () => {
    expect(x448.backend()).toBe(backend)
    expect([x448.lengths, x448.GuBytes]).toEqual([noble.lengths, noble.GuBytes])
    expect(Object.keys(x448)).toEqual(Object.keys(x25519))
  })

  test.skipIf(!acvp).each([x25519, x448])('gives NIST’s answers on $name', (curve) => {
    const vectors = acvp.vectors.filter((vector) => vector.curve === curve.name)
    expect(vectors.length).toBeGreaterThan(0)
    for (const { secretKey, publicKey, peer, z } of vectors) {
      expect(toHex(curve.getPublicKey(fromHex(secretKey)))).toBe(publicKey)
      expect(toHex(curve.deriveSecret(fromHex(secretKey), fromHex(peer)))).toBe(z)
      expect(curve.deriveSecrets(fromHex(secretKey), [fromHex(peer)]).map(toHex)).toEqual([z])
    }
  })

  test('iterates as in RFC 7748, section 5.2', () => {
    let [k, u] = [x448.GuBytes, x448.GuBytes]
    const after = (iterations) => {
      for (let i = 0; i < iterations; i++) [k, u] = [x448.scalarMult(k, u), k]
      return toHex(k)
    }
    expect(after(1)).toBe(
      '3f482c8a9f19b01e6c46ee9711d9dc14fd4bf67af30765c2ae2b846a4d23a8cd0db897086239492caf350b51f833868b9bc2b3bca9cf4113',
    )
    expect(after(999)).toBe(
      'aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38',
    )
  })

  // About half of the random values lie on the twist. Those from p up stand for their residues.
  const peers = [
    ...[2n, 5n, p - 2n, p + 2n, p + 5n, 2n ** 224n, 2n ** 447n, 2n ** 448n - 1n].map(bytesOf),
    ...Array.from({ length: 7 }, (_, i) => noise(`peer ${i}`)),
  ]

  // A quarter of a key reaches beyond n, where the tables' last window meets its special cases.
  const nearOrder = Array.from({ length: 70 }, (_, i) => BigInt(i + 1)).flatMap((distance) =>
    [n - distance, n + distance].map((quarter) => bytesOf(4n * quarter)),
  )
  const secretKeys = [
    ...[0n, 3n, 4n, 2n ** 447n - 1n, 2n ** 448n - 1n].map(bytesOf),
    ...nearOrder.slice(0, 4),
    noise('secret'),
  ]

  test('agrees with OpenSSL on edge scalars and any u, alone and in a batch', () => {
    for (const secretKey of secretKeys) {
      const oracle = oracleParty(x448, secretKey)
      const expected = peers.map((peer) => toHex(oracle.derive(peer)))
      expect(peers.map((peer) => toHex(x448.deriveSecret(secretKey, peer)))).toEqual(expected)
      expect(x448.deriveSecrets(secretKey, peers).map(toHex)).toEqual(expected)
    }
    for (const secretKey of [...secretKeys, ...nearOrder]) {
      expect(toHex(x448.getPublicKey(secretKey))).toBe(
        toHex(oracleParty(x448, secretKey).publicKey),
      )
    }
  })

  test('agrees with noble', () => {
    for (const [i, secretKey] of secretKeys.entries()) {
      expect(x448.keygen(secretKey)).toEqual(noble.keygen(secretKey))
      expect(x448.getSharedSecret(secretKey, peers[i])).toEqual(
        noble.getSharedSecret(secretKey, peers[i]),
      )
    }
  })

  test('refuses every spelling of the points of low order, and spares their neighbours', () => {
    const { secretKey, publicKey } = x448.keygen(noise('own'))
    const keys = [0n, 1n, p - 1n, p, p + 1n].map(bytesOf)
    for (const key of keys) {
      expect(() => noble.getSharedSecret(secretKey, key)).toThrow()
      expect(thrownBy(() => x448.deriveSecret(secretKey, key)).code).toBe('low-order')
    }
    expect(x448.deriveSecrets(secretKey, [...keys, publicKey])).toEqual([
      ...keys.map(() => null),
      noble.getSharedSecret(secretKey, publicKey),
    ])
  })

  test.each([
    ['as it is', 0n],
    ['with its low bits set', 3n],
    ['with its top bit clear', -(2n ** 447n)],
  ])('blames the key 4n, %s, wherever it gives zero', (_, offset) => {
    const secretKey = bytesOf(4n * n + offset)
    expect(thrownBy(() => x448.getPublicKey(secretKey)).code).toBe('invalid-secret-key')
    const expected = peers.map((peer) => {
      try {
        return noble.getSharedSecret(secretKey, peer)
      } catch {
        return null
      }
    })
    expect(new Set(expected.map(Boolean)).size).toBe(2) // on the curve, and on the twist
    expect(x448.deriveSecrets(secretKey, peers)).toEqual(expected)
    for (const [i, peer] of peers.entries()) {
      const derive = () => x448.deriveSecret(secretKey, peer)
      if (expected[i]) expect(derive()).toEqual(expected[i])
      else expect(thrownBy(derive).code).toBe('invalid-secret-key')
    }
  })
})
