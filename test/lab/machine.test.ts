/** The compiler and the machine, on lists of operations that no one wrote by hand. */
import { describe, expect, test } from 'vitest'
import {
  defineCurve,
  formulaLimits,
  getCurve,
  parseFormula,
  recordOf,
} from '../../src/entries/lab.js'
import { seededNumbers } from '../../src/study/lab/curves/field.js'
import { bind } from '../../src/study/lab/formula/bind.js'
import { Graph } from '../../src/study/lab/machine/graph.js'
import { compile } from '../../src/study/lab/machine/image.js'
import { routineNames } from '../../src/study/lab/machine/layout.js'
import { runsOf } from '../support/sweeps.js'
import { jacobianDoubling } from './formula-samples.js'
import { onMachine } from './harness.js'
import { fieldOf } from './reference.js'

/** The same field, in a module that takes any of its size. */
const defined = (name) => defineCurve({ ...recordOf(getCurve(name)), name: `${name} defined` })

/** Mostly sums and multiples of the latest values, which is what makes magnitudes grow. */
function generated(seed, curve, length) {
  const below = seededNumbers(BigInt(seed))
  const pick = (choices) => choices[Number(below(BigInt(choices.length)))]
  const linear = curve.form === 'binary' ? ['add'] : ['add', 'add', 'sub', 'neg', 'scale', 'scale']
  const graph = new Graph()
  const places = [...graph.read('p', 3), ...graph.read('base', 1)]
  while (places.length < length) {
    const op = pick([...linear, ...linear, 'mul', 'mul', 'sqr', 'mulConstant'])
    const [a, b] = [pick(places.slice(-3)), pick(pick([places, places.slice(-3)]))]
    const by = pick([2n, 2n, 3n, 4n, 5n, 6n, 7n, 8n, 12n, 27n, 36n, 37n, 1n << 70n])
    const parts = {
      sqr: {},
      neg: {},
      scale: { by },
      mulConstant: { b: graph.constant(below(curve.fieldSize)) },
    }
    places.push(graph.push({ op, a, ...(parts[op] ?? { b }) }))
  }
  // Every value reaches an output, so that all stay alive to the end.
  const total = places.reduce((a, b) => graph.push({ op: 'add', a, b }))
  graph.write('r', [places.at(-1), total])
  return graph
}

function expected(graph, curve, inputs) {
  const { add, mul } = fieldOf(curve)
  const values = []
  const given = [...inputs]
  for (const { op, a, b, by, constant } of graph.values) {
    const [u, v] = [values[a], values[b]]
    if (op === 'input' || op === 'constant') values.push(constant ?? given.shift())
    else if (op === 'add' || op === 'sub') values.push(add(u, op === 'sub' ? -v : v))
    else values.push(mul(u, { neg: -1n, scale: by, sqr: u }[op] ?? v))
  }
  const [x, y] = [...graph.outputs.values()].map((place) => values[place])
  return { x, y }
}

/** The greatest magnitudes in a routine, by the rules of wasm/field/prime.h. */
function extremesOf(steps, outputs) {
  const magnitudes = new Map()
  const m = (register) => magnitudes.get(register) ?? 1
  const most = { sum: 0, product: 0, shrunkAtOnce: 0, output: 0 }
  const note = (what, value) => {
    most[what] = Math.max(most[what], value)
    return value
  }
  for (const { kind, k, r, a, b } of steps.slice(0, -1)) {
    const scaled = m(a) + Math.abs(k) * m(b)
    const sums = {
      add: m(a) + m(b),
      sub: m(a) + m(b),
      scale: Math.abs(k) * m(a),
      'add-scaled': scaled,
      copy: m(a),
    }
    if (/^(mul|sqr)/.test(kind)) note('product', m(a) * m(kind.startsWith('sqr') ? a : b))
    if (kind === 'add-and-shrink') note('shrunkAtOnce', scaled)
    if (kind === 'shrink' && k !== m(a)) throw new Error(`A shrink is told ${k} for ${m(a)}`)
    magnitudes.set(r, note('sum', sums[kind] ?? 1))
  }
  for (const register of outputs) note('output', m(register))
  return most
}

