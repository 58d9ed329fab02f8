/** Published formulas and curves, through the machine. */
import { expect, test } from 'vitest'
import {
  defineCoordinates,
  defineCurve,
  getCurve,
  getVariant,
  listVariants,
  parseFormula,
  sampleScalars,
} from '../../src/entries/lab.js'
import { fieldOf, seededNumbers } from '../../src/study/lab/curves/field.js'
import { bind, unmetAssumption } from '../../src/study/lab/formula/bind.js'
import { run } from '../../src/study/lab/formula/program.js'
import { Graph } from '../../src/study/lab/machine/graph.js'
import { referenceJson } from '../support/optional.js'
import { thinned } from '../support/sweeps.js'
import { optionsOf, published } from './formula-samples.js'
import { onMachine, toyCurves } from './harness.js'
import { generatorMultiple, groupOf, pointsOf } from './reference.js'

const records = referenceJson('formulas/curves.json') ?? []
const minusOne = defineCurve({ name: 'a = -1', form: 'weierstrass', p: 103n, a: -1n, b: 5n })
const named = ['P-192', 'secp256k1', 'X25519', 'edwards25519', 'B-163', 'K-233'].map(getCurve)
const meeting = (formulas, curves) =>
  curves.filter((curve) => formulas.every((formula) => !unmetAssumption(formula, curve)))

const formulas = published.flatMap((entry) =>
  [entry.text, entry.asPrinted].map((text) => ({
    ...parseFormula(text, optionsOf(entry)),
    id: entry.id,
  })),
)

test.skipIf(published.length === 0)(
  'each formula, in both forms, gives what it gives in BigInt',
  () => {
    const below = seededNumbers(2n)
    for (const formula of thinned(formulas, 3)) {
      const [curve] = meeting([formula], [...named, minusOne])
      const program = bind(formula, curve)
      const names = program.values.flatMap(({ op, name }) => (op === 'input' ? name : []))
      const values = names.map(() => 1n + below(curve.fieldSize - 1n))
      const wanted = run(
        program,
        fieldOf(curve),
        Object.fromEntries(names.map((name, i) => [name, values[i]])),
      )
      const outputs = Object.keys(wanted)
      for (let first = 0; first < outputs.length; first += 2) {
        const shown = [first, (first + 1) % outputs.length]
        const graph = new Graph()
        const places = graph.read('p', names.length)
        const results = graph.inline(
          program,
          Object.fromEntries(names.map((name, i) => [name, places[i]])),
          outputs,
        )
        graph.write(
          'r',
          shown.map((index) => results[index]),
        )
        const [x, y] = shown.map((index) => wanted[outputs[index]])
        const lanes = curve.form === 'binary' || first > 0 ? 1 : 2
        expect(onMachine(graph, curve, lanes)(values), formula.id).toEqual({ x, y })
      }
    }
  },
)

/** A system for each formula that a scalar multiplication can use, with a partner if it needs one. */
function publishedSystems() {
  const usable = published
    .map((entry) => [entry.id, parseFormula(entry.text, optionsOf(entry))])
    .filter(([, { operation, lifted, sharedScale }]) => {
      const free = { add: 2, 'differential-add': 1, 'ladder-step': 1 }[operation]
      return operation !== 'triple' && !sharedScale && lifted.every((number) => number === free)
    })
  return usable.flatMap(([id, formula]) => {
    const name = id.replaceAll('/', ' ')
    if (formula.operation === 'ladder-step') return defineCoordinates({ name, step: formula })
    const isDoubling = formula.operation === 'double'
    const [, partner] =
      usable.find(
        ([, other]) =>
          other.system === formula.system &&
          (isDoubling ? other.operation.endsWith('add') : other.operation === 'double') &&
          meeting([formula, other], [...named, minusOne]).length > 0,
      ) ?? []
    const [add, double] = isDoubling ? [partner, formula] : [formula, partner]
    return partner ? defineCoordinates({ name, add, double }) : []
  })
}

test.skipIf(published.length === 0)(
  'systems of published formulas never give a wrong point',
  () => {
    const systems = publishedSystems()
    expect(systems.length).toBeGreaterThan(60)
    const kinds = new Set()
    const multiples = new Map(
      named.map((curve) => [curve, generatorMultiple(curve, sampleScalars(curve)[0])]),
    )
    for (const coordinates of thinned(systems, 7)) {
      const parts = Object.values(coordinates.formulas)
      const algorithm = coordinates.addition === 'differential' ? 'ladder' : 'wnaf4'
      for (const curve of meeting(parts, named).slice(0, 1)) {
        const product = getVariant({ curve, coordinates, algorithm }).multiply(
          sampleScalars(curve)[0],
        )
        expect(product, coordinates.name).toEqual(multiples.get(curve))
      }
      for (const curve of thinned(meeting(parts, [minusOne, ...toyCurves].reverse()), 3)) {
        const variant = getVariant({ curve, coordinates, algorithm })
        const { multiply } = groupOf(curve)
        for (const [index, point] of thinned(pointsOf(curve).slice(1), 3).entries()) {
          const k = 1000n + 37n * BigInt(index)
          const wanted = multiply(k, point)
          let found = wanted
          try {
            found = variant.multiply(k, point)
          } catch (error) {
            expect(error.code, `${variant.id}: ${error.message}`).toMatch(
              /^(formula-fails|x-zero)$/,
            )
            kinds.add(error.kind)
          }
          expect(found, variant.id).toEqual(wanted)
        }
      }
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['x-zero', 'order-two']))
  },
)

test.skipIf(records.length === 0)("each published curve's given multiple comes out", () => {
  for (const [index, { curve: record, k, result }] of thinned(records, 9).entries()) {
    const curve = defineCurve(record)
    const variants = listVariants({ curve }).filter(({ coordinates }) => coordinates !== 'affine')
    for (const turn of [0, 1, 2]) {
      const { coordinates, algorithm, inversion } =
        variants[(7 * index + 31 * turn) % variants.length]
      const lanes = curve.form !== 'binary' && turn === 1 ? 2 : 1
      const { id, multiply } = getVariant({ curve, coordinates, algorithm, inversion, lanes })
      expect(multiply(BigInt(k)), id).toEqual({ x: BigInt(result.x), y: BigInt(result.y) })
    }
  }
})
