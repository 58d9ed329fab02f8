import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import {
  getCurve,
  getOperation,
  getVariant,
  listVariants,
  sampleScalars,
} from '../../src/entries/lab.js'

/** In the papers' notation. m is a product by a constant, and I an inversion or a division. */
const cost = ({ mul, sqr, mulConstant, inv }) =>
  Object.entries({ M: mul, S: sqr, m: mulConstant, I: inv })
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => count + unit)
    .join(' + ')

test.each([
  ['P-256/field/mul', '1M'],
  ['P-256/field/sqr', '1S'],
  ['P-256/field/mul/2-lanes', '2M'],
  ['P-256/jacobian/add/2-lanes', '8M + 3S'],
  ['P-256/complete/add', '12M + 2m'],
  ['P-256/xyzz/add', '8M + 2S'],
  ['P-256/modified-jacobian/double', '4M + 4S'],
  ['X25519/xz/step', '5M + 4S + 1m'],
  ['B-163/lambda/add', '11M + 2S'],
  ['P-256/field/invert/fermat', '1I'],
  ['P-256/affine/double/fermat', '2M + 2S + 1I'],
  ['P-256/affine/add/safegcd', '2M + 1S + 1I'],
  ['P-384/projective/double', '7M + 3S'],
  ['P-384/projective/add', '12M + 2S'],
  ['P-384/projective/convert/fermat', '2M + 1I'],
  ['P-521/jacobian/double', '4M + 4S'],
  ['P-521/jacobian/add', '8M + 3S'],
  ['P-521/jacobian/convert/safegcd', '3M + 1S + 1I'],
  ['P-256/jacobian-full/double', '4M + 4S'],
  ['P-256/jacobian-full/add', '12M + 4S'],
  ['P-192/jacobian-general/double', '3M + 6S + 1m'],
  ['P-192/jacobian-general/add', '8M + 3S'],
  ['P-192/jacobian-full-general/double', '3M + 6S + 1m'],
  ['P-192/jacobian-full-general/add', '12M + 4S'],
  ['secp256k1/projective/double', '6M + 4S'],
  ['secp256k1/jacobian/double', '3M + 4S'],
  ['edwards192/affine/double/fermat', '5M + 3S + 1m + 1I'],
  ['edwards192/affine/add/fermat', '9M + 2m + 1I'],
  ['edwards192/projective/double', '3M + 4S + 1m'],
  ['edwards192/projective/add', '10M + 1S + 2m'],
  ['edwards192/projective/convert/fermat', '2M + 1I'],
  ['edwards192/unified/double', '11M + 1S + 2m'],
  ['edwards192/unified/add', '11M + 1S + 2m'],
  ['edwards192/extended/add', '9M + 1m'],
  ['edwards25519/extended/add', '8M + 1m'],
  ['edwards25519/extended/double', '4M + 4S'],
  ['B-163/affine/double/divider', '1M + 1S + 1I'],
  ['B-163/affine/add/itoh-tsujii', '1M + 1S + 1I'],
  ['B-163/jacobian/double', '4M + 5S + 1m'],
  ['K-163/jacobian/double', '4M + 5S'],
  ['B-163/jacobian/add', '10M + 3S'],
  ['B-163/jacobian/convert/divider', '3M + 1S + 1I'],
  ['B-233/jacobian-full/add', '14M + 5S'],
  ['K-233/jacobian-full/add', '14M + 4S'],
  ['B-283/lopez-dahab/double', '3M + 5S + 1m'],
  ['B-283/lopez-dahab/add', '8M + 5S'],
  ['B-283/lopez-dahab/convert/divider', '2M + 1S + 1I'],
  ['B-163/affine-x/step/divider', '2S + 2I'],
  ['B-163/affine-x/convert/divider', '2M + 1S + 1I'],
  ['B-163/lopez-dahab-x/step', '5M + 4S + 1m'],
  ['B-163/lopez-dahab-x/convert/itoh-tsujii', '10M + 1S + 1I'],
  ['B-163/collapsed/step', '5M + 4S + 1m'],
  ['B-163/collapsed/convert/itoh-tsujii', '11M + 1I'],
])('%s costs %s', (id, expected) => {
  expect(cost(getOperation(id).count())).toBe(expected)
})

test('the 984 variants of version 0.2 keep their counts', () => {
  const isNewer = /^(brainpool|X|toy)|\/(complete|xyzz|modified-jacobian|lambda)\//
  const kinds =
    'mul sqr inv mulConstant innerMul innerSqr pointDouble pointAdd pointUnified ladderStep'
  const lines = listVariants()
    .filter(({ id }) => !isNewer.test(id))
    .map(({ id, count }) => {
      const counts = count(0xbeefn)
      return [id, ...kinds.split(' ').map((kind) => counts[kind])].join(' ')
    })
  expect(lines).toHaveLength(984)
  // The digest of the same lines from that version, whose formulas were C with counting hooks.
  expect(createHash('sha256').update(lines.sort().join('\n')).digest('hex')).toBe(
    '4853f37939391f74394cda67adf0d236a677d1d0571565c17003e5ac9ad3152a',
  )
})

