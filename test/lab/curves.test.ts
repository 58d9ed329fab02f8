import { describe, expect, test } from 'vitest'
import { curveNames } from '../../src/catalog/names.js'
import { getCurve, labCurves } from '../../src/study/lab/curves/built-in.js'
import { recordOf } from '../../src/study/lab/curves/curve.js'
import { defineCurve } from '../../src/study/lab/curves/define.js'
import { binaryField, fieldPolynomial } from '../../src/study/lab/curves/field.js'
import { groupOf, isSingular } from '../../src/study/lab/curves/group.js'
import { countPoints } from '../../src/study/lab/curves/orders.js'
import { isIrreducible, isPrime } from '../../src/study/lab/curves/primes.js'
import { referenceJson } from '../support/optional.js'
import { thinned } from '../support/sweeps.js'
import { failure } from './reference.js'

const standard = referenceJson('formulas/curves.json') ?? []
const range = (length) => Array.from({ length }, (_, i) => BigInt(i))
const p256 = getCurve('P-256')
const textbook = { name: 'textbook', form: 'weierstrass', p: 23, a: 1, b: 1 }

test.runIf(standard.length > 0)(
  'records of std-curves give their multiples',
  () => {
    for (const { curve: record, k, result } of thinned(standard, 5)) {
      const curve = defineCurve(record)
      expect(curve).toMatchObject({ name: record.name, cofactor: BigInt(record.cofactor) })
      expect(groupOf(curve).multiply(BigInt(k), curve.generator), record.name).toEqual({
        x: BigInt(result.x),
        y: BigInt(result.y),
      })
    }
  },
  60_000,
)

test('every built-in curve passes as a record of a user', () => {
  for (const curve of thinned(labCurves.toReversed(), 3).concat(getCurve('toy97'))) {
    expect(defineCurve(JSON.parse(JSON.stringify(recordOf(curve))))).toEqual(curve)
  }
})

test('the lab has every curve of the exchange, by any name', () => {
  for (const { name, aliases } of curveNames) {
    for (const each of [name, ...aliases]) expect(getCurve(each.toUpperCase()).name).toBe(name)
  }
  expect(getCurve('Ed25519')).toMatchObject({ name: 'edwards25519', form: 'edwards', cofactor: 8n })
  expect(p256).toMatchObject({ form: 'weierstrass', a: p256.p - 3n, cofactor: 1n })
})

describe('small curves', () => {
  test('the curve of Guide to Elliptic Curve Cryptography has its 37 points and its sums', () => {
    const curve = defineCurve({ name: 'guide', form: 'weierstrass', p: 29, a: 4, b: 20 })
    const { add } = groupOf(curve)
    expect([curve.order, curve.cofactor]).toEqual([37n, 1n])
    expect(add({ x: 5n, y: 22n }, { x: 16n, y: 27n })).toEqual({ x: 13n, y: 6n })
    expect(add({ x: 5n, y: 22n }, { x: 5n, y: 22n })).toEqual({ x: 14n, y: 6n })
  })

  test('a found generator has the largest prime order, and a given one may have any', () => {
    expect(defineCurve(textbook)).toMatchObject({ order: 7n, cofactor: 4n })
    expect(defineCurve({ ...textbook, generator: { x: 3, y: 10 } }).order).toBe(28n)
    expect(defineCurve({ ...textbook, order: 14 }).cofactor).toBe(2n)
  })

  test('fields just below 2^20 are counted', () => {
    // y² = x³ + x has p + 1 = 2²·3³·7·19·73 points. Koblitz's curve has 2·262543 for m = 19.
    const prime = defineCurve({ name: 'p', form: 'weierstrass', p: 1048571, a: 1, b: 0 })
    expect([prime.order, prime.order * prime.cofactor]).toEqual([73n, 1048572n])
    const binary = defineCurve({
      name: 'k',
      form: 'binary',
      polynomial: [19, 5, 2, 1, 0],
      a: 1,
      b: 1,
    })
    expect([binary.order, binary.cofactor]).toEqual([262543n, 2n])
  })

  test.each([
    { form: 'weierstrass', p: 61n },
    { form: 'montgomery', p: 53n },
    { form: 'edwards', p: 59n },
    { form: 'binary', polynomial: [6, 1, 0] },
  ])('$form curves have the points that trying every x and y finds', (field) => {
    for (const i of thinned(range(160), 16)) {
      const second = field.form === 'edwards' ? 'd' : 'b'
      const equation = { ...field, a: (i * 7n + 3n) % 53n, [second]: ((i * i + 1n) % 52n) + 1n }
      if (isSingular(equation)) continue
      const {
        contains,
        points,
        field: { size, sqrt, mul },
        multiply,
      } = groupOf(equation)
      const all = range(Number(size))
      const affine = all.flatMap((x) => all.map((y) => ({ x, y }))).filter(contains).length
      const atInfinity = equation.d
        ? [equation.d, mul(equation.a, equation.d)].filter(sqrt).length * 2
        : 1
      expect([...points()].length).toBe(affine - (equation.d ? 1 : 0))
      expect(countPoints(equation)).toBe(BigInt(affine + atInfinity))
      const { generator, order } = defineCurve({ name: 'small', ...equation })
      expect([isPrime(order), multiply(order, generator)]).toEqual([true, null])
    }
  })
})

