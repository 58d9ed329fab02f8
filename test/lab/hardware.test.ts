import { describe, expect, test } from 'vitest'
import { baldwinModel, getVariant, kellerModel, scheduleFormula } from '../../src/entries/lab.js'
import { referenceJson } from '../support/optional.js'
import { failure } from './reference.js'

const papers = referenceJson('spec/papers.json')?.papers

describe("Baldwin's processor", () => {
  const jacobian = { curve: 'P-192', coordinates: 'jacobian-full-general' }
  const dedicated = { curve: 'edwards192', coordinates: 'projective' }

  // The least stages on 1 to 4 multipliers, found by exhaustive search.
  test.each([
    [{ ...jacobian, formula: 'double' }, [10, 5, 5, 5]],
    [{ ...jacobian, formula: 'add' }, [16, 8, 6, 5]],
    [{ ...jacobian, formula: 'double-then-add' }, [26, 13, 9, 8]],
    [{ ...dedicated, formula: 'double' }, [8, 4, 3, 3]],
    [{ ...dedicated, formula: 'add' }, [13, 7, 5, 5]],
    [{ ...dedicated, formula: 'add', freeA: true }, [12, 6, 5, 5]],
    [{ ...dedicated, coordinates: 'unified', formula: 'add' }, [14, 7, 5, 5]],
  ])('%o takes %j stages', (options, least) => {
    for (const multipliers of [1, 2, 3, 4]) {
      const { products, stages } = scheduleFormula({ ...options, multipliers })
      expect(stages).toHaveLength(least[multipliers - 1])
      expect(stages.flat().sort((a, b) => a - b)).toEqual([...products.keys()])
      for (const [index, stage] of stages.entries()) {
        expect(stage.length).toBeLessThanOrEqual(multipliers)
        const needed = stage.flatMap((place) => products[place].needs)
        expect(stages.slice(0, index).flat()).toEqual(expect.arrayContaining(needed))
      }
    }
  })

  test('the graph of an extended doubling is its four squares, then its four products', () => {
    const options = { curve: 'edwards25519', coordinates: 'extended', formula: 'double' }
    const { products, stages } = scheduleFormula({ ...options, multipliers: 4 })
    expect(stages.map((stage) => stage.map((place) => products[place].operation))).toEqual([
      Array(4).fill('sqr'),
      Array(4).fill('mul'),
    ])
    expect(products.map(({ needs }) => needs.length)).toEqual([0, 0, 0, 0, 4, 2, 3, 3])
  })

  test('as printed, it gives the first row of Table 1', () => {
    const result = baldwinModel({
      design: 'jacobian-double-and-add',
      multipliers: 1,
      stages: 'printed',
      accounting: 'printed',
    })
    expect(result.seconds * 1000).toBeCloseTo(30.704, 2)
    expect(result.joules * 1000).toBeCloseTo(2.703, 2)
    expect(result.areaTime).toBeCloseTo(60.831, 1)
    expect(result.joulesAt10MHz / result.joules).toBeCloseTo(2.7921, 4)
    expect(getVariant(result.variant).algorithm).toBe('binary')
  })

  test.skipIf(!papers)('the cycles of all sixteen, as printed and corrected', () => {
    const { cycles, fpga } = papers.baldwin.tables
    for (const [row, [design, multipliers, printed, corrected]] of cycles.rows.entries()) {
      const model = (accounting) =>
        baldwinModel({ design, multipliers, stages: 'printed', accounting })
      expect([model('printed').cycles, model('corrected').cycles]).toEqual([printed, corrected])
      const [, , clockMHz, slices, , milliwatts] = fpga.rows[row]
      expect(model('printed')).toMatchObject({ clockMHz, slices, milliwatts })
    }
  })

  test("counting doublings once cuts Edwards' lead to 1.29, 1.20, 1.28 and 1.19", () => {
    const leads = [1, 2, 3, 4].map((multipliers) => {
      const cycles = (design) => baldwinModel({ design, multipliers, stages: 'printed' }).cycles
      return (cycles('jacobian-double-and-add') / cycles('edwards-dedicated')).toFixed(2)
    })
    expect(leads).toEqual(['1.29', '1.20', '1.28', '1.19'])
  })

  test("it follows the user's parameters", () => {
    const { double, add, ...result } = baldwinModel({
      design: 'edwards-dedicated',
      multipliers: 2,
      bits: 256,
      weight: 10,
      clockMHz: 100,
      milliwatts: 50,
      slices: 2400,
    })
    expect(double).toMatchObject({ productStages: 4, additionStages: 7, clocks: 1038, times: 256 })
    expect(add).toMatchObject({ productStages: 7, additionStages: 7, clocks: 1806, times: 10 })
    expect(result.cycles).toBe(283788)
    expect(result.joules).toBeCloseTo(0.05 * 2.83788e-3, 12)
    expect(result.areaTime).toBeCloseTo(28.3788, 6)
  })
})

