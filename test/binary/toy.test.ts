/** The shipped C over GF(2^11) and GF(2^13), where every string, point and scalar can be tried. */
import { describe, expect, test } from 'vitest'
import { toyBinaryCurves, toyKoblitzCurves } from '../../scripts/wasm/toy-binary-curves.js'
import { binaryCurve } from '../../src/crypto/exchange/sec1-curve.js'
import { IN_CI, thinned } from '../support/sweeps.js'
import {
  forms,
  optionsFor,
  outcome,
  referenceCurve,
  referenceField,
  toBytes,
  toHex,
} from './reference.js'
import { prebuilt } from './support.js'

const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i)
const twoBytes = (value) => Uint8Array.of(value >> 8, value & 255)

describe.each([...toyBinaryCurves, ...toyKoblitzCurves])('$name', (parameters) => {
  const { name, field, a, gx, gy, h } = parameters
  const n = Number(parameters.n)
  const curve = binaryCurve({ name, fieldBytes: 2, baseline: prebuilt(`test/${name}`) })
  const { add, pointsAt, encode } = referenceCurve(parameters)
  const pointsByX = new Map(
    range(1, 2 ** field.m)
      .map(BigInt)
      .map((x) => [x, pointsAt(x)]),
  )
  const curvePoints = [...pointsByX.values()].flat()

  // multiples[i] = [i]G, so [k]multiples[i] = multiples[i·k mod n].
  const multiples = [null]
  while (multiples.length <= n) multiples.push(add(multiples.at(-1), { x: gx, y: gy }))
  const keys = multiples.map((point) => point && { ...encode(point), x: toBytes(point.x, 2) })
  const inSubgroup = new Set(multiples.map((point) => point?.x))
  const nonZero = range(1, n)

  /** What the library must say of a point with this x, given that it may be on the curve. */
  function verdictOf(x) {
    if (x >> BigInt(field.m)) return 'out-of-range'
    if (x === 0n) return 'x-zero'
    if (inSubgroup.has(x)) return 'valid'
    return pointsByX.get(x).length > 0 ? 'wrong-subgroup' : 'not-on-curve'
  }

  function verdict(key, form) {
    const result = outcome(() => curve.convertPublicKey(key, form, optionsFor(form)))
    return result === toHex(key) ? 'valid' : result
  }

  test('has h·n points, and a generator of order n', () => {
    expect(curvePoints.length + 2).toBe(h * n)
    expect(multiples.indexOf(null, 1)).toBe(n)
  })

  test('accepts the secrets from 1 to n - 1, and gives their public keys', () => {
    expect(range(0, 2 ** 16).filter((k) => curve.utils.isValidSecretKey(twoBytes(k)))).toEqual(
      nonZero,
    )
    for (const k of nonZero) {
      expect(curve.getPublicKey(twoBytes(k), false)).toEqual(keys[k].uncompressed)
      expect(curve.getPublicKey(twoBytes(k))).toEqual(keys[k].compressed)
    }
  })

  test('converts every point from every form to every form', () => {
    const points = keys.slice(1, n)
    for (const from of forms) {
      for (const to of forms) {
        const converted = points.map((key) =>
          curve.convertPublicKey(key[from], to, optionsFor(from)),
        )
        expect(converted.map(toHex)).toEqual(points.map((key) => toHex(key[to])))
      }
    }
  })

  /** The pairs [k, i] for which the product of k and multiple i is not as it must be. */
  function mistakes(scalars, form, multiplyAll, factor = 1, indices = nonZero) {
    const points = indices.map((i) => keys[i])
    return scalars.flatMap((k) => {
      const products = multiplyAll(twoBytes(k), points)
      const isWrong = (i, at) =>
        Buffer.compare(products[at], keys[(factor * i * k) % n][form]) !== 0
      return indices.filter(isWrong).map((i) => [k, i])
    })
  }

  // Which additions are exceptional depends on the scalar alone. CI pairs it with every point.
  const swept =
    IN_CI && n < 1500
      ? nonZero
      : thinned(
          nonZero.filter((i) => i % 64 === 1),
          4,
        )

  test('multiplies collapsed points by every scalar', () => {
    const multiplyAll = (k, points) =>
      points.map((key) => curve.multiplyCollapsed(k, key.collapsed))
    expect(mistakes(nonZero, 'collapsed', multiplyAll, 1, swept)).toEqual([])
  })

  test('recovers y for every scalar', () => {
    const multiplyAll = (k, points) =>
      points.map((key) => curve.getSharedSecret(k, key.uncompressed, false))
    expect(mistakes(nonZero, 'uncompressed', multiplyAll, 1, swept)).toEqual([])
  })

  test('multiplies by every scalar times the cofactor', () => {
    const batch = (k, points) =>
      curve.deriveSecrets(
        k,
        points.map((key) => key.compressed),
        { cofactor: true },
      )
    expect(mistakes(nonZero, 'x', batch, h, [1, 2, n - 1])).toEqual([])
  })

  // With the cofactor, the last makes the ladder end beside the identity.
  const edgeScalars = [1, 2, 3, 255, 256, n - 2, n - 1, nonZero.find((k) => (h * k + 1) % n === 0)]

  test('multiplies every compressed point', () => {
    const multiplyAll = (k, points) => points.map((key) => curve.getSharedSecret(k, key.compressed))
    expect(mistakes(thinned(edgeScalars, 3), 'compressed', multiplyAll)).toEqual([])
  })

  test.each(forms)('derives secrets from every %s point, singly and in a batch', (form) => {
    for (const cofactor of [false, true]) {
      const options = { ...optionsFor(form), cofactor }
      const singly = (k, points) => points.map((key) => curve.deriveSecret(k, key[form], options))
      const batch = (k, points) =>
        curve.deriveSecrets(
          k,
          points.map((key) => key[form]),
          options,
        )
      expect(mistakes(thinned(edgeScalars, 3), 'x', singly, cofactor ? h : 1)).toEqual([])
      expect(mistakes(thinned(edgeScalars, 3), 'x', batch, cofactor ? h : 1)).toEqual([])
    }
  })

  // Every m-bit string, and some with each spare bit set.
  const strings = [
    ...range(0, 2 ** field.m),
    ...range(field.m, 16).flatMap((bit) => range(2 ** bit, 2 ** bit + 16)),
  ]

  test('judges every compressed string', () => {
    const expected = strings.map((x) => verdictOf(BigInt(x)))
    expect(new Set(expected).size).toBe(5)
    for (const prefix of [2, 3]) {
      expect(
        strings.map((x) => verdict(Uint8Array.of(prefix, ...twoBytes(x)), 'compressed')),
      ).toEqual(expected)
    }
  })

  test('judges every collapsed string, singly and in a batch', () => {
    const { trace } = referenceField(field)
    const expected = strings
      .map(BigInt)
      .map((c) => verdictOf(c >> BigInt(field.m) ? c : c ^ trace(c) ^ a))
    expect(expected.filter((result) => result === 'valid')).toHaveLength(n - 1)
    expect(strings.map((c) => verdict(twoBytes(c), 'collapsed'))).toEqual(expected)

    const products = new Map(nonZero.map((i) => [toHex(keys[i].collapsed), keys[(5 * i) % n].x]))
    expect(curve.deriveSecrets(twoBytes(5), strings.map(twoBytes), { form: 'collapsed' })).toEqual(
      strings.map((c) => products.get(toHex(twoBytes(c))) ?? null),
    )
  })

  test('judges every point of the curve, and its neighbours, in uncompressed form', () => {
    const judge = (x, y) =>
      verdict(Uint8Array.of(4, ...toBytes(x, 2), ...toBytes(y, 2)), 'uncompressed')
    for (const { x, y } of thinned(curvePoints, 5)) {
      expect(judge(x, y)).toBe(verdictOf(x))
      expect(judge(x, y ^ (x === 1n ? 2n : 1n))).toBe('not-on-curve')
      expect(judge(x, y | (1n << BigInt(field.m)))).toBe('out-of-range')
    }
  })
})
