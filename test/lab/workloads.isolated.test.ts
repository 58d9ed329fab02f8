import { describe, expect, test, vi } from 'vitest'
import {
  coordinateSystems,
  curves,
  getCurve,
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  sampleScalars,
} from '../../src/entries/lab.js'
import { Machine } from '../../src/study/lab/machine/abi.js'
import { runnerFor } from '../../src/study/lab/runner.js'
import { listWorkloads, selectWorkloads } from '../../src/study/workloads/registry.js'
import { thinned } from '../support/sweeps.js'
import { failure, fieldOf, generatorMultiple } from './reference.js'

/** A curve's module, to read what a workload left in it. */
const machineOf = (curve, lanes = 1) => runnerFor(curve, coordinateSystems[0], lanes).machine

describe.each(thinned(curves, 4))('the loops on $name', (curve) => {
  const { mul, add, invert } = fieldOf(curve)
  const { x, y } = curve.generator
  const steps = {
    mul: (a) => mul(a, y),
    sqr: (a) => mul(a, a),
    add: (a) => add(a, y),
    invert: (a) => add(invert(a), y),
  }
  const onEachLane = (operations) =>
    operations.flatMap((each) =>
      curve.form === 'binary' ? each : [each, getOperation(`${each.id}/2-lanes`)],
    )

  test('do field operations as often as they say', () => {
    const expected = new Map()
    for (const { id, operation, lanes, workload } of onEachLane(
      listOperations({ curve, coordinates: 'field' }),
    )) {
      // Reference inversions are slow in a large binary field.
      if (operation === 'invert' && curve.form === 'binary' && curve.fieldBits > 163) continue
      const { run, operations } = workload()
      run()
      if (!expected.has(operation)) {
        expected.set(operation, Array.from({ length: operations }).reduce(steps[operation], x))
      }
      expect(machineOf(curve, lanes).result().x, id).toBe(expected.get(operation))
    }
  })

  test('do point operations as often as they say', () => {
    const expected = new Map()
    for (const { id, operation, coordinates, lanes, workload } of onEachLane(
      listOperations({ curve }),
    )) {
      if (coordinates === 'field') continue
      const { run, operations } = workload()
      run()
      const times = BigInt(operations)
      const k = { double: 2n << times, step: 2n << times, add: 2n + times, convert: 2n }[operation]
      const machine = machineOf(curve, lanes)
      if (operation !== 'convert') machine.repeat('convert', 1)
      if (!expected.has(k)) expected.set(k, generatorMultiple(curve, k))
      expect(machine.result(), id).toEqual(expected.get(k))
    }
  })
})

test('workloads that share a module each keep their own point, and take their scalars in turn', () => {
  const curve = getCurve('B-163')
  const machine = machineOf(curve)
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
    expect(machine.result()).toEqual(generatorMultiple(curve, k))
  }
  expect(first.counts.ladderStep).toBe(1.5)
  expect(failure(() => getVariant('B-163/affine/naf/divider').workload([])).code).toBe(
    'out-of-range',
  )
})

test.each(curves.filter(({ fieldBits }) => fieldBits > 8))(
  'the sample scalars of $name are distinct, and long',
  ({ name, order }) => {
    expect(new Set(sampleScalars(name).filter((k) => k >= order / 2n && k < order)).size).toBe(8)
  },
)

test('bench lists every variant and operation, and none by default', () => {
  const ids = (list) => list.map(({ id }) => id).sort()
  const listed = listWorkloads().filter(({ family }) => family === 'lab')
  expect(ids(listed)).toEqual(ids([...listVariants(), ...listOperations()]))
  expect(selectWorkloads([]).filter(({ family }) => family === 'lab')).toEqual([])
})

test('two lanes are there for the asking, but no list and no * holds them', () => {
  const ids = (pattern) => selectWorkloads([pattern]).map(({ id }) => id)
  expect(ids('*').filter((id) => id.endsWith('lanes'))).toEqual([])
  expect(ids('ed25519/extended/naf/2-lanes')).toEqual([
    'edwards25519/extended/naf/fermat/2-lanes',
    'edwards25519/extended/naf/safegcd/2-lanes',
  ])
  for (const pattern of ['B-163/field/mul/2-lanes', 'P-256/derive/2-lanes']) {
    expect(failure(() => ids(pattern)).message).toMatch(/over a prime field run on two lanes/)
  }
})

test('every workload of a curve loads, with its counts', async () => {
  for (const entry of selectWorkloads(['edwards192', 'K-163/*-x'])) {
    const { run, counts } = await entry.load()
    run()
    expect(counts.mul + counts.sqr + counts.inv + counts.add, entry.id).toBeGreaterThan(0)
  }
  const [entry] = selectWorkloads(['p256/projective/double'])
  expect((await entry.load()).counts).toEqual({ mul: 7, sqr: 3, mulConstant: 0, inv: 0, add: 10 })
})

test('a workload whose result is wrong is not timed', async () => {
  const result = vi.spyOn(Machine.prototype, 'result').mockReturnValue({ x: 1n, y: 2n })
  for (const entry of selectWorkloads(['P-192/jacobian/naf/fermat', 'P-192/field/mul'])) {
    await expect(entry.load()).rejects.toMatchObject({ code: 'wrong-result' })
  }
  result.mockRestore()
})