test('primes and irreducible polynomials come in their known numbers', () => {
  expect(range(1000).filter(isPrime).length).toBe(168)
  // A strong pseudoprime to every prime base up to 37.
  expect(isPrime(318665857834031151167461n)).toBe(false)
  const ofDegree = (m) =>
    range(2 ** m).filter((low) =>
      isIrreducible({
        m,
        terms: range(m)
          .filter((i) => (low >> i) & 1n)
          .map(Number)
          .reverse(),
      }),
    ).length
  expect([2, 3, 4, 5, 6, 7, 8].map(ofDegree)).toEqual([1, 2, 3, 6, 9, 18, 30])
})

test('the field of AES has its products and inverses', () => {
  const { mul, inv } = binaryField(fieldPolynomial([8, 4, 3, 1, 0]))
  expect([mul(0x57n, 0x83n), inv(0x53n)]).toEqual([0xc1n, 0xcan])
})

test('numbers may be written as standards print them', () => {
  const grouped = (n) => n.toString(16).toUpperCase().replace(/.{8}/g, '$& ')
  const { p, b, order, generator } = p256
  const printed = { x: grouped(generator.x), y: grouped(generator.y) }
  const record = { name: 'P-256', form: 'Weierstrass', p: grouped(p), a: '−3', b: grouped(b) }
  expect(defineCurve({ ...record, generator: printed, order: grouped(order) })).toEqual(p256)
  expect(defineCurve({ ...textbook, p: '23', a: '0x1' }).p).toBe(23n)
})

const stdCurve = {
  name: 's',
  form: 'Weierstrass',
  params: { a: { raw: '0x1' }, b: { raw: '0x1' } },
}
const b163 = getCurve('B-163')

test.each([
  ['composite-modulus', /not prime/, { ...textbook, p: 561 }],
  ['composite-modulus', /not prime/, { ...p256, p: p256.p + 2n }],
  ['reducible-polynomial', /reducible/, { ...b163, polynomial: [163, 7, 6, 2, 0] }],
  ['singular-curve', /4a³/, { ...textbook, a: -3, b: 2 }],
  ['singular-curve', /a² − 4/, { ...textbook, form: 'montgomery', a: 2 }],
  ['singular-curve', /a − d/, { name: 'e', form: 'edwards', p: 23, a: 5, d: 28 }],
  ['singular-curve', /b = 0/, { ...b163, b: 0 }],
  ['not-on-curve', /generator/, { ...p256, b: p256.b + 1n }],
  ['wrong-order', /not the identity/, { ...p256, order: p256.order + 2n }],
  ['wrong-order', /8 times/, { ...getCurve('X25519'), order: 8n * getCurve('X25519').order }],
  ['wrong-order', /cofactor is 1, not 2/, { ...p256, cofactor: 2 }],
  ['wrong-order', /order is 28, not 7/, { ...textbook, generator: { x: 3, y: 10 }, order: 7 }],
  ['wrong-order', /No point has order 5/, { ...textbook, order: 5 }],
  ['wrong-order', /at least 2/, { ...p256, order: 0 }],
  ['wrong-order', /identity/, { ...getCurve('Ed25519'), generator: { x: 0, y: 1 } }],
  ['bad-curve', /needs a generator/, { ...p256, generator: undefined }],
  ['bad-curve', /needs b/, { ...textbook, b: undefined }],
  ['bad-curve', /has no "n"/, { ...textbook, n: 28 }],
  ['bad-curve', /lost digits/, { ...p256, p: Number(p256.p) }],
  ['bad-curve', /whole number/, { ...textbook, a: 1.5 }],
  ['bad-curve', /whole number/, { ...textbook, p: '2^5 - 1' }],
  ['bad-curve', /form must be/, { ...textbook, form: 'hessian' }],
  ['bad-curve', /name/, { ...textbook, name: 'a\u001b[2J' }],
  ['bad-curve', /normal basis/, { ...stdCurve, field: { type: 'Binary', basis: 'normal' } }],
  ['bad-curve', /"Extension"/, { ...stdCurve, field: { type: 'Extension' } }],
  ['out-of-range', /576 bits/, { ...textbook, p: 2n ** 607n - 1n }],
  ['out-of-range', /576/, { ...b163, polynomial: [577, 25, 0] }],
  ['out-of-range', /at least 5/, { ...textbook, p: 3 }],
  ['out-of-range', /not in the field/, { ...b163, a: 1n << 163n }],
  ['wrong-type', /must be an object/, 'P-256'],
])('%s: %s', (code, message, record) => {
  expect(failure(() => defineCurve(record))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  })
})
