import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getCurve } from '../../src/study/lab/curves/built-in.js'
import { fieldOf } from '../../src/study/lab/curves/field.js'
import { bind } from '../../src/study/lab/formula/bind.js'
import { holdsOn } from '../../src/study/lab/formula/check.js'
import { formulaLimits } from '../../src/study/lab/formula/faults.js'
import { parseFormula } from '../../src/study/lab/formula/parse.js'
import { run } from '../../src/study/lab/formula/program.js'
import { runsOf } from '../support/sweeps.js'
import { doubling, headed, jacobianDoubling, optionsOf, published } from './formula-samples.js'
import { failure } from './reference.js'

const parse = (text) => parseFormula(text, jacobianDoubling)
const withX3 = (expression) => `X3 = ${expression}\nY3 = Y1\nZ3 = Z1`
const toy = getCurve('toy97')

/** X3 where X1 = 5, Y1 = 7 and Z1 = 11, modulo 97. */
const resultOf = (expression) =>
  run(bind(parse(withX3(expression)), toy), fieldOf(toy), { X1: 5n, Y1: 7n, Z1: 11n }).X3

test.runIf(published.length > 0)('both forms of the database read, with its counts', () => {
  for (const entry of published) {
    const [code, printed, both] = [
      entry.text,
      entry.asPrinted,
      `${entry.asPrinted}\n${entry.text}`,
    ].map((text) => parseFormula(text, optionsOf(entry)).cost)
    expect(both, entry.id).toEqual(code)
    if (entry.products === null) continue
    expect([code.mul + code.sqr, printed.mul + printed.sqr], entry.id).toEqual([
      entry.products,
      entry.products,
    ])
  }
})

test.each([
  ['X1 Y1', { mul: 1 }],
  ['X1^2', { sqr: 1 }],
  ['X1^3', { sqr: 1, mul: 1 }],
  ['X1^4', { sqr: 2 }],
  ['12 X1', { add: 1 }],
  ['2 * 3 * X1', { add: 1 }],
  ['-X1', { add: 1 }],
  ['X1 + 1', { add: 1 }],
  ['a X1', { mulConstant: 1 }],
  ['4 (a + 2) b^2 X1', { mulConstant: 1 }],
  ['X1/2', { mulConstant: 1 }],
  ['1/X1', { inv: 1 }],
  ['Y1/X1', { inv: 1, mul: 1 }],
])('%s costs %o', (expression, cost) => {
  const nothing = { mul: 0, sqr: 0, inv: 0, mulConstant: 0, add: 0 }
  expect(parse(withX3(expression)).cost).toEqual({ ...nothing, ...cost })
})

test.each([
  ['Z1 - Y1 - X1', 96n],
  ['-X1^2', 72n],
  ['2X1 + 3 Y1', 31n],
  ['2 X1(Y1 + 1)^2', 58n],
  ['X1 Y1/X1', 7n],
  ['X1/X1/X1 * X1', 1n],
  ['X1^-1 * 10', 2n],
  ['X1⁻¹ * 10', 2n],
  ['X1^{2} + X1**2 + X1^(2) + X1^0', 76n],
  ['[X1 + 1]{Y1 - 1}', 36n],
  ['X₁Y₁ + X_1', 40n],
  ['0x10 X1 - -X1', 85n],
  ['a X1 + b', 92n],
  ['0 X1', 0n],
])('%s is %s', (expression, value) => {
  expect(resultOf(expression)).toBe(value)
})

describe('text as people save and paste it', () => {
  const clean = headed(doubling, 'double')
  const operations = ({ values, outputs }) => [values.map(({ constant, ...rest }) => rest), outputs]

  test.each([
    ['Windows', `\uFEFF${clean.replaceAll('\n', '\r\n')}\x1a`],
    ['old Mac', clean.replaceAll('\n', '\r')],
    ['tabs and indents', clean.replaceAll(' ', '\t').replaceAll('\n', '  \n  ')],
    ['a web page', clean.replaceAll(' ', '\u00a0').replaceAll('\n', '\u200b\n')],
    ['signs', clean.replaceAll('^2', '²').replace('^4', '⁴').replaceAll('-', '−')],
    ['dots and crosses', clean.replace('4 X1 YY', '4·X1×YY').replace('2 Y1 Z1', '2⋅Y1∗Z1')],
    ['italic letters', clean.replaceAll('X', '𝑋').replaceAll('=', '←')],
    ['Markdown', `\`\`\`text\n${clean}\`\`\``],
    ['comments', `# A doubling\n\n${clean.replaceAll('\n', ' # = (\n')}`],
    [
      'colons',
      clean.replace('form ', 'Form: ').replace('operation double', 'operation = Doubling'),
    ],
    ['a sentence', headed(`${doubling.trim().replaceAll('\n', ', ')}.`, 'double')],
    ['broken lines', clean.replace(' + a', '\n + a').replace('- 8', '-\n8')],
    [
      'numbered steps',
      headed(
        doubling.replace(/(.+)\n/g, (_, line, at) => `${at}. ${line} `),
        'double',
      ),
    ],
    ['headings last', `${doubling}${headed('', 'double')}`],
  ])('%s', (_, text) => {
    const formula = parseFormula(text)
    expect(operations(formula)).toEqual(operations(parseFormula(clean)))
    expect(formula.name).toBe('mine')
  })
})

