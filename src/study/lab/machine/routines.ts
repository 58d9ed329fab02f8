/** The routines that a coordinate system has on a curve, as lists of operations. */
import type { CoordinateSystem } from '../../../catalog/coordinates.js'
import type { CurveForm, LabCurve } from '../curves/types.js'
import { bind } from '../formula/bind.js'
import { builtInFormulas } from '../formula/built-in.js'
import { getSystem, programOf, statementsOf } from '../formula/systems.js'
import type { BoundProgram, Formula, Program, System, Value } from '../formula/types.js'
import { isDefined } from '../systems.js'
import type { FieldOperation } from '../trace.js'
import { identityOf, operationsUntilEqual, takesIdentity } from './exceptions.js'
import { Graph, type Places } from './graph.js'
import type { Graphs, Traits } from './image.js'
import type { RoutineName } from './layout.js'

/** The formulas of a coordinate system. */
export interface Formulas {
  /** An addition, which is differential in a system without y. Without `double`, it doubles too. */
  readonly add?: Formula | undefined
  readonly double?: Formula | undefined
  /** A ladder step. Its two halves stand in for `add` and `double` where those are missing. */
  readonly step?: Formula | undefined
  /** In place of the system's `recover`: it gives x, and u = y/x of the result plus y/x of the base. */
  readonly collapse?: Program | undefined
}

/** The system must serve the curve. */
export const formulasOf = (coordinates: CoordinateSystem, curve: LabCurve): Formulas =>
  isDefined(coordinates)
    ? coordinates.formulas
    : (builtInFormulas(coordinates.name, curve) as Formulas)

export const systemOf = ({ add, step }: Formulas): System => ((step ?? add) as Formula).system

export interface Routines {
  readonly graphs: Graphs
  readonly traits: Traits
  /** What each routine counts as. Its tests count as nothing. */
  readonly operations: Partial<Record<RoutineName, readonly FieldOperation[]>>
  /** How many of the addition's operations it takes to see that its operands are equal. */
  untilEqual(): number
}

const countedAs: Record<Value['op'], FieldOperation | undefined> = {
  input: undefined,
  constant: undefined,
  add: 'add',
  sub: 'add',
  neg: 'add',
  scale: 'add',
  mul: 'mul',
  sqr: 'sqr',
  mulConstant: 'mul-constant',
  inv: 'inv',
  div: 'div',
}

/** Each is zero on a curve of its form. */
const equations: Record<CurveForm, string> = {
  weierstrass: 'x^3 + a x + b - y^2',
  montgomery: 'x^3 + a x^2 + x - b y^2',
  edwards: 'a x^2 + y^2 - 1 - d x^2 y^2',
  binary: 'x^3 + a x^2 + b + y^2 + x y',
}

/** The same program, but giving the factors of its one output, which is zero if any of them is. */
function factored({ values, outputs }: BoundProgram): BoundProgram {
  const factors = new Set(Object.values(outputs))
  for (const place of factors) {
    const value = values[place]
    if (value?.op !== 'mul' && value?.op !== 'sqr') continue
    factors.delete(place)
    factors.add(value.a).add('b' in value ? value.b : value.a)
  }
  const named = Object.fromEntries([...factors].map((place) => [`factor${place}`, place]))
  return { values, outputs: { ...outputs, ...named } }
}

/** Appends a system's formulas and maps to a graph. Each method gives the places of its result. */
export class SystemGraph extends Graph {
  private readonly curve: LabCurve
  private readonly formulas: Formulas
  private readonly system: System

  constructor(curve: LabCurve, formulas: Formulas) {
    super()
    this.curve = curve
    this.formulas = formulas
    this.system = systemOf(formulas)
  }

  point(slot: 'p' | 'q' | 'base'): Places {
    return this.read(slot, this.system.variables.length)
  }

  double(p: Places): Places {
    const { double, add, step } = this.formulas
    if (double) return this.apply(double, [p], [3])
    return step ? this.apply(step, [[], p], [4]) : this.apply(add as Formula, [p, p], [3])
  }