test.each([1, 2])('on %i lanes, magnitudes reach their limits and never pass them', (lanes) => {
  const curve = getCurve('P-256')
  const all = Array.from({ length: runsOf(200) }, (_, seed) => {
    const graph = generated(seed, curve, 60)
    const { routines } = compile({ field: graph }, curve, lanes)
    return extremesOf(routines[routineNames.indexOf('field')], graph.outputs.keys())
  })
  const most = (what) => Math.max(...all.map((each) => each[what]))
  expect(['sum', 'product', 'shrunkAtOnce', 'output'].map(most)).toEqual([6, 12, 4, 1])
})

/** Elements whose limbs are all as large as they can be, for limbs of each width that a field has. */
function fullLimbs(curve) {
  const { mul, invert, size } = fieldOf(curve)
  if (curve.form === 'binary') return [size - 1n]
  return [26n, 27n, 28n, 29n].flatMap((bits) => {
    const limbs = (BigInt(curve.fieldBits) + bits) / bits
    const radix = 1n << (bits * limbs)
    const value =
      ((((1n << (bits - 1n)) - 1n) * (radix - 1n)) / ((1n << bits) - 1n)) % (size / 2n + 1n)
    return [1n, -1n, invert(radix), -invert(radix)].map((factor) => mul(value, factor))
  })
}

describe.each([
  ...['P-192', 'P-256', 'P-521', 'secp256k1', 'X25519', 'X448', 'toy97', 'B-163'].map(getCurve),
  ...['brainpoolP384r1', 'brainpoolP512r1', 'toy-b7'].map(getCurve),
  ...['P-256', 'K-163'].map(defined),
])('over the field of $name', (curve) => {
  test('generated formulas give what BigInt gives', () => {
    const below = seededNumbers(1n)
    const edges = [0n, 1n, curve.fieldSize - 1n, ...fullLimbs(curve)]
    for (let seed = 0; seed < runsOf(12); seed++) {
      const graph = generated(seed, curve, 50)
      const runs = (curve.form === 'binary' ? [1] : [1, 2]).map((lanes) =>
        onMachine(graph, curve, lanes),
      )
      const random = Array.from({ length: 4 }, () => below(curve.fieldSize))
      for (const inputs of [random, ...edges.map((edge) => Array(4).fill(edge))]) {
        const wanted = expected(graph, curve, inputs)
        for (const run of runs) expect(run(inputs), `seed ${seed}`).toEqual(wanted)
      }
    }
  })
})

test.each([
  ['P-256', 2],
  ['toy-b7', 1],
])('a formula at the limit of length fits on %s, with every value alive', (name, lanes) => {
  const curve = getCurve(name)
  const count = formulaLimits.operations / 2 - 10
  const lines = Array.from(
    { length: count },
    (_, i) => `t${i + 1} = t${i} ${i % 2 ? 'Y1' : '+ Z1'}`,
  )
  const sums = lines.map((_, i) => `Y3 = Y3 + t${i}`)
  const text = ['t0 = X1', 'Y3 = Y1', 'Z3 = Z1', ...lines, ...sums, `X3 = t${count}`].join('\n')
  const graph = new Graph()
  const [X1, Y1, Z1] = graph.read('p', 3)
  const formula = parseFormula(text, { ...jacobianDoubling, form: curve.form })
  graph.write('r', graph.inline(bind(formula, curve), { X1, Y1, Z1 }, ['X3', 'Y3']))
  const inputs = [5n, 7n, 11n]
  expect(onMachine(graph, curve, lanes)(inputs)).toEqual(expected(graph, curve, inputs))
})