test("a formula's text needs no options, and keeps its line numbers", () => {
  const { text, cost } = parse(doubling)
  expect(text.startsWith(doubling)).toBe(true)
  expect(parseFormula(text)).toMatchObject({ cost, operation: 'double', text })
})

test('names of Object.prototype are names like any other', () => {
  expect(failure(() => parse(withX3('constructor'))).code).toBe('unknown-name')
  expect(failure(() => parseFormula('system constructor', { form: 'binary' })).code).toBe(
    'unknown-name',
  )
  expect(parse(`toString = X1^2\n${withX3('toString')}`).cost.sqr).toBe(1)
})

test.each([
  ['A = X1\nB = A + Q7', 'unknown-name', 2, 9, /"Q7" is unknown.*X1, Y1, Z1/],
  ['A = X1Z1', 'unknown-name', 1, 5, /write X1 Z1/],
  ['A = X2', 'unknown-name', 1, 5, /"X2"/],
  ['𝐴 = 𝑋1 + q', 'unknown-name', 1, 10, /"q"/],
  ['X3 = X1\nZ3 = Z1', 'missing-output', 2, 1, /Y3 is never set/],
  ['# To do', 'missing-output', 1, 1, /X3 is never set/],
  [' \n', 'bad-formula', 1, 1, /empty/],
  ['A = (X1 + 1', 'bad-formula', 1, 5, /never closes/],
  ['A = X1 + 1)', 'bad-formula', 1, 11, /closes none/],
  ['A = X1 +\nB = A', 'bad-formula', 1, 8, /must follow "\+"/],
  ['A = X1 * * Y1', 'bad-formula', 1, 10, /must stand here/],
  ['A = X1^Y1', 'bad-formula', 1, 8, /whole number/],
  ['A = 0.5 X1', 'bad-formula', 1, 6, /1\/2/],
  ['A = X1/2 Y1', 'bad-formula', 1, 10, /two readings/],
  ['A = 121 666 X1', 'bad-formula', 1, 9, /Two numbers/],
  ['A = X1 B = Y1', 'bad-formula', 1, 10, /own line/],
  ['A = process.exit()', 'bad-formula', 1, 12, /no meaning/],
  ['A = X1 \u001b', 'bad-formula', 1, 8, /U\+001B/],
  ['Doubling in Jacobian coordinates', 'bad-formula', 1, 1, /starts no assignment/],
  ['parameter k', 'bad-formula', 1, 11, /Nothing fixes/],
  ['parameter k\nassume k^3 = b', 'bad-formula', 2, 8, /cannot be solved/],
  ['assume k = 2', 'unknown-name', 1, 8, /parameter line/],
  ['assume X1 = 1', 'bad-formula', 1, 8, /Z2 = 1/],
  ['assume a', 'bad-formula', 1, 8, /equation/],
  ['operation add', 'bad-formula', 1, 11, /as add, and the option as double/],
  ['system hessian', 'unknown-name', 1, 8, /one of affine, projective/],
  ['name a\nname b', 'bad-formula', 2, 6, /Line 1 gives the name/],
])('%j is refused at its place', (text, code, line, column, reason) => {
  const error = failure(() => parse(text))
  expect(error).toMatchObject({ code, line, column, reason: expect.stringMatching(reason) })
  expect(error.message).toBe(`Line ${line}, column ${column}: ${error.reason}`)
})

test('wrong arguments are refused', () => {
  expect(failure(() => parseFormula(doubling)).reason).toMatch(/form is not given/)
  expect(failure(() => parseFormula(new Uint8Array(1))).code).toBe('wrong-type')
  expect(failure(() => parseFormula(doubling, { curve: 'P-256' })).code).toBe('invalid-option')
  expect(failure(() => parseFormula(doubling, { form: 'hessian' })).code).toBe('invalid-option')
})