  add(p: Places, q: Places): Places {
    const { add, step } = this.formulas
    if (this.system.hasY) return this.apply(add as Formula, [p, q], [3])
    return this.apply((add ?? step) as Formula, [this.point('base'), p, q], [5])
  }

  /** The variables of 2p, and then those of p + q. */
  step(p: Places, q: Places): Places {
    const { step } = this.formulas
    if (step) return this.apply(step, [this.point('base'), p, q], [4, 5])
    const sum = this.add(p, q)
    return [...this.double(p), ...sum]
  }

  lift([x, y]: Places): Places {
    return this.map(this.system.lift, { x, y }, this.system.variables)
  }

  negate(p: Places, isLifted: boolean): Places {
    const { negate, negateLifted, variables } = this.system
    return this.map(isLifted ? negateLifted : negate, this.named(p), variables)
  }

  denominator(p: Places): Places {
    const { denominator } = this.system
    return denominator ? this.map(denominator, this.named(p), ['w']) : []
  }

  /** x, and y if the system has it, given the inverse of the denominator. */
  normalize(p: Places, [w]: Places): Places {
    const { toAffine, hasY } = this.system
    return this.map(toAffine, { ...this.named(p), w }, hasY ? ['x', 'y'] : ['x'])
  }

  toAffine(p: Places): Places {
    const inverse = this.denominator(p).map((a) => this.push({ op: 'inv', a }))
    return this.normalize(p, inverse)
  }

  /** The negative of an affine point. That of an x alone is the same x. */
  opposite(point: Places): Places {
    if (point.length === 1) return point
    const { negate, variables } = getSystem(this.curve.form, 'affine')
    const inputs = Object.fromEntries(variables.map((name, index) => [name, point[index]]))
    return this.map(negate, inputs, variables)
  }

  recover(p: Places, q: Places): Places {
    const { collapse } = this.formulas
    const [x, y] = this.read('affine-base', 2)
    const inputs = { x, y, ...this.named(p, 2), ...this.named(q, 3) }
    const program = (collapse ?? this.system.recover) as Program
    return this.map(program, inputs, ['x', collapse ? 'u' : 'y'])
  }

  /** Tests that no denominator of the point is zero. */
  testRegular(p: Places): void {
    const { denominator } = this.system
    if (!denominator) return
    const program = factored(bind(denominator, this.curve))
    const factors = Object.keys(program.outputs).filter((name) => name !== 'w')
    this.test(this.inline(program, this.named(p), factors), 'not-zero')
  }

  testOnCurve([x, y]: Places): void {
    const { form } = this.curve
    const program = programOf(form, ['x', 'y'], statementsOf(`w = ${equations[form]}`), ['w'])
    this.test(this.map(program, { x, y }, ['w']), 'zero')
  }

  testEqual(first: Places, second: Places): void {
    const differences = first.map((a, i) => this.push({ op: 'sub', a, b: second[i] as number }))
    this.test(differences, 'zero')
  }

  /** A point has order two if its x is a root of a cubic, or on a binary curve, if it is zero. */
  testOrderTwo(point: Places): void {
    const { curve } = this
    const x = point[0] as number
    if (this.system.hasY) this.testEqual(point, this.opposite(point))
    else if (curve.form === 'binary' || curve.form === 'edwards') this.test([x], 'zero')
    else {
      const coefficients = curve.form === 'montgomery' ? [curve.a, 1n, 0n] : [0n, curve.a, curve.b]
      const horner = (sum: number, coefficient: bigint) => {
        const a = this.push({ op: 'mul', a: sum, b: x })
        return this.push({ op: 'add', a, b: this.constant(coefficient) })
      }
      this.test([coefficients.reduce(horner, this.constant(1n))], 'zero')
    }
  }

  /** From a collapsed result's x and u to its x and y = x·(u + y/x of the base). */
  expand([x = 0, u = 0]: Places): Places {
    const [baseX = 0, baseY = 0] = this.read('affine-base', 2)
    const ratio = this.push({ op: 'add', a: u, b: this.push({ op: 'div', a: baseY, b: baseX }) })
    return [x, this.push({ op: 'mul', a: x, b: ratio })]
  }

