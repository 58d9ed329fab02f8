import { describe, expect, test, vi } from 'vitest'
import { operationNames } from '../../src/catalog/algorithms.js'
import { labCurveParameters } from '../../src/catalog/lab-curves.js'
import {
  curves,
  getCurve,
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  sampleScalars,
} from '../../src/entries/lab.js'
import { LabKernel } from '../../src/study/lab/abi.js'
import { benchOf } from '../../src/study/lab/lookup.js'
import { operationPlans } from '../../src/study/lab/matrix.js'
import { operationSetting } from '../../src/study/lab/operation.js'
import { listWorkloads, selectWorkloads } from '../../src/study/workloads/registry.js'
import { failure, fieldOf, generatorMultiple } from './reference.js'

/** A curve's timed module, to read what a workload left in it. */
function timedKernel(curve) {
  const bench = benchOf(curve)
  return bench.start('timed', operationSetting(bench, {}))
}

describe.each(curves)('the loops on $name', (curve) => {
  const kernel = timedKernel(curve)
  const { mul, add, invert } = fieldOf(labCurveParameters.find(({ name }) => name === curve.name))
  const { x, y } = curve.generator
  const steps = { mul: (a) => mul(a, y), sqr: (a) => mul(a, a), invert: (a) => add(invert(a), y) }

  test('do field operations as often as they say', () => {
    for (const plan of operationPlans(curve).filter(({ coordinates }) => !coordinates)) {
      const { run, operations } = getOperation(plan.id).workload()
      // Reference inversions are slow, so that loop is cut short.
      const times = plan.operation === 'invert' ? 2 : operations
      if (times === operations) run()
      else kernel.repeat(operationNames.indexOf('invert'), times)
      const expected = Array.from({ length: times }).reduce(steps[plan.operation], x)
      expect(kernel.result().x, plan.id).toBe(expected)
    }
  })

  test('do point operations as often as they say', () => {
    for (const { id, operation, coordinates, workload } of listOperations({ curve: curve.name })) {
      if (coordinates === 'field') continue
      const { run, operations } = workload()
      run()
      const times = BigInt(operations)
      const k = { double: 2n << times, step: 2n << times, add: 2n + times, convert: 2n }[operation]
      if (operation !== 'convert') kernel.repeat(operationNames.indexOf('convert'), 1)
      expect(kernel.result(), id).toEqual(generatorMultiple(curve, k))
    }
  })
})

test('workloads that share a module each keep their own point, and take their scalars in turn', () => {
  const curve = getCurve('B-163')
  const kernel = timedKernel(curve)
  const seven = generatorMultiple(curve, 7n)
  const first = getVariant('B-163/collapsed/ladder/divider').workload([3n, 5n], seven)
  const second = getVariant('B-163/jacobian/naf/itoh-tsujii').workload(11n)
  for (const [{ run }, k] of [
    [first, 21n],
    [second, 11n],
    [first, 35n],
    [first, 21n],
  ]) {
    run()
    expect(kernel.result()).toEqual(generatorMultiple(curve, k))
  }
  expect(first.counts.ladderStep).toBe(1.5)
  expect(failure(() => getVariant('B-163/affine/naf/divider').workload([])).code).toBe(
    'out-of-range',
  )
})

test.each(curves)('the sample scalars of $name are distinct, and long', ({ name, order }) => {
  expect(new Set(sampleScalars(name).filter((k) => k >= order / 2n && k < order)).size).toBe(8)
})

test('bench lists every variant and operation, and none by default', () => {
  const ids = (list) => list.map(({ id }) => id).sort()
  const listed = listWorkloads().filter(({ family }) => family === 'lab')
  expect(ids(listed)).toEqual(ids([...listVariants(), ...listOperations()]))
  expect(selectWorkloads([]).filter(({ family }) => family === 'lab')).toEqual([])
})

test('every workload of a curve loads, with its counts', async () => {
  for (const entry of selectWorkloads(['edwards192', 'K-163/*-x'])) {
    const { run, counts } = await entry.load()
    run()
    expect(counts.mul + counts.sqr + counts.inv, entry.id).toBeGreaterThan(0)
  }
  const [entry] = selectWorkloads(['p256/projective/double'])
  expect((await entry.load()).counts).toEqual({ mul: 7, sqr: 3, mulConstant: 0, inv: 0 })
})

test('a workload whose result is wrong is not timed', async () => {
  const result = vi.spyOn(LabKernel.prototype, 'result').mockReturnValue({ x: 1n, y: 2n })
  for (const entry of selectWorkloads(['P-192/jacobian/naf/fermat', 'P-192/field/mul'])) {
    await expect(entry.load()).rejects.toMatchObject({ code: 'wrong-result' })
  }
  result.mockRestore()
})
