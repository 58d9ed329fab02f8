import { describe, expect, test } from 'vitest'
import { toyCurves } from '../../scripts/wasm/toy-prime-curves.js'
import { pointsOf } from '../../src/crypto/points/points.js'
import { IN_CI } from '../support/sweeps.js'
import { multiplesOfGenerator, pair, toyModule } from '../support/toy-curves.js'
import { backends } from '../support/wasm.js'

describe.each(
  toyCurves.slice(0, 2).flatMap((curve) => backends.map((backend) => [curve.name, backend, curve])),
)('%s on %s, through the real C', (name, backend, curve) => {
  const n = Number(curve.n)
  const baseline = toyModule(`points-${name}`, backend)
  const group = pointsOf({ name, fieldBytes: 2, orderBits: 11, baseline })
  const multiples = multiplesOfGenerator(curve)
  const points = multiples.map((xy) => (xy ? Uint8Array.of(2 + (xy[1] % 2), ...pair(xy[0])) : null))
  const scalars = points.map((_, k) => Uint8Array.from(pair(k)))
  const code = (point) => point && 65536 * point[0] + 256 * point[1] + point[2]
  const codes = points.map(code)

  // CI tries every pair. Otherwise one side is the identity, ±G and a sample of the rest.
  const firsts = [...points.keys()].filter((i) => IN_CI || i % 244 < 2 || i === n - 1)

  /** The pairs whose result is not the multiple of G that `expected` gives. */
  const wrongPairs = (row, expected) =>
    firsts.flatMap((i) =>
      row(points[i]).flatMap((result, j) =>
        code(result) === codes[expected(i, j) % n] ? [] : [[i, j]],
      ),
    )
  const plus = (i, j) => i + j

  test('add', () => {
    expect(wrongPairs((a) => points.map((b) => group.add(a, b)), plus)).toEqual([])
  })

  test('addTweak', () => {
    expect(wrongPairs((a) => scalars.map((t) => group.addTweak(a, t)), plus)).toEqual([])
  })

  test('addTweaks', () => {
    expect(wrongPairs((a) => group.addTweaks(a, scalars), plus)).toEqual([])
  })

  test('multiply', () => {
    const row = (a) => scalars.map((k) => group.multiply(a, k))
    expect(wrongPairs(row, (i, j) => i * j)).toEqual([])
  })

  test('negate', () => {
    expect(points.map((a) => code(group.negate(a)))).toEqual(
      codes.map((_, i) => codes[(n - i) % n]),
    )
  })

  test('sums that pass through the identity', () => {
    const row = (a) => points.map((b) => group.sum([a, b, b, a]))
    expect(wrongPairs(row, (i, j) => 2 * (i + j))).toEqual([])
    expect(group.sum(points)).toBe(null)
    expect(code(group.sum(points.slice(0, -1)))).toBe(codes[1])
  })

  test('scalars', () => {
    const { add, multiply, negate, invert } = group.scalars
    const value = (bytes) => 256 * bytes[0] + bytes[1]
    const wrong = firsts.flatMap((i) =>
      scalars.filter(
        (b, j) =>
          value(add(scalars[i], b)) !== (i + j) % n ||
          value(multiply(scalars[i], b)) !== (i * j) % n,
      ),
    )
    expect(wrong).toEqual([])
    expect(scalars.filter((a, i) => value(negate(a)) !== (n - i) % n)).toEqual([])
    expect(scalars.filter((a, i) => i > 0 && (value(invert(a)) * i) % n !== 1)).toEqual([])
  })
})