  private named(point: Places, number: number | '' = ''): Record<string, number> {
    const { variables } = this.system
    return Object.fromEntries(point.map((place, index) => [`${variables[index]}${number}`, place]))
  }

  private map(
    program: Program,
    inputs: Record<string, number | undefined>,
    outputs: readonly string[],
  ) {
    return this.inline(bind(program, this.curve), inputs as Record<string, number>, outputs)
  }

  /** `points` are the formula's inputs from number 1, and `results` the numbers of its outputs. */
  private apply(formula: Formula, points: readonly Places[], results: readonly number[]): Places {
    const inputs = Object.assign({}, ...points.map((point, i) => this.named(point, i + 1)))
    const names = results.flatMap((number) => this.system.variables.map((name) => name + number))
    return this.map(formula, inputs, names)
  }
}

export function routinesOf(formulas: Formulas, curve: LabCurve): Routines {
  const system = systemOf(formulas)
  const { hasY, denominator, variables } = system
  const isMixed = hasY && formulas.add?.lifted.includes(2) === true
  const graphs: Graphs = {}
  const operations: Routines['operations'] = {}

  /** `build` gives the result. If that is one or two of the system's points, they are tested. */
  function define(name: RoutineName, build: (graph: SystemGraph) => Places, points = 0) {
    const graph = new SystemGraph(curve, formulas)
    const result = build(graph)
    operations[name] = graph.values.flatMap(({ op }) => countedAs[op] ?? [])
    const [first, second] =
      points === 2 ? [result.slice(0, variables.length), result.slice(variables.length)] : [result]
    graph.write(name === 'prepare-base' ? 'base' : 'r', first)
    if (points > 0) graph.testRegular(first)
    if (second) {
      graph.write('s', second)
      graph.testRegular(second)
    }
    graphs[name] = graph
  }

  function defineTest(name: RoutineName, build: (graph: SystemGraph) => void) {
    const graph = new SystemGraph(curve, formulas)
    build(graph)
    graphs[name] = graph
  }

  define('double', (g) => g.double(g.point('p')), 1)
  define('add', (g) => g.add(g.point('p'), g.point('q')), 1)
  define('lift', (g) => g.lift(g.read('p', 2)), 1)
  define(
    'prepare-base',
    (g) => {
      const base = g.read('affine-base', 2)
      g.testOnCurve(base)
      return g.lift(base)
    },
    1,
  )
  define('identity', (g) => identityOf(system, curve).map((value) => g.constant(value)))
  define('decode', (g) => (formulas.collapse ? g.expand(g.read('p', 2)) : g.read('p', 2)))
  defineTest('has-order-two', (g) => g.testOrderTwo(g.toAffine(g.point('p'))))
  defineTest('are-opposite', (g) =>
    g.testEqual(g.toAffine(g.point('p')), g.opposite(g.toAffine(g.point('q')))),
  )
  if (hasY) {
    defineTest('are-equal', (g) => g.testEqual(g.toAffine(g.point('p')), g.toAffine(g.point('q'))))
    define('negate', (g) => g.negate(g.point('p'), isMixed), 1)
    define('denominator', (g) => g.denominator(g.point('p')))
    define('to-affine', (g) => g.normalize(g.point('p'), g.read('q', 1)))
  } else {
    define('step', (g) => g.step(g.point('p'), g.point('q')), 2)
    define('recover', (g) => g.recover(g.point('p'), g.point('q')))
    // Negation adds 1 to y/x.
    define('opposite-of-base', (g) =>
      formulas.collapse
        ? [...g.read('affine-base', 1), g.constant(1n)]
        : g.opposite(g.read('affine-base', 2)),
    )
  }
  const traits = {
    variables: variables.length,
    hasY,
    isMixed,
    isAffine: !denominator,
    takesIdentity: takesIdentity(system, (formulas.step ?? formulas.add) as Formula, curve),
  }
  let known: number | undefined
  function untilEqual(): number {
    known ??= operationsUntilEqual(formulas.add as Formula, curve)
    return known
  }
  return { graphs, traits, operations, untilEqual }
}
