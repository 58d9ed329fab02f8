import { describe, expect, test } from 'vitest'
import { getCurve } from '../../src/study/lab/curves/built-in.js'
import { defineCurve } from '../../src/study/lab/curves/define.js'
import { groupOf } from '../../src/study/lab/curves/group.js'
import { bind } from '../../src/study/lab/formula/bind.js'
import { builtInFormulas, builtInTexts } from '../../src/study/lab/formula/built-in.js'
import { largeCurves } from '../../src/study/lab/formula/check/curves.js'
import { checkFormula, holdsOn } from '../../src/study/lab/formula/check.js'
import { parseFormula } from '../../src/study/lab/formula/parse.js'
import { run } from '../../src/study/lab/formula/program.js'
import { getSystem, systemNames } from '../../src/study/lab/formula/systems.js'
import { thinned } from '../support/sweeps.js'
import { doubling, headed, mixedAddition, optionsOf, published } from './formula-samples.js'
import { failure } from './reference.js'

const kindsOf = (formula, curve) => checkFormula(formula, curve).failsOn.map(({ kind }) => kind)
const holds = (formula) => !holdsOn(formula, largeCurves(formula)[0])

describe.runIf(published.length > 0)('the Explicit-Formulas Database', () => {
  test('each formula holds in both forms, and fails where the database was found to', () => {
    for (const entry of thinned(published, 26)) {
      for (const text of [entry.text, entry.asPrinted]) {
        const { holds, failsOn } = checkFormula(parseFormula(text, optionsOf(entry)))
        const fails = (kind) => [kind, failsOn.some((each) => each.kind === kind)]
        expect([holds, Object.fromEntries(Object.keys(entry.fails).map(fails))], entry.id).toEqual([
          true,
          entry.fails,
        ])
      }
    }
  }, 120_000)

  test('adding 1 to any output spoils a formula', () => {
    for (const entry of thinned(published, 8)) {
      const formula = parseFormula(entry.text, optionsOf(entry))
      expect(holds(formula), entry.id).toBe(true)
      for (const output of Object.keys(formula.outputs)) {
        const damaged = parseFormula(`${entry.text}\n${output} = ${output} + 1`, optionsOf(entry))
        expect(holds(damaged), `${entry.id} ${output}`).toBe(false)
      }
    }
  }, 60_000)

  test.each([
    ['shortw/projective/addition/add-2007-bl', 'P-256', 'opposite-y'],
    ['shortw/xz/diffadd/dadd-2002-it-3', 'P-256', 'x-zero'],
    ['twisted/extended-1/addition/add-2008-hwcd-4', 'Ed25519', 'order-two'],
  ])('%s fails on %s too, on %s', (id, curve, kind) => {
    const entry = published.find((each) => each.id === `g1p/${id}`)
    expect(kindsOf(parseFormula(entry.text, optionsOf(entry)), curve)).toContain(kind)
  })
})

test('every built-in formula holds', () => {
  for (const { text } of builtInTexts) expect(holds(parseFormula(text)), text).toBe(true)
})

test('an ordinary addition fails on equal points and the identity, with an example of each', () => {
  const { holds, failsOn } = checkFormula(parseFormula(headed(mixedAddition, 'add')), 'secp256k1')
  expect(holds).toBe(true)
  const [equal, identity] = failsOn
  expect(failsOn.map(({ kind }) => kind)).toEqual(['equal', 'identity'])
  expect(equal.example.points[0]).toEqual(equal.example.points[1])
  expect(equal.example).toMatchObject({ curve: 'secp256k1', outputs: { X3: 0n, Y3: 0n, Z3: 0n } })
  expect(identity.example.points[0]).toBeNull()
})

