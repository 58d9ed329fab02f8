/** Variants made of a user's formulas and curves. */
import { describe, expect, test } from 'vitest'
import {
  baldwinModel,
  builtInTexts,
  defineCoordinates,
  defineCurve,
  getCurve,
  getOperation,
  getVariant,
  listOperations,
  listVariants,
  parseFormula,
  recordOf,
  sampleScalars,
  scheduleFormula,
} from '../../src/entries/lab.js'
import { labFamilyOf } from '../../src/study/workloads/lab.js'
import {
  findWorkload,
  knownWorkloads,
  selectWorkloads,
} from '../../src/study/workloads/registry.js'
import { doubling, headed, mixedAddition } from './formula-samples.js'
import { toyCurves } from './harness.js'
import { failure, generatorMultiple, groupOf, pointsOf } from './reference.js'

const add = parseFormula(headed(mixedAddition, 'add'))
const double = parseFormula(headed(doubling, 'double'))
const mine = defineCoordinates({ name: 'mine', add, double })
const toy97 = getCurve('toy97')
const even = toyCurves.find(({ name }) => name === 'toy-even')

const builtIn = (name, operation, form = 'weierstrass') =>
  parseFormula(
    builtInTexts.findLast(
      (each) => each.coordinates === name && each.operation === operation && each.form === form,
    ).text,
  )

const weierstrass = (system, operation, text) =>
  parseFormula(text, { form: 'weierstrass', system, operation })

/** Brier and Joye's unified addition, whose slope divides by y1 + y2. */
const unified = weierstrass(
  'affine',
  'add',
  `
  L = (X1^2 + X1 X2 + X2^2 + a)/(Y1 + Y2)
  X3 = L^2 - X1 - X2
  Y3 = L (X1 - X3) - Y1`,
)

/** Their x-only step, whose sum divides by the x of the difference. */
const step = weierstrass(
  'xz',
  'ladder-step',
  `
  assume Z1 = 1
  X4 = (X2^2 - a Z2^2)^2 - 8 b X2 Z2^3
  Z4 = 4 Z2 (X2^3 + a X2 Z2^2 + b Z2^3)
  X5 = (X2 X3 - a Z2 Z3)^2 - 4 b Z2 Z3 (X2 Z3 + X3 Z2)
  Z5 = X1 (X2 Z3 - X3 Z2)^2`,
)

test.each([1, 2])(
  'a defined system multiplies, and counts as its formulas cost, on %i lanes',
  (lanes) => {
    const curve = getCurve('P-256')
    const [k] = sampleScalars(curve)
    const variant = getVariant({ curve: 'secp256r1', coordinates: mine, algorithm: 'naf', lanes })
    expect(variant.id).toBe(`P-256/mine/naf/safegcd${lanes === 2 ? '/2-lanes' : ''}`)
    expect(variant.multiply(k)).toEqual(generatorMultiple(curve, k))
    expect(variant.leakage(7n).pattern).toBe('DDDA')
    for (const [operation, { cost }] of Object.entries({ add, double })) {
      expect(getOperation({ curve, coordinates: mine, operation, lanes }).count()).toMatchObject(
        cost,
      )
    }
  },
)

test('steps show the values that the formula gives', () => {
  const steps = getVariant({ curve: toy97, coordinates: mine, algorithm: 'binary' }).steps(5n)
  expect(steps.map(({ operation, multiple }) => `${operation} ${multiple}`)).toEqual([
    'double 2',
    'double 4',
    'add 5',
    'convert 5',
  ])
  const { x, y } = toy97.generator
  const [S, M] = [4n * x * y * y, 3n * x * x - 3n]
  const reduced = (value) => ((value % 97n) + 97n) % 97n
  const X = M * M - 2n * S
  expect(steps[0].coordinates).toEqual({
    X: reduced(X),
    Y: reduced(M * (S - X) - 8n * y ** 4n),
    Z: reduced(2n * y),
  })
  expect(steps[3].coordinates).toEqual(generatorMultiple(toy97, 5n))
  expect(getVariant('toy97/jacobian/naf/fermat').steps(0n)).toEqual([])
  expect(getVariant('toy97/jacobian/binary/fermat').steps(109n).at(-2)).toMatchObject({
    point: null,
    coordinates: { Z: 0n },
  })
})

test('a system that the text describes works with every algorithm', () => {
  const maps = 'map X = x scale^2, Y = y scale^3, Z = scale\nmap x = X/Z^2, y = Y/Z^3\n'
  const own = (body, operation) =>
    parseFormula(maps + body, { form: 'weierstrass', system: 'weighted', operation })
  const coordinates = defineCoordinates({
    name: 'own',
    add: own(mixedAddition, 'add'),
    double: own(doubling, 'double'),
  })
  const variants = listVariants({ curve: 'P-192', coordinates, inversion: 'safegcd' })
  expect(variants).toHaveLength(7)
  const curve = getCurve('P-192')
  for (const k of [sampleScalars(curve)[0], curve.order - 2n, curve.order]) {
    for (const { id, multiply } of variants)
      expect(multiply(k), id).toEqual(generatorMultiple(curve, k))
  }
})

