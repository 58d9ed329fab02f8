import { describe, expect, test } from 'vitest'
import { curves, getCurve, getVariant, listVariants, sampleScalars } from '../../src/entries/lab.js'
import { referenceJson } from '../support/optional.js'
import { thinned } from '../support/sweeps.js'
import { failure, fieldOf, generatorMultiple, groupOf } from './reference.js'

describe.each(curves)('every variant on $name', (curve) => {
  const { name, order: n, fieldBits, generator } = curve
  // All curves share the machine, so outside CI each takes a sample of its variants.
  const step = fieldBits > 256 ? 29 : 11
  const onOneLane = thinned(listVariants({ curve: name }).reverse(), step)
  const paired = curve.form === 'binary' ? [] : onOneLane.filter((_, index) => index % 3 === 0)
  const variants = [...onOneLane, ...paired.map(({ id }) => getVariant(`${id}/2-lanes`))]
  const [first, second, third] = sampleScalars(name)
  const longest = (1n << BigInt(fieldBits + 8)) - 1n

  test('is right at the edges, and for scalars longer than the field', () => {
    // 2n + 1, 32n + 17 and their like make the identity an operand, halfway through the scan.
    const edges = [0n, 1n, 2n, n - 2n, n - 1n, n, n + 1n, n + 2n, 2n * n + 1n, 32n * n + 17n]
    for (const k of thinned([...edges, first, longest], fieldBits > 200 ? 5 : 1)) {
      const expected = generatorMultiple(curve, k)
      for (const { id, multiply } of variants) expect(multiply(k), `${id} ${k}`).toEqual(expected)
    }
  })

  test('is right on another point', () => {
    const point = generatorMultiple(curve, second)
    const expected = generatorMultiple(curve, second * third)
    for (const { id, multiply } of variants) expect(multiply(third, point), id).toEqual(expected)
  })

  test('refuses a point off the curve, even times zero', () => {
    const point = { x: generator.x, y: generator.y ^ 2n }
    for (const variant of variants) {
      for (const call of ['multiply', 'count', 'trace', 'steps', 'leakage', 'workload']) {
        expect(failure(() => variant[call](0n, point)).code).toBe('not-on-curve')
      }
    }
  })

  test('has room for its longest trace', () => {
    const { inversion } = listVariants({ curve: name }).at(-1)
    for (const variant of thinned(listVariants({ curve: name, inversion }), step)) {
      expect(variant.trace(longest).length).toBeGreaterThanOrEqual(fieldBits + 8)
    }
  })
})

const published = referenceJson('spec/edwards192-vectors.json')?.curves.edwards192

test.skipIf(!published)('edwards192 gives the results that PARI/GP confirmed', () => {
  const toPoint = ({ x, y }) => ({ x: BigInt(`0x${x}`), y: BigInt(`0x${y}`) })
  expect(getCurve('edwards192').generator).toEqual(toPoint(published.params.G))
  expect(published.vectors.length).toBeGreaterThan(5)
  for (const { id, multiply } of listVariants({ curve: 'edwards192' })) {
    for (const { k, point, result } of published.vectors) {
      const product = multiply(BigInt(`0x${k}`), toPoint(point)) ?? { x: 0n, y: 1n }
      expect(product, `${id} ${k}`).toEqual(toPoint(result))
    }
  }
})

test('x = 0 is an ordinary abscissa on P-256', () => {
  const parameters = getCurve('P-256')
  const { mul, size } = fieldOf(parameters)
  let y = 1n
  for (const bit of ((size + 1n) / 4n).toString(2)) y = mul(y * y, bit === '1' ? parameters.b : 1n)
  const point = { x: 0n, y }
  const { add } = groupOf(parameters)
  const thrice = add(add(point, point), point)
  for (const { id, multiply } of listVariants({ curve: 'P-256' })) {
    expect(multiply(3n, point), id).toEqual(thrice)
  }
})

test('on K-233, a point of order 4 is multiplied by all but collapsed and lambda coordinates', () => {
  const point = { x: 1n, y: 0n }
  const multiples = [null, point, { x: 0n, y: 1n }, { x: 1n, y: 1n }]
  for (const { id, multiply, coordinates } of listVariants({ curve: 'K-233' })) {
    if (coordinates === 'collapsed') {
      expect(failure(() => multiply(1n, point)).code).toBe('wrong-subgroup')
      continue
    }
    if (coordinates === 'lambda') {
      expect(failure(() => multiply(2n, point)).kind).toBe('order-two')
      continue
    }
    for (let k = 0; k < 70; k++) expect(multiply(BigInt(k), point), id).toEqual(multiples[k % 4])
  }
})

test.each([
  ['a number as the scalar', [5], 'wrong-type', /bigint/],
  ['a negative scalar', [-1n], 'out-of-range', /0 to 2\^264 - 1/],
  ['a scalar 9 bits longer than the field', [1n << 264n], 'out-of-range', /0 to 2\^264 - 1/],
  ['the identity as the point', [1n, null], 'wrong-type', /\{ x, y \}, not null/],
  ['a point with no y', [1n, { x: 1n }], 'wrong-type', /y must be a bigint/],
  ['a negative coordinate', [1n, { x: -1n, y: 1n }], 'out-of-range', /x must be from 0 to p - 1/],
])('%s is refused', (_, args, code, message) => {
  const error = failure(() => getVariant('P-256/jacobian/naf/safegcd').multiply(...args))
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
})

test.each(curves)('an unreduced coordinate is refused on $name', (curve) => {
  const { x, y } = curve.generator
  const [variant] = listVariants({ curve: curve.name })
  expect(failure(() => variant.multiply(1n, { x, y: y + curve.fieldSize })).code).toBe(
    'out-of-range',
  )
})
