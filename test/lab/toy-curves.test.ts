/** The same C over groups small enough to meet every exceptional case. */
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { toyLabCurves } from '../../scripts/kinds/lab/toy-curves.js'
import { describeCurve, labModuleId } from '../../src/catalog/lab-curves.js'
import { Bench } from '../../src/study/lab/bench.js'
import { variantPlans } from '../../src/study/lab/matrix.js'
import { createVariant } from '../../src/study/lab/variant.js'
import { thinned } from '../support/sweeps.js'
import { failure, fieldOf, groupOf } from './reference.js'

const same = (P, Q) => P?.x === Q?.x && P?.y === Q?.y

/** O, P, 2P, … up to the point's order. */
function cycleOf({ add }, point) {
  const multiples = [null]
  for (let next = point; next; next = add(next, point)) multiples.push(next)
  return multiples
}

/** Every point, as the multiples of one that generates them all. */
function wholeGroup(parameters) {
  const group = groupOf(parameters)
  const { size } = fieldOf(parameters)
  const order = Number(parameters.n) * (parameters.h ?? 1)
  for (let x = 1n; ; x++) {
    for (let y = 0n; y < size; y++) {
      const points = group.contains(x, y) ? cycleOf(group, { x, y }) : []
      if (points.length === order) return points
    }
  }
}

describe.each(toyLabCurves)('$name', (parameters) => {
  const curve = describeCurve(parameters)
  const file = `../../wasm/prebuilt/test/lab/${labModuleId(curve.name)}.wasm`
  const bench = new Bench(curve, { timed: () => readFileSync(new URL(file, import.meta.url)) })
  const variants = variantPlans(curve).map((plan) => createVariant(bench, plan))
  const points = wholeGroup(parameters)
  const cofactor = parameters.h ?? 1

  /** The code with which a variant must refuse point j, if any. */
  function refusal({ coordinates }, j) {
    if (!['affine-x', 'lopez-dahab-x', 'collapsed'].includes(coordinates)) return undefined
    if (points[j].x === 0n) return 'x-zero'
    return coordinates === 'collapsed' && j % cofactor !== 0 ? 'wrong-subgroup' : undefined
  }

  function wrongProducts(variant, j, scalars) {
    const code = refusal(variant, j)
    if (code) return failure(() => variant.multiply(1n, points[j])).code === code ? [] : [`${j}`]
    return scalars
      .filter((k) => !same(variant.multiply(BigInt(k), points[j]), points[(j * k) % points.length]))
      .map((k) => `${variant.id}: ${k} times point ${j}`)
  }

  test('every scalar, on a point of each order', () => {
    for (let j = 1; j < points.length; j++) {
      if (points.length % j !== 0) continue
      const length = Math.max(points.length / j, j === cofactor ? 2 * Number(curve.order) : 0) + 70
      const scalars = thinned(
        Array.from({ length }, (_, k) => k),
        13,
      )
      expect(variants.flatMap((variant) => wrongProducts(variant, j, scalars))).toEqual([])
    }
  })

  test('every point, times a scalar of the greatest length', () => {
    const top = 2 ** (curve.fieldBits + 8) - 1
    const wrong = variants.flatMap((variant) =>
      thinned([...points.keys()], 13).flatMap((j) =>
        points[j] ? wrongProducts(variant, j, [top - 61 * j]) : [],
      ),
    )
    expect(wrong).toEqual([])
  })

  test('for some abscissas, exactly the ordinates on the curve are accepted', () => {
    const [variant] = variants
    const { contains } = groupOf(parameters)
    for (const x of [0n, 1n, curve.generator.x]) {
      for (let y = 0n; y < curve.fieldSize; y++) {
        const point = { x, y }
        if (contains(x, y)) expect(variant.multiply(0n, point)).toBeNull()
        else expect(failure(() => variant.multiply(0n, point)).code).toBe('not-on-curve')
      }
    }
  })
})