test('the complete addition fails only on a curve of even order', () => {
  const { add } = builtInFormulas('complete', getCurve('brainpoolP256r1'))
  expect(kindsOf(add)).toEqual(['order-two'])
  expect(kindsOf(add, 'P-256')).toEqual([])
  // y² = x³ + x has p + 1 points where p = 3 mod 4, and here that is 4 times a prime.
  const p = 1099511627803n
  const equation = { form: 'weierstrass', p, a: 1n, b: 0n }
  const group = groupOf(equation)
  const generator = group.multiply(4n, group.withX(2n)[0] ?? group.withX(p - 2n)[0])
  const even = defineCurve({ name: 'even', ...equation, generator, order: (p + 1n) / 4n })
  expect(kindsOf(add, even)).toEqual(['order-two'])
})

test('the Edwards law has exceptions only where the curve is not complete', () => {
  const { add } = builtInFormulas('projective', getCurve('Ed25519'))
  expect(kindsOf(add, 'Ed25519')).toEqual([])
  const incomplete = defineCurve({ name: 'square d', form: 'edwards', p: 1009, a: 1, d: 4 })
  expect(kindsOf(add, incomplete)).toEqual(['other'])
})

describe('a wrong formula', () => {
  test('gets a counterexample in small numbers, which can be followed by hand', () => {
    const verdict = checkFormula(parseFormula(headed(doubling.replace('8 YY', '4 YY'), 'double')))
    expect(verdict).toMatchObject({ holds: false, failsOn: [] })
    const { equation, points, inputs, outputs, expected } = verdict.counterexample
    const [{ p, a, b }, [{ x, y }], { X1, Z1 }, { Y3, Z3 }] = [equation, points, inputs, outputs]
    expect(p).toBeLessThan(100n)
    expect([y * y - x ** 3n - a * x - b, X1 - x * Z1 ** 2n].map((each) => each % p)).toEqual([
      0n,
      0n,
    ])
    expect((4n * y * y * (expected.x + 2n * x) - (3n * x * x + a) ** 2n) % p).toBe(0n)
    expect((Y3 - expected.y * Z3 ** 3n) % p).not.toBe(0n)
  })

  test('may be right on the curve whose a it takes for granted', () => {
    const formula = parseFormula(headed(doubling.replace('+ a', '- 3'), 'double'))
    const verdicts = [undefined, 'P-256', 'toy97', 'secp256k1'].map((on) =>
      checkFormula(formula, on),
    )
    expect(verdicts.map(({ holds }) => holds)).toEqual([false, true, true, false])
  })

  test('is not saved by giving zeros, or by being right modulo a toy prime', () => {
    for (const line of ['X3 = 0, Y3 = 0, Z3 = 0', `X3 = X3 + ${37 * 41 * 43 * 47 * 73} X1`]) {
      expect(checkFormula(parseFormula(headed(doubling + line, 'double'))).holds).toBe(false)
    }
  })

  test('is found out by a variable that the point does not need', () => {
    const { text } = builtInFormulas('extended', getCurve('Ed25519')).add
    const { counterexample } = checkFormula(parseFormula(`${text}T3 = 2 T3`), 'Ed25519')
    expect(counterexample.reason).toMatch(/right point, but T3/)
  })

  test('is found out on a curve with no ordinary points', () => {
    const curve = defineCurve({ name: 'tiny', form: 'weierstrass', p: 5, a: 4, b: 2 })
    expect(curve.order * curve.cofactor).toBe(3n)
    const wrong = parseFormula(headed(`${doubling}Y3 = -Y3`, 'double'))
    expect(checkFormula(wrong, curve).holds).toBe(false)
  })
})

test('assumptions that cannot be met are errors, not verdicts', () => {
  const assuming = (lines) => parseFormula(headed(`${lines}\n${doubling}`, 'double'))
  const unmet = { code: 'unmet-assumption', line: 5 }
  expect(failure(() => checkFormula(assuming('assume a = 0'), 'P-256'))).toMatchObject(unmet)
  expect(failure(() => checkFormula(assuming('assume a = 0, b = 0')))).toMatchObject(unmet)
  expect(failure(() => checkFormula(assuming(''), 'B-163')).reason).toMatch(/has the form binary/)
  expect(checkFormula(assuming('assume b = a^2 + 5, a = 7')).holds).toBe(true)
  expect(failure(() => checkFormula({ ...assuming('') })).code).toBe('wrong-type')
  expect(failure(() => checkFormula(assuming(''), { ...getCurve('P-256') })).code).toBe(
    'wrong-type',
  )
})