describe("Keller's processors", () => {
  const table = {
    'affine/binary/divider': ['1.620', '1.159'],
    'jacobian/binary/divider': ['3.582', '0.508'],
    'jacobian/binary/itoh-tsujii': ['3.606', '0.515'],
    'affine/naf/divider': ['1.438', '1.028'],
    'jacobian/naf/divider': ['2.982', '0.424'],
    'jacobian/naf/itoh-tsujii': ['3.006', '0.431'],
    'affine-x/ladder/divider': ['1.390', '1.386'],
    'lopez-dahab-x/ladder/divider': ['2.162', '0.299'],
    'lopez-dahab-x/ladder/itoh-tsujii': ['2.191', '0.308'],
  }
  const of = (design, options) => kellerModel(options).find((result) => result.design === design)

  test.each(Object.entries(table))('%s takes %j ms at digit sizes 1 and 16', (design, times) => {
    const time = (digitSize) => (1000 * of(design, { digitSize }).seconds).toFixed(3)
    expect([time(1), time(16)]).toEqual(times)
    expect(getVariant(`B-163/${design}`).curve).toBe('B-163')
  })

  test("there are nine, and the paper's two energies come out", () => {
    expect(kellerModel().map(({ design }) => design)).toEqual(Object.keys(table))
    expect(1000 * of('affine-x/ladder/divider', {}).joules).toBeCloseTo(0.288, 3)
    const { joules } = of('lopez-dahab-x/ladder/itoh-tsujii', { digitSize: 16 })
    expect(1000 * joules).toBeCloseTo(0.055, 3)
  })

  test.each([1, 16])(
    'costed from their counts, all nine are within 6 percent at digit size %i',
    (digitSize) => {
      for (const { design, cycles } of kellerModel({ digitSize })) {
        const [estimate] = kellerModel({ digitSize, variant: getVariant(`B-163/${design}`) })
        expect(Math.abs(estimate.cycles / cycles - 1), design).toBeLessThan(0.06)
      }
    },
  )

  test('López-Dahab overtakes the affine ladder at digit size 2', () => {
    const winner = (digitSize) => kellerModel({ digitSize }).sort((a, b) => a.cycles - b.cycles)[0]
    expect([1, 2].map((size) => winner(size).coordinates)).toEqual(['affine-x', 'lopez-dahab-x'])
  })

  test('at m = 233 the inversion chain has one product more, and 232 squares', () => {
    const options = { m: 233, digitSize: 8, clockMHz: 100, milliwatts: 10 }
    const { cycles, joules } = of('lopez-dahab-x/ladder/itoh-tsujii', options)
    expect(cycles).toBeCloseTo(20 + 232 * (6 * 30 + 79) + 20 * 30 + 58 + (847 * 232) / 162, 6)
    expect(joules).toBeCloseTo(cycles * 1e-10, 12)
  })
})

test.each([
  [() => baldwinModel({ design: 'edwards', multipliers: 1 }), /design must be one of/],
  [() => baldwinModel({ design: 'edwards-unified', multipliers: 5 }), /1 to 4, not 5/],
  [() => baldwinModel({ design: 'edwards-unified', multipliers: 1, weight: 193 }), /1 to 192/],
  [() => baldwinModel(), /options must be an object/],
  [() => kellerModel({ variant: getVariant('P-256/affine/naf/fermat') }), /on a binary curve/],
  [
    () =>
      baldwinModel({
        design: 'edwards-unified',
        multipliers: 1,
        curve: 'edwards25519',
        stages: 'printed',
      }),
    /does not have/,
  ],
  [() => kellerModel({ digitSize: 0 }), /digitSize must be a whole number/],
  [() => kellerModel({ clockMHz: Number.NaN }), /above 0, not NaN/],
  [() => kellerModel({ d: 16 }), /no option "d".*m, digitSize/],
  [() => scheduleFormula({ curve: 'B-163', formula: 'add', multipliers: 1 }), /prime field/],
  [
    () =>
      scheduleFormula({ curve: 'P-256', coordinates: 'affine', formula: 'add', multipliers: 1 }),
    /projective, jacobian/,
  ],
])('bad parameters are refused (%#)', (call, message) => {
  expect(failure(call).message).toMatch(message)
})
