import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { p503Lab, p751Lab } from '../../src/entries/insecure-sidh.js'
import { sidhFamily } from '../../src/study/workloads/sidh.js'
import { fields } from './support.js'

/** In products of Fp, as the literature counts: three for a product in Fp2, two for a square. */
const inFp = ({ mul, sqr, mulConstant }) => 3 * (mul + mulConstant) + 2 * sqr

describe.each([p503Lab, p751Lab])('$name', (lab) => {
  const { p, of, add, sub, mul, div, encode } = fields[lab.name]

  test('single operations follow the group law', () => {
    const element = fc.tuple(fc.bigInt(2n, p - 2n), fc.bigInt(2n, p - 2n))
    const property = fc.property(element, element, (x, y) => {
      const a = div(sub(mul(y, y), add(mul(x, x, x), x)), mul(x, x))
      function third(slope, otherX) {
        const resultX = sub(mul(slope, slope), add(a, x, otherX))
        return [resultX, sub(mul(slope, sub(x, resultX)), y)]
      }
      const double = third(div(add(mul(of(3), x, x), mul(of(2), a, x), of(1)), add(y, y)), x)
      const triple = third(div(sub(double[1], y), sub(double[0], x)), double[0])
      const expected = { double, triple, add: triple }
      const operations = lab.operationIds.map((id) => lab.operation(id, encode(x, y)))
      lab.operation('projective/add').repeat(3) // on another point, which must not disturb them
      for (const { coordinates, operation, result } of operations) {
        expect(result()).toEqual(
          encode(...expected[operation].slice(0, coordinates === 'affine' ? 2 : 1)),
        )
      }
    })
    fc.assert(property, { numRuns: 20 })
  })

  test.each([
    ['projective/double', { mul: 2, sqr: 2, mulConstant: 2, inv: 0 }],
    ['projective/triple', { mul: 5, sqr: 5, mulConstant: 2, inv: 0 }],
    ['projective/add', { mul: 3, sqr: 2, mulConstant: 0, inv: 0 }],
    ['affine/double/safegcd', { mul: 2, sqr: 2, mulConstant: 1, inv: 1, innerSqr: 0 }],
    ['affine/add/safegcd', { mul: 2, sqr: 1, mulConstant: 0, inv: 1, innerSqr: 0 }],
    ['affine/add/fermat', { mul: 2, sqr: 1, inv: 1, innerSqr: { p503: 500, p751: 750 }[lab.name] }],
  ])('%s counts as its formula does', (id, counts) => {
    expect(lab.operation(id).count()).toMatchObject(counts)
  })

  test('bad arguments are named', () => {
    const failure = (code) => expect.objectContaining({ code })
    // The last is x = 1/4 on the curve where it has order 3: y² = (1 - x²)²/4x.
    const quarter = div(of(1), of(4))
    const points = [
      [of(0), of(1)],
      [of(1), of(0)],
      [[p, 1n], of(1)],
      [quarter, sub(of(1), mul(quarter, quarter))],
    ]
    for (const point of points) {
      expect(() => lab.operation('projective/add', encode(...point))).toThrow(
        failure('invalid-point'),
      )
    }
    expect(() => lab.operation('projective/add', new Uint8Array(3))).toThrow(
      failure('wrong-length'),
    )
    expect(() => lab.operation('constructor')).toThrow('must be one of affine/double/fermat')
    expect(() => lab.countStep('eve', 'keygen')).toThrow('must be one of alice, bob')
    expect(() => lab.countStep('bob', 'sign')).toThrow('must be one of keygen, derive')
    for (const times of [-1, 0.5, 2 ** 32, Number.NaN]) {
      expect(() => lab.operation('projective/add').repeat(times)).toThrow(failure('invalid-option'))
    }
  })
})

// The multiplications by the degree and the images of an optimal strategy, from another program.
test.each([
  { lab: p503Lab, role: 'alice', bits: 250, steps: 125, multiples: 400, images: 480 },
  { lab: p503Lab, role: 'bob', bits: 252, steps: 159, multiples: 496, images: 698 },
  { lab: p751Lab, role: 'alice', bits: 372, steps: 186, multiples: 636, images: 784 },
  { lab: p751Lab, role: 'bob', bits: 378, steps: 239, multiples: 780, images: 1176 },
])(
  '$lab.name $role walks by an optimal strategy',
  ({ lab, role, bits, steps, multiples, images }) => {
    const [multiple, image, codomain] = role === 'alice' ? [32, 22, 8] : [31, 16, 12]
    const ladder = 29 * bits - 13 // the last bit needs no doubling
    const walk = multiples * multiple + images * image + steps * codomain

    const keygen = lab.countStep(role, 'keygen')
    expect(inFp(keygen)).toBe(ladder + walk + 3 * steps * image + 27)
    expect(keygen.inv).toBe(1)

    const derive = lab.countStep(role, 'derive')
    const [peerCurve, invariant] = [17, 24]
    const basisCheck = 6 + (role === 'alice' ? 3 * 16 : (steps + 1) * multiple)
    expect(inFp(derive)).toBe(peerCurve + ladder + walk + invariant + basisCheck)
    expect(derive.inv).toBe(2)
  },
)

test('every workload loads, runs, is counted and warns', async () => {
  const entries = sidhFamily.entries()
  expect(entries).toHaveLength(24)
  for (const entry of entries) {
    const { run, counts, note } = await entry.load()
    run()
    if (!entry.id.endsWith('/exchange')) expect(counts.mul).toBeGreaterThan(0)
    expect(entry.description).toContain('broken')
    expect(note).toMatch(/broken in 2022.*ML-KEM/)
  }
})
