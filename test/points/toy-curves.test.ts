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

  // CI tries every pair. Otherwise one side is ±G or a sample of the rest.
  const firsts = [...points.keys()].slice(1).filter((i) => IN_CI || i % 244 < 2 || i === n - 1)
  const finite = points.slice(1) // the identity is no argument

  /** The pairs whose result is not the multiple of G that `expected` gives. */
  const wrongPairs = (row, expected) =>
    firsts.flatMap((i) =>
      row(points[i]).flatMap((result, j) =>
        code(result) === codes[expected(i, j) % n] ? [] : [[i, j]],
      ),
    )
  const plus = (i, j) => i + j

  test('add', () => {
    const row = (a) => finite.map((b) => group.add(a, b))
    expect(wrongPairs(row, (i, j) => i + j + 1)).toEqual([])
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

  test('multiplyBase', () => {
    expect(scalars.map((k) => code(group.multiplyBase(k)))).toEqual(codes)
  })

  test('negate', () => {
    expect(finite.map((a) => code(group.negate(a)))).toEqual(codes.slice(1).reverse())
  })

  test('sums that pass through the identity', () => {
    const row = (a) => finite.map((b) => group.sum([a, b, b, a]))
    expect(wrongPairs(row, (i, j) => 2 * (i + j + 1))).toEqual([])
    expect(group.sum(finite)).toBe(null)
    expect(code(group.sum(finite.slice(0, -1)))).toBe(codes[1])
  })

  test('scalars', () => {
    const { add, multiply, negate, invert } = group.scalars
    const value = (bytes) => 256 * bytes[0] + bytes[1]
    const wrong = [0, ...firsts].flatMap((i) =>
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