test('a complete addition is left to deal with the identity and with equal points', () => {
  const coordinates = defineCoordinates({ name: 'alone', add: builtIn('complete', 'add') })
  const { trace } = getVariant({ curve: toy97, coordinates, algorithm: 'always' })
  // On the way to these lie O + O and O + P, P + P, and P - P.
  const traces = [4n * 109n + 1n, 4n * 110n + 1n, 4n * 108n + 1n, 500n].map((k) => trace(k))
  for (const each of traces) expect(each).toEqual(traces[3])
})

describe('where a formula fails, the variant says on what', () => {
  /** The kinds of failure over all points and some scalars. What does not fail must be right. */
  function kindsOn(curve, coordinates, algorithm) {
    const variant = getVariant({ curve, coordinates, algorithm })
    const kinds = new Set()
    for (const point of pointsOf(curve).slice(1)) {
      for (const k of [3n, 25n, 45n]) {
        let found = groupOf(curve).multiply(k, point)
        const wanted = found
        try {
          found = variant.multiply(k, point)
        } catch ({ code, kind, message }) {
          expect(message).toContain(`(${kind})`)
          expect(failure(() => variant.count(k, point)).message).toBe(message)
          kinds.add(`${code} ${kind}`)
        }
        expect(found).toEqual(wanted)
      }
    }
    return [...kinds].sort()
  }

  test('opposite y', () => {
    expect(kindsOn(toy97, defineCoordinates({ name: 'unified', add: unified }), 'binary')).toEqual([
      'formula-fails opposite-y',
    ])
  })

  test('a difference with x = 0', () => {
    const curve = defineCurve({ name: 'with x = 0', form: 'weierstrass', p: 37n, a: 2n, b: 9n })
    expect(kindsOn(curve, defineCoordinates({ name: 'x', step }), 'ladder')).toEqual([
      'x-zero x-zero',
    ])
  })

  test('a difference of order two', () => {
    expect(kindsOn(even, 'complete', 'binary')).toEqual(['formula-fails order-two'])
  })

  test('equal points, if there is no doubling', () => {
    const coordinates = defineCoordinates({ name: 'chords', add: builtIn('projective', 'add') })
    const { multiply } = getVariant({ curve: 'P-256', coordinates, algorithm: 'binary' })
    expect(failure(() => multiply(2n))).toMatchObject({ code: 'formula-fails', kind: 'equal' })
  })

  test('a point at infinity of an Edwards curve that is not complete', () => {
    const curve = defineCurve({ name: 'incomplete', form: 'edwards', p: 43n, a: 1n, d: 4n })
    const { multiply } = getVariant({ curve, coordinates: 'extended', algorithm: 'binary' })
    const messages = pointsOf(curve)
      .slice(1)
      .flatMap((point) => {
        try {
          return multiply(curve.order, point) && []
        } catch ({ message }) {
          return message
        }
      })
    expect(messages.filter(Boolean)).toContainEqual(expect.stringMatching(/point at infinity/))
  })
})

test('a wrong formula makes no variant', () => {
  const damaged = parseFormula(headed(doubling.replace('8 YY', '4 YY'), 'double'))
  const coordinates = defineCoordinates({ name: 'damaged', add, double: damaged })
  const error = failure(() => getVariant({ curve: 'P-256', coordinates, algorithm: 'naf' }))
  expect(error).toMatchObject({
    code: 'wrong-formula',
    message: expect.stringMatching(/double formula of damaged/),
  })
})

test('a formula that is wrong at a single x of a toy curve gives no wrong point', () => {
  // By Fermat's little theorem the sign is 1, except that it is -1 at x = c.
  const curve = defineCurve({ name: 'toy65537', form: 'weierstrass', p: 65537n, a: 1n, b: 7n })
  const { x: c } = generatorMultiple(curve, 40n)
  const text = `${doubling}Y3 = Y3 (2 ((X1 - ${c} Z1^2)^256)^256 - 1)`
  const coordinates = defineCoordinates({
    name: 'rare',
    add,
    double: parseFormula(headed(text, 'double')),
  })
  const parts = { curve, coordinates, algorithm: 'binary' }
  const variant = getVariant(parts)
  for (const call of ['multiply', 'count', 'steps', 'workload']) {
    expect(failure(() => variant[call](80n)).code).toBe('wrong-formula')
  }
})

const assuming = (line) => parseFormula(headed(`assume ${line}\n${doubling}`, 'double'))