describe('assumptions', () => {
  const constantOn = (curve, lines, options = jacobianDoubling) => {
    const { values, outputs } = bind(parseFormula(`${lines}\n${withX3('k')}`, options), curve)
    return values[outputs.X3].constant
  }

  test.each([
    ['assume k = 4 b', 40n],
    ['assume k 2 = 1', 49n],
    ['assume 4 k = a + 2', 24n],
    ['parameter j\nassume k = j^2\nassume j + 1 = b', 81n],
    ['assume k^2 = -1', expect.toBeOneOf([22n, 75n])],
    ['assume k^2 + k + 1 = 0', expect.toBeOneOf([35n, 61n])],
  ])('%j fixes k', (lines, value) => {
    expect(constantOn(toy, `parameter k\n${lines}`)).toEqual(value)
  })

  test('a fourth root in a binary field', () => {
    const curve = getCurve('B-163')
    const k = constantOn(curve, 'parameter k\nassume k^4 = a6', {
      ...jacobianDoubling,
      form: 'binary',
    })
    const { sqr } = fieldOf(curve)
    expect(sqr(sqr(k))).toBe(curve.b)
  })

  test.each([
    ['k = 1\nassume a = 0', 2, 8, /assumes a = 0, which toy97 does not meet/],
    ['parameter k\nassume k^2 = b', 2, 8, /no such k/],
    ['k = 1/(a + 3)', 1, 6, /divides by zero on toy97/],
  ])('%j is not met', (lines, line, column, reason) => {
    expect(failure(() => constantOn(toy, lines))).toMatchObject({
      code: 'unmet-assumption',
      line,
      column,
      reason: expect.stringMatching(reason),
    })
  })

  test.each([
    ['assume Z2 = 1', [2], false],
    ['assume Z1 = Z2', [], true],
    ['assume Z1 = Z2 = 1', [1, 2], false],
    ['assume Z1 = Z2 and 1 = Z2', [1, 2], false],
  ])('%s restricts the inputs', (line, lifted, sharedScale) => {
    const formula = parseFormula(`${line}\n${withX3('X2')}`, {
      ...jacobianDoubling,
      operation: 'add',
    })
    expect(formula).toMatchObject({ lifted, sharedScale })
  })
})

describe('limits', () => {
  const { operations, nesting, characters } = formulaLimits
  const nested = (depth) => withX3(`${'('.repeat(depth)}X1${')'.repeat(depth)}`)

  test('a formula may reach them, on one line or on many', () => {
    expect(parse(withX3(`X1${' + X1'.repeat(operations)}`)).cost.add).toBe(operations)
    expect(parse(`A = X1\n${'A = A Y1\n'.repeat(operations)}${withX3('A')}`).cost.mul).toBe(
      operations,
    )
    expect(parse(nested(nesting)).cost.add).toBe(0)
  })

  test('constants that are squared again and again are each worked out once', () => {
    const formula = parse(`k = b\n${'k = k k + 1\n'.repeat(1500)}${doubling}t = k X1`)
    expect(holdsOn(formula, getCurve('P-256'))).toBeUndefined()
  })

  test.each([
    ['operations', withX3(`X1${'+X1'.repeat(operations + 1)}`)],
    ['operations on constants', `k = 2\n${'k = k^2\n'.repeat(operations)}`],
    ['brackets', nested(nesting + 1)],
    ['signs', withX3(`${'-'.repeat(50_000)}X1`)],
    ['symbols', 'A = X1\n'.repeat(14_000)],
    ['characters', '#'.repeat(characters + 1)],
    ['digits', withX3('9'.repeat(201))],
    ['exponent', withX3('X1^1001')],
    ['assumptions', 'assume a = -3\n'.repeat(200)],
  ])('too many %s', (_, text) => {
    expect(failure(() => parse(text)).code).toBe('formula-too-large')
  })
})

describe('seeded properties', () => {
  const options = { seed: 29, numRuns: runsOf(1000) }

  test('any expression has the value that BigInt gives it', () => {
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom(['X1', 5n], ['Y1', 7n], ['a', -3n], ['0', 0n], ['1', 1n], ['12', 12n]),
        ...[
          (a, b) => [`(${a[0]} + ${b[0]})`, a[1] + b[1]],
          (a, b) => [`(${a[0]} − ${b[0]})`, a[1] - b[1]],
          (a, b) => [`(${a[0]}·${b[0]})`, a[1] * b[1]],
          (a, b) => [`(-${a[0]}(${b[0]})^3)`, -a[1] * b[1] ** 3n],
        ].map((join) => fc.tuple(tie('expression'), tie('expression')).map(([a, b]) => join(a, b))),
      ),
    }))
    const holds = ([text, value]) => resultOf(text) === ((value % 97n) + 97n) % 97n
    fc.assert(fc.property(expression, holds), options)
  })

  test('any damage to a text gives a formula, or an error at a place in that text', () => {
    const maps = 'system own\nmap X = x scale^2, Y = y scale^3, Z = scale\nmap x = X/Z^2, y = Y/Z^3'
    const lines = `form weierstrass\noperation double\nparameter k\nassume 2 k = a\nassume Z1 = 1`
    const text = `${maps}\n${lines}\n${doubling}`
    const words = [
      ...'()=^/-,;.#\n 0²₁',
      'assume ',
      'map ',
      'parameter ',
      'compute ',
      'X1',
      'k',
      'x',
    ]
    const piece = fc.oneof(
      fc.constantFrom('', ...words),
      fc.string({ unit: 'binary', maxLength: 2 }),
    )
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(6), piece), { maxLength: 3 })
    const survives = (changes) => {
      const damaged = changes.reduce(
        (t, [at, cut, put]) => t.slice(0, at) + put + t.slice(at + cut),
        text,
      )
      try {
        holdsOn(parseFormula(damaged), toy)
      } catch (error) {
        const line = damaged.split(/\r\n|[\n\r\u2028\u2029]/)[error.line - 1]
        if (!error.code || !(error.column >= 1 && error.column <= line.length + 1)) throw error
      }
    }
    fc.assert(fc.property(edits, survives), options)
  })
})
