import { expect, test } from 'vitest'
import {
  algorithms,
  getCurve,
  getOperation,
  getVariant,
  listVariants,
  sampleScalars,
} from '../../src/entries/lab.js'

const curves = ['P-256', 'edwards192', 'B-163']

/** Two unrelated scalars of one length, and a third with the first one's weight too. */
function scalarsOn(curve) {
  const [first, second] = sampleScalars(curve).map((k) => k.toString(2).slice(1, 150))
  return [first, second, [...first].reverse().join('')].map((bits) => BigInt(`0b1${bits}`))
}

test('the products and squares of double-and-add, unlabelled, spell out the scalar', () => {
  const [k] = sampleScalars('P-256')
  const products = (field) => field.filter((kind) => kind !== 'add').join(' ')
  const [double, add] = ['double', 'add'].map((name) =>
    products(getOperation(`P-256/jacobian/${name}`).trace()),
  )
  const seen = products(
    getVariant('P-256/jacobian/binary/fermat')
      .trace(k)
      .flatMap((step) => step.field),
  )
  const digits = [...seen.matchAll(new RegExp(`${double} (${add} )?`, 'gy'))]
  expect(BigInt(`0b1${digits.map(([, added]) => (added ? 1 : 0)).join('')}`)).toBe(k)
})

test.each(curves)('double-and-add gives away the whole scalar on %s', (curve) => {
  for (const variant of listVariants({ curve, algorithm: 'binary' })) {
    if (variant.coordinates === 'unified') continue
    for (const k of [0n, 1n, 2n, ...scalarsOn(curve)]) {
      expect(variant.leakage(k)).toMatchObject({ reveals: 'scalar', scalar: k, unknownBits: 0 })
    }
  }
})

test.each(curves)('always-add and the ladders show only the length on %s', (curve) => {
  const [k, other] = scalarsOn(curve)
  for (const algorithm of ['always', 'ladder']) {
    for (const { id, trace, leakage } of listVariants({ curve, algorithm })) {
      const expected = JSON.stringify(trace(k))
      for (const same of [other, 1n << 149n]) {
        expect(JSON.stringify(trace(same)) === expected, id).toBe(true)
      }
      expect(JSON.stringify(trace(k >> 1n)) === expected, id).toBe(false)
      expect(leakage(k)).toMatchObject({ reveals: 'length', scalar: null, unknownBits: 149 })
    }
  }
})

test.each(curves)('n - 1 stands out from n - 2 in affine coordinates alone on %s', (curve) => {
  const { order, family } = getCurve(curve)
  const regular = ['always', 'ladder'].flatMap((algorithm) => listVariants({ curve, algorithm }))
  for (const { id, coordinates, trace } of regular) {
    const [last, before] = [1n, 2n].map((less) => JSON.stringify(trace(order - less)))
    expect(last !== before, id).toBe(coordinates.startsWith('affine') && family !== 'edwards')
  }
})

test.each(['edwards192', 'edwards25519'])('unified %s shows length plus weight', (curve) => {
  const [k, , reversed] = scalarsOn(curve)
  const { trace, leakage } = getVariant(`${curve}/unified/binary/fermat`)
  expect(reversed).not.toBe(k)
  expect(trace(reversed)).toEqual(trace(k))
  expect(trace(k ^ 1n)).not.toEqual(trace(k))
  expect(leakage(0b101101n)).toMatchObject({
    pattern: 'UUUUUUUU',
    reveals: 'operations',
    digits: null,
    summary: expect.stringContaining('weight shows: 10'),
  })
})

test('the NAF shows where its digits lie, but not their signs', () => {
  const { trace, leakage } = getVariant('P-256/jacobian/naf/fermat')
  expect(trace(64n + 8n - 1n)).toEqual(trace(64n - 8n + 1n))
  expect(leakage(64n + 8n - 1n)).toMatchObject({
    pattern: 'DDDADDDA',
    digits: '100*00*',
    candidates: 4n,
  })
})

test.each(algorithms)(
  '$name has as many candidates as scalars give the pattern',
  ({ name, width }) => {
    for (const coordinates of ['projective', 'unified']) {
      const { leakage } = getVariant(`edwards192/${coordinates}/${name}/safegcd`)
      // No larger scalar gives a pattern this short.
      const longest = name.startsWith('w') ? width + 1 : 8
      const groups = new Map()
      for (let k = 1n; k < 1024n; k++) {
        const view = leakage(k)
        if (view.pattern.length > longest) continue
        groups.set(view.pattern, {
          view,
          scalars: [...(groups.get(view.pattern)?.scalars ?? []), k],
        })
      }
      expect(groups.size).toBeGreaterThan(2)
      for (const { view, scalars } of groups.values()) {
        expect(view.candidates, view.pattern).toBe(BigInt(scalars.length))
        expect(view.scalar).toBe(scalars.length === 1 ? scalars[0] : null)
      }
    }
  },
)