test.each([
  [{ name: 'a/b', add, double }, 'invalid-option', /without \//],
  [{ name: 'x', add, double, dbl: double }, 'invalid-option', /no option "dbl"/],
  [{ name: 'x', double }, 'invalid-option', /add and double, or else step/],
  [{ name: 'x', add: add.text, double }, 'wrong-type', /from parseFormula/],
  [{ name: 'x', add: double, double }, 'unsuitable-formula', /operation add/],
  [{ name: 'x', add }, 'unsuitable-formula', /cannot double/],
  [{ name: 'x', add, double: assuming('Z1 = 1') }, 'unsuitable-formula', /point 1 is affine/],
  [
    { name: 'x', add, double: builtIn('projective', 'double') },
    'unsuitable-formula',
    /share a system/,
  ],
])('defineCoordinates refuses what cannot work (%#)', (options, code, message) => {
  expect(failure(() => defineCoordinates(options))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  })
})

test.each([
  [{ curve: 'edwards192' }, 'unsupported-variant', /Edwards curve, which has no mine/],
  [{ algorithm: 'ladder' }, 'unsupported-variant', /is mixed/],
  [
    { coordinates: defineCoordinates({ name: 'x', add, double: assuming('a = 0') }) },
    'unsupported-variant',
    /assumes a = 0, which P-256/,
  ],
  [
    { curve: 'B-163', coordinates: 'affine', lanes: 2 },
    'unsupported-variant',
    /two lanes need a prime/,
  ],
  [{ lanes: 3 }, 'invalid-option', /one of 1, 2/],
  [{ lane: 2 }, 'invalid-option', /no option "lane"/],
  [{ coordinates: { ...mine } }, 'wrong-type', /from defineCoordinates/],
  [{ curve: { ...toy97 } }, 'wrong-type', /from defineCurve/],
])('getVariant refuses parts that do not fit (%#)', (parts, code, message) => {
  const error = failure(() =>
    getVariant({ curve: 'P-256', coordinates: mine, algorithm: 'naf', ...parts }),
  )
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) })
})

test('the hardware models take defined systems and single formulas', () => {
  const stages = (options) => scheduleFormula({ ...options, multipliers: 2 }).stages.length
  expect(stages({ formula: add })).toBe(6)
  expect(stages({ curve: even, coordinates: mine, formula: 'add' })).toBe(6)
  expect(stages({ curve: 'X25519', coordinates: 'xz', formula: 'step' })).toBe(5)
  const model = baldwinModel({
    design: 'edwards-dedicated',
    multipliers: 1,
    curve: 'P-256',
    coordinates: mine,
  })
  expect(model).toMatchObject({
    bits: 256,
    double: { productStages: 10 },
    add: { productStages: 11 },
  })
})

describe('definitions as plain data', () => {
  const record = { ...recordOf(getCurve('P-192')), name: 'by/hand' }
  const definitions = JSON.parse(
    JSON.stringify({ curves: [record], formulas: [add.text, double.text] }),
  )

  test('give ids to curves and systems, and register nothing', () => {
    const id = 'by/hand/mine/naf/safegcd/2-lanes'
    const variant = getVariant(id.toUpperCase(), definitions)
    expect(variant.id).toBe(id)
    expect(variant.multiply(77n)).toEqual(generatorMultiple(getCurve('P-192'), 77n))
    expect(getOperation('by/hand/mine/add', definitions).count()).toMatchObject(add.cost)
    expect(listOperations({ curve: 'toy97', coordinates: 'mine' }, definitions)).toHaveLength(4)
    expect(failure(() => getVariant('P-256/mine/naf/safegcd')).code).toBe('unknown-name')
  })

  test('make workloads, each once', async () => {
    const listed = knownWorkloads([labFamilyOf(definitions)])
    expect(new Set(listed.map(({ id }) => id)).size).toBe(listed.length)
    const patterns = ['by/hand/mine/naf/safegcd', 'by/hand/field/add', 'p256/mine/double/2-lanes']
    for (const { id } of selectWorkloads(patterns, listed)) {
      const { run, counts } = await findWorkload(id, listed).load()
      run()
      expect(counts.add, id).toBeGreaterThan(0)
    }
  })

  test.each([
    [{ curves: [{ ...record, name: 'p-256' }] }, 'name-taken'],
    [{ formulas: [builtIn('unified', 'add', 'edwards').text] }, 'name-taken'],
    [{ formulas: [double.text] }, 'unsuitable-formula'],
    [{ formulas: [add.text, add.text, double.text] }, 'unsuitable-formula'],
    [{ formulas: add.text }, 'invalid-option'],
  ])('are refused if they are ambiguous or incomplete (%#)', (given, code) => {
    expect(failure(() => labFamilyOf(given)).code).toBe(code)
  })
})