describe('systems', () => {
  const own = (maps, form = 'weierstrass', body = 'X3 = X1, Y3 = X1, Z3 = X1') =>
    parseFormula(`${maps}\n${body}`, { form, system: 'own', operation: 'double' })
  const curves = ['P-256', 'X25519', 'Ed25519', 'toy-b7'].map(getCurve)

  /** Expects each of the system's programs to agree with the affine law. */
  function expectSound(system, curve) {
    const { field, negate, multiply } = groupOf(curve)
    const apply = (program, inputs) => run(bind(program, curve), field, inputs)
    const affine = (held) => {
      const w = system.denominator && field.inv(apply(system.denominator, held).w)
      return apply(system.toAffine, { ...held, w })
    }
    const [base, point, next] = [1n, 5n, 6n].map((k) => multiply(k, curve.generator))
    const held = apply(system.fromAffine, { ...point, scale: 7n })
    const lifted = apply(system.lift, point)
    expect(affine(held)).toEqual(system.hasY ? point : { x: point.x })
    if (system.hasY) {
      expect(affine(apply(system.negate, held))).toEqual(negate(point))
      expect(apply(system.negateLifted, lifted)).toEqual(apply(system.lift, negate(point)))
      return
    }
    const numbered = [held, apply(system.fromAffine, { ...next, scale: 9n })].flatMap((each, i) =>
      Object.entries(each).map(([name, value]) => [name + (i + 2), value]),
    )
    expect(apply(system.recover, { ...base, ...Object.fromEntries(numbered) })).toEqual(point)
  }

  test.each(curves)('the built-in ones on $name', (curve) => {
    for (const name of systemNames(curve.form)) expectSound(getSystem(curve.form, name), curve)
  })

  test.each([
    ['P-256', 'map X = x scale^2, Y = y scale^3, Z = scale\nmap x = X/Z^2, y = Y Z^-3'],
    ['P-256', 'map X = (x + y) scale, Y = y scale, Z = scale\nmap x = X/Z - Y/Z, y = Y/Z'],
    ['P-256', 'map X = 2 x, Y = y, Z = 1\nmap x = X/2, y = Y'],
    ['X25519', 'map Z = (x - 1) scale, X = (x + 1) scale\nmap x = (X + Z)/(X - Z)'],
    ['toy-b7', 'map X = x scale, Y = y scale^2, Z = scale\nmap x = X/Z, y = Y/Z^2'],
  ])("one's own on %s: %j", (name, maps) => {
    const curve = getCurve(name)
    expectSound(own(maps, curve.form).system, curve)
  })

  test("a formula in one's own system is checked like any other", () => {
    const maps =
      'map X = x scale^2, Y = y scale^3, Z = scale, W = scale^2\nmap x = X/W, y = Y/(Z W)'
    const verdicts = ['Z3^2', 'Z3'].map((W) =>
      checkFormula(own(maps, 'weierstrass', `${doubling}W3 = ${W}`)),
    )
    expect(verdicts).toMatchObject([{ holds: true, failsOn: [] }, { holds: false }])
  })

  test.each([
    ['map X = x scale, Z = scale', 1, /both ways/],
    ['map X = x scale, Z = scale\nmap x = X/Z^2', 2, /does not give x back/],
    ['map X = x + scale, Z = scale\nmap x = X - Z', 1, /power of the scale/],
    ['map X1 = x\nmap x = X1', 1, /cannot be a variable/],
    ['map X = x\nmap x = Q', 2, /"Q" is unknown/],
  ])('%j is refused', (maps, line, reason) => {
    expect(failure(() => own(maps))).toMatchObject({ line, reason: expect.stringMatching(reason) })
  })
})
