/** The machine on groups small enough to meet every exceptional case. */
import { describe, expect, test } from 'vitest'
import { coordinateSystems, getVariant, listVariants } from '../../src/entries/lab.js'
import { fieldOf as labFieldOf } from '../../src/study/lab/curves/field.js'
import { bind } from '../../src/study/lab/formula/bind.js'
import { run } from '../../src/study/lab/formula/program.js'
import { formulasOf, SystemGraph, systemOf } from '../../src/study/lab/machine/routines.js'
import { thinned } from '../support/sweeps.js'
import { onMachine, toyCurves } from './harness.js'
import { failure, groupOf, pointsOf, same } from './reference.js'

describe.each(toyCurves)('$name', (curve) => {
  const { add, multiply } = groupOf(curve)
  const points = pointsOf(curve)
  const finite = points.slice(1)
  const systems = coordinateSystems.filter(({ families }) => families.includes(curve.family))
  const variants = listVariants({ curve }).flatMap(({ coordinates, algorithm, inversion }) =>
    (curve.form === 'binary' ? [1] : [1, 2]).map((lanes) =>
      getVariant({ curve, coordinates, algorithm, inversion, lanes }),
    ),
  )

  /** O, P, 2P, … up to the point's order. */
  function cycleOf(point) {
    const multiples = [null]
    for (let next = point; next; next = add(next, point)) multiples.push(next)
    return multiples
  }

  /** The code with which a variant must refuse the point, if any. */
  function refusal({ coordinates }, point) {
    if (!['affine-x', 'lopez-dahab-x', 'collapsed', 'xz'].includes(coordinates)) return undefined
    if (point.x === 0n) return 'x-zero'
    return coordinates === 'collapsed' && multiply(curve.order, point)
      ? 'wrong-subgroup'
      : undefined
  }

  /** Two systems cannot take a point of order two, and must say so where they meet one. */
  function isRight(variant, k, point, cycle) {
    try {
      return same(variant.multiply(BigInt(k), point), cycle[k % cycle.length])
    } catch ({ code, kind }) {
      const mayFail = cycle.length % 2 === 0 && ['complete', 'lambda'].includes(variant.coordinates)
      return (
        code === (refusal(variant, point) ?? (mayFail && kind === 'order-two' && 'formula-fails'))
      )
    }
  }

  const wrongProducts = (some, point, scalars, cycle = cycleOf(point)) =>
    some.flatMap((variant) =>
      scalars
        .filter((k) => !isRight(variant, k, point, cycle))
        .map((k) => `${variant.id}: ${k} times (${point.x}, ${point.y})`),
    )

  test('every scalar, on a point of each order', () => {
    const byOrder = new Map(finite.map((point) => [cycleOf(point).length, point]))
    for (const [order, point] of byOrder) {
      const scalars = Array.from({ length: 2 * order + 70 }, (_, k) => k)
      expect(wrongProducts(thinned(variants, 7), point, thinned(scalars, 11))).toEqual([])
    }
  })

  test('every point, times a scalar of the greatest length', () => {
    const top = 2 ** (curve.fieldBits + 8) - 1
    const wrong = thinned(finite, 7).flatMap((point, j) =>
      wrongProducts(thinned(variants, 7), point, [top - 41 * j]),
    )
    expect(wrong).toEqual([])
  })

  test.runIf(/binary|montgomery/.test(curve.form))(
    'x-only systems refuse what they cannot take',
    () => {
      for (const variant of variants.filter(({ algorithm }) => algorithm === 'ladder')) {
        for (const point of thinned(finite, 9).filter((each) => refusal(variant, each))) {
          expect(failure(() => variant.multiply(1n, point)).code).toBe(refusal(variant, point))
        }
      }
    },
  )

  test('on every pair of points, an addition is right or its own test fails', () => {
    const field = labFieldOf(curve)
    for (const system of systems.filter(({ addition }) => addition !== 'differential')) {
      const formulas = formulasOf(system, curve)
      const { fromAffine, variables } = systemOf(formulas)
      const graph = new SystemGraph(curve, formulas)
      const sum = graph.add(graph.point('p'), graph.point('q'))
      graph.testRegular(sum)
      graph.write('r', graph.toAffine(sum))
      const added = onMachine(graph, curve)
      const map = bind(fromAffine, curve)
      const holding = (scale) =>
        finite.flatMap((point) => {
          const held = run(map, field, { ...point, scale })
          return held ? { point, values: variables.map((name) => held[name]) } : []
        })
      const seconds = holding(system.addition === 'mixed' ? 1n : 3n)
      const wrong = thinned(holding(2n), 37).flatMap(({ point: P, values }) =>
        seconds.filter(({ point: Q, values: others }) => {
          const [found, expected] = [added([...values, ...others]), add(P, Q)]
          if (curve.form === 'edwards') return !same(found, expected ?? { x: 0n, y: 1n })
          if (found) return !same(found, expected)
          const difference = finite.find((D) => same(add(Q, D), P))
          const orderTwo = { complete: difference, lambda: expected }[system.name]
          const isExceptional = !expected || (same(P, Q) && system.name !== 'complete')
          return !(isExceptional || (orderTwo && !add(orderTwo, orderTwo)))
        }),
      )
      expect(wrong, system.name).toEqual([])
    }
  })

  test('for some abscissas, exactly the ordinates on the curve are accepted', () => {
    const [variant] = variants
    const { contains } = groupOf(curve)
    for (const x of [0n, 1n, curve.generator.x]) {
      for (let y = 0n; y < curve.fieldSize; y++) {
        const point = { x, y }
        if (contains(x, y)) expect(variant.multiply(0n, point)).toBeNull()
        else expect(failure(() => variant.multiply(0n, point)).code).toBe('not-on-curve')
      }
    }
  })

  test('steps are the trace, with each multiple of the point', () => {
    const cycle = cycleOf(curve.generator)
    const order = BigInt(cycle.length)
    const k = 2n * order + 19n
    for (const variant of thinned(variants, 11)) {
      const steps = variant.steps(k)
      const trace = steps.map(({ operation, phase, field }) => ({ operation, phase, field }))
      expect(trace, variant.id).toEqual(variant.trace(k))
      expect(steps.at(-1).multiple).toBe(k)
      const results = steps.flatMap((step) => [step, step.next ?? []].flat())
      const expected = results.map(({ multiple }) => cycle[((multiple % order) + order) % order])
      expect(
        results.map(({ point }) => point),
        variant.id,
      ).toEqual(expected)
    }
  })
})