test('an addition of equal points counts its two differences, and then a doubling', () => {
  const { order } = getCurve('P-256')
  const { field } = getVariant('P-256/jacobian/naf/safegcd')
    .trace(order - 2n)
    .at(-2)
  const doubling = getOperation('P-256/jacobian/double').trace()
  expect(field).toEqual(['sqr', 'mul', 'add', 'mul', 'mul', 'add', ...doubling])
})

test("the final steps have Antão's 6 and 3 additions", () => {
  expect(getOperation('B-163/lopez-dahab-x/convert/divider').count().add).toBe(6)
  expect(getOperation('B-163/collapsed/convert/divider').count().add).toBe(3)
})

test.each([
  ['B-163/field/invert/itoh-tsujii', 9, 162],
  ['K-233/field/invert/itoh-tsujii', 10, 232],
  ['B-283/field/invert/itoh-tsujii', 11, 282],
  ['B-163/affine/add/itoh-tsujii', 10, 162],
  ['B-163/affine/add/divider', 0, 0],
  ['P-256/field/invert/safegcd', 0, 0],
  ['P-256/field/invert/fermat', expect.toSatisfy((count) => count > 5 && count < 30), 255],
])('the work inside %s is reported apart', (id, innerMul, innerSqr) => {
  expect(getOperation(id).count()).toMatchObject({ inv: 1, innerMul, innerSqr })
})

describe('whole multiplications', () => {
  const [k] = sampleScalars('P-256')
  const bits = k.toString(2)
  const [length, weight] = [bits.length, bits.replaceAll('0', '').length]
  const counts = (parts, scalar = k) => getVariant(`P-256/${parts}/safegcd`).count(scalar)

  test('double-and-add is the sum of its formulas', () => {
    expect(counts('projective/binary')).toMatchObject({
      pointDouble: length - 1,
      pointAdd: weight - 1,
      mul: 7 * (length - 1) + 12 * (weight - 1) + 2,
      sqr: 3 * (length - 1) + 2 * (weight - 1),
      inv: 1,
    })
    expect(counts('affine/binary').inv).toBe(length + weight - 2)
  })

  test('always-add and the ladder add for every bit', () => {
    const pointAdd = length - 1
    expect(counts('jacobian/always')).toMatchObject({ pointDouble: length - 1, pointAdd })
    expect(counts('jacobian-full/ladder')).toMatchObject({ pointDouble: length, pointAdd })
  })

  test('the NAF has a digit wherever 3k and k differ', () => {
    const places = (((3n * k) ^ k) >> 1n).toString(2)
    expect(counts('jacobian/naf')).toMatchObject({
      pointDouble: places.length - 1,
      pointAdd: places.replaceAll('0', '').length - 1,
    })
  })

  test('a fixed window adds for each non-zero digit, after a table of 15', () => {
    const digits = k.toString(16)
    expect(counts('jacobian-full/window4')).toMatchObject({
      pointDouble: 7 + 4 * (digits.length - 1),
      pointAdd: 7 + digits.replaceAll('0', '').length - 1,
      inv: 1,
    })
  })

  test('a table of odd multiples takes one doubling, or with mixed addition one inversion', () => {
    expect(counts('jacobian-full/wnaf5', 1n)).toMatchObject({ pointDouble: 1, pointAdd: 7, inv: 1 })
    expect(counts('jacobian/wnaf5', 1n)).toMatchObject({ pointDouble: 7, pointAdd: 7, inv: 2 })
  })

  test('a scalar is not reduced', () => {
    const { order } = getCurve('P-256')
    expect(counts('jacobian/binary', 256n * order + 5n).pointDouble).toBe(263)
  })

  test('collapsing costs one product more and one square less than recovering y', () => {
    const [scalar] = sampleScalars('B-163')
    const plain = getVariant('B-163/lopez-dahab-x/ladder/itoh-tsujii').count(scalar)
    expect(plain.ladderStep).toBe(scalar.toString(2).length - 1)
    expect(getVariant('B-163/collapsed/ladder/itoh-tsujii').count(scalar)).toEqual({
      ...plain,
      mul: plain.mul + 1,
      sqr: plain.sqr - 1,
      add: plain.add - 3,
    })
  })
})

test.each(['P-192', 'edwards192', 'B-163'])('traces and counts agree on %s', (curve) => {
  for (const { id, trace, count } of listVariants({ curve })) {
    const field = trace(0xbeefn).flatMap((step) => step.field)
    const of = (...kinds) => field.filter((kind) => kinds.includes(kind)).length
    expect(count(0xbeefn), id).toMatchObject({
      mul: of('mul'),
      sqr: of('sqr'),
      add: of('add'),
      mulConstant: of('mul-constant'),
      inv: of('inv', 'div'),
    })
  }
})
