/** Any bytes are a point that OpenSSL accepts too, with the same product, or get one of our errors. */
import { ECDH } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isSec1, opensslName, oracleParty } from '../../scripts/evidence/exchanges.js'
import { binaryCurves } from '../../src/catalog/binary-curves.js'
import { montgomeryCurves } from '../../src/catalog/montgomery-curves.js'
import { weierstrassCurves } from '../../src/catalog/prime-curves.js'
import { allCurves } from '../../src/generated/all-curves.js'
import { edgeBytes, edited, holds, oracleSays, timeout, unlessRefused } from './support.js'

const hex = (bytes) => (bytes ? Buffer.from(bytes).toString('hex') : undefined)
const bytesOf = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex')
const secretOf = (curve, byte) =>
  curve.utils.randomSecretKey(new Uint8Array(curve.lengths.seed).fill(byte))

/** Numbers of `size` bytes: anywhere below `limit`, or close to it, to zero or to the largest. */
function coordinates(limit, size) {
  const near = (centre) => fc.bigInt(-20n, 20n).map((offset) => centre + offset)
  return fc
    .oneof({ weight: 3, arbitrary: fc.noBias(fc.bigInt(0n, limit - 1n)) }, near(0n), near(limit))
    .map((value) => bytesOf(BigInt.asUintN(8 * size, value), size))
}

describe.each(allCurves.filter(isSec1))('$name', { timeout }, (curve) => {
  const { field, n, h } = [...weierstrassCurves, ...binaryCurves].find((c) => c.name === curve.name)
  const size = curve.lengths.secretKey
  const secretKey = secretOf(curve, 7)
  const [oracle, negator] = [secretKey, bytesOf(n - 1n, size)].map((k) => oracleParty(curve, k))
  const coordinate = coordinates(field.p ?? 1n << BigInt(field.m), size)
  const convert = (key, form) =>
    oracleSays(() => ECDH.convertKey(key, opensslName(curve), undefined, undefined, form))

  /** OpenSSL also takes infinity, hybrid points and other subgroups. n·P = O if (n - 1)·P = -P. */
  function expected(key) {
    const point = [2, 3, 4].includes(key[0]) && convert(key, 'uncompressed')
    if (!point) return undefined
    const x = point.subarray(1, 1 + size)
    if (h && hex(oracleSays(() => negator.derive(point))) !== hex(x)) return undefined
    return x.some(Boolean) || !h ? { point, shared: oracle.derive(point) } : undefined
  }

  const compressed = fc
    .tuple(fc.constantFrom(2, 3), coordinate)
    .map(([prefix, x]) => Buffer.concat([Buffer.of(prefix), x]))
  const keys = fc.oneof(
    compressed,
    compressed.map((key) => convert(key, 'uncompressed') ?? key),
    edited([oracle.publicKey, convert(oracle.publicKey, 'compressed')], edgeBytes),
    fc.uint8Array({ maxLength: 2 * size + 2 }),
  )

  test('reads SEC 1 points as OpenSSL does, alone and in a batch', () => {
    const verdicts = new Set()
    const property = fc.property(fc.array(keys, { minLength: 4, maxLength: 4 }), (batch) => {
      const products = curve.deriveSecrets(secretKey, batch)
      for (const [i, key] of batch.entries()) {
        const { point, shared } = expected(key) ?? {}
        verdicts.add(Boolean(point))
        expect(curve.utils.isValidPublicKey(key)).toBe(Boolean(point))
        expect(hex(unlessRefused(() => curve.convertPublicKey(key, 'uncompressed')))).toBe(
          hex(point),
        )
        expect(hex(unlessRefused(() => curve.deriveSecret(secretKey, key)))).toBe(hex(shared))
        expect(hex(products[i])).toBe(hex(shared))
      }
    })
    holds(30, property)
    expect(verdicts.size).toBe(2)
  })

  const form = h ? 'collapsed' : 'compact'

  test(`reads ${form} keys as the points that they stand for`, () => {
    const verdicts = new Set()
    const property = fc.property(fc.oneof(coordinate, fc.uint8Array()), (key) => {
      // A collapsed key stands for its x with either lowest bit, of which one at most is valid.
      const xs = (h ? [0, 1] : [0]).map((bit) => key.map((b, i) => (i === size - 1 ? b ^ bit : b)))
      const match = xs
        .map((x) => (x.length === size ? expected(Buffer.concat([Buffer.of(2), x])) : undefined))
        .find(Boolean)
      verdicts.add(Boolean(match))
      const shared = unlessRefused(() => curve.deriveSecret(secretKey, key, { form }))
      expect(hex(shared)).toBe(hex(match?.shared))
      const point = unlessRefused(() => curve.convertPublicKey(key, 'uncompressed', { form }))
      expect(hex(point && curve.convertPublicKey(point, form))).toBe(hex(match && key))
    })
    holds(60, property)
    expect(verdicts.size).toBe(2)
  })
})

describe.each(montgomeryCurves)('$name', { timeout }, ({ name, field }) => {
  const curve = allCurves.find((each) => each.name === name)
  const size = curve.lengths.publicKey

  test('reads any bytes as OpenSSL does, alone and in a batch', () => {
    const secretKey = secretOf(curve, 7)
    const oracle = oracleParty(curve, secretKey)
    const keys = fc.oneof(
      coordinates(field.p, size).map((u) => u.reverse()),
      fc.uint8Array({ minLength: size - 1, maxLength: size + 1 }),
    )
    const property = fc.property(fc.array(keys, { maxLength: 5 }), (batch) => {
      const products = curve.deriveSecrets(secretKey, batch)
      for (const [i, key] of batch.entries()) {
        const shared = hex(oracleSays(() => oracle.derive(key)))
        expect(hex(unlessRefused(() => curve.deriveSecret(secretKey, key)))).toBe(shared)
        expect(hex(products[i])).toBe(shared)
      }
    })
    holds(200, property)
  })
})
