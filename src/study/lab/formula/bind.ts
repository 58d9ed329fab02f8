/** Brings a formula to a curve: solves its parameters, tests its assumptions, fills its constants. */
import { type Field, fieldOf } from '../curves/field.js'
import type { Equation } from '../curves/types.js'
import { coefficientsOf } from './builder.js'
import { fold } from './expression.js'
import { faultAt, start } from './faults.js'
import { movedOutputs, operandsOf, pruned, withOperands } from './program.js'
import type { Assumption, BoundProgram, Expression, Formula, Program, Value } from './types.js'

type Curve = Equation & { readonly name?: string }

/** The coefficients of a polynomial in the one unknown name, lowest first. Most have only one. */
type Polynomial = readonly bigint[]

const titleOf = (curve: Curve) => curve.name ?? 'this curve'

/** Works out expressions over a curve's coefficients and the parameters that are known so far. */
export class Constants {
  readonly #curve: Curve
  readonly #field: Field
  readonly #known = new Map<string, bigint>()
  readonly #done = new Map<Expression, Polynomial>()

  constructor(curve: Curve) {
    this.#curve = curve
    this.#field = fieldOf(curve)
    const coefficients: Partial<Record<'a' | 'b' | 'd', bigint>> = curve
    for (const [name, held] of coefficientsOf(curve.form)) {
      this.#known.set(name, coefficients[held] as bigint)
    }
  }

  value(expression: Expression): bigint {
    return this.#polynomial(expression, [], this.#done)[0] as bigint
  }

  /** Gives `names` a value that meets the assumption, and returns it, if there is one. */
  solve(names: readonly string[], { left, right }: Assumption): bigint | undefined {
    const [ours, theirs] = [left, right].map((side) => this.#polynomial(side, names, new Map()))
    const [root] = this.#roots(this.#sum(ours ?? [], (theirs ?? []).map(this.#field.neg)))
    if (root !== undefined) for (const name of names) this.#known.set(name, root)
    return root
  }

  #sum(a: Polynomial, b: Polynomial): Polynomial {
    const length = Math.max(a.length, b.length)
    return Array.from({ length }, (_, i) => this.#field.add(a[i] ?? 0n, b[i] ?? 0n))
  }

  #product(a: Polynomial, b: Polynomial): Polynomial {
    const rows = a.map((factor, i) => [
      ...Array<bigint>(i).fill(0n),
      ...b.map((each) => this.#field.mul(factor, each)),
    ])
    return rows.reduce<Polynomial>((sum, row) => this.#sum(sum, row), [])
  }

  #polynomial(
    expression: Expression,
    unknown: readonly string[],
    done: Map<Expression, Polynomial>,
  ): Polynomial {
    const { whole, neg, inv } = this.#field
    const visit = (node: Expression, a: Polynomial, b: Polynomial): Polynomial => {
      switch (node.kind) {
        case 'number':
          return [whole(node.value)]
        case 'name':
          return unknown.includes(node.name) ? [0n, 1n] : [this.#known.get(node.name) ?? 0n]
        case 'negative':
          return a.map(neg)
        case '+':
          return this.#sum(a, b)
        case '-':
          return this.#sum(a, b.map(neg))
        case '*':
          return this.#product(a, b)
        case '/':
          if (b[0]) return this.#product(a, [inv(b[0])])
          throw faultAt(
            node,
            `This divides by zero on ${titleOf(this.#curve)}.`,
            'unmet-assumption',
          )
        case 'power':
          return [...node.exponent.toString(2)].reduce<Polynomial>(
            (power, bit) => this.#product(this.#product(power, power), bit === '1' ? a : [1n]),
            [1n],
          )
      }
    }
    return fold(expression, visit, done)
  }

  /** Of a linear or quadratic equation, or one that square roots bring to that. */
  #roots(polynomial: Polynomial): bigint[] {
    const { mul, inv, neg, solve } = this.#field
    const degree = polynomial.findLastIndex((each) => each !== 0n)
    if (degree < 1) return []
    const unit = inv(polynomial[degree] as bigint)
    const [c = 0n, b = 0n] = polynomial.map((each) => mul(each, unit))
    if (degree <= 2) return degree === 1 ? [neg(c)] : solve(b, neg(c))
    if (polynomial.some((each, i) => i % 2 === 1 && each !== 0n)) return []
    const squares = this.#roots(polynomial.filter((_, i) => i % 2 === 0))
    return squares.flatMap((square) => solve(0n, square))
  }
}

function constantsFor(formula: Formula, curve: Curve): Constants {
  const title = titleOf(curve)
  if (formula.form !== curve.form) {
    const reason = `The formula is for the form ${formula.form}, and ${title} has the form ${curve.form}.`
    throw faultAt(start, reason, 'unmet-assumption')
  }
  const constants = new Constants(curve)
  for (const { name, assumption } of formula.parameters) {
    if (constants.solve([name], assumption) !== undefined) continue
    const reason = `The formula assumes ${assumption.text}, and no such ${name} was found on ${title}.`
    throw faultAt(assumption, reason, 'unmet-assumption')
  }
  for (const assumption of formula.assumptions) {
    if (constants.value(assumption.left) === constants.value(assumption.right)) continue
    const reason = `The formula assumes ${assumption.text}, which ${title} does not meet.`
    throw faultAt(assumption, reason, 'unmet-assumption')
  }
  return constants
}

/**
 * Signs and whole numbers vanish in characteristic 2. So do products by 0 and 1, which the
 * literature never counts there: a is one of those on most curves, and b is 1 on Koblitz's.
 */
function inCharacteristicTwo(program: BoundProgram): BoundProgram {
  const values: Value<bigint>[] = []
  const moved: number[] = []
  const push = (value: Value<bigint>) => values.push(value) - 1
  const is = (place: number, number: bigint) => {
    const value = values[place]
    return value?.op === 'constant' && value.constant === number
  }
  function placeOf(value: Value<bigint>): number {
    switch (value.op) {
      case 'neg':
        return value.a
      case 'scale':
        return value.by % 2n === 1n ? value.a : push({ op: 'constant', constant: 0n })
      case 'mulConstant':
        return is(value.b, 0n) ? value.b : is(value.b, 1n) ? value.a : pushUnlessZero(value)
      case 'add':
      case 'sub':
        return is(value.a, 0n) ? value.b : is(value.b, 0n) ? value.a : push({ ...value, op: 'add' })
      case 'mul':
      case 'sqr':
        return pushUnlessZero(value)
      default:
        return push(value)
    }
  }
  const pushUnlessZero = (value: Value<bigint>) =>
    operandsOf(value).find((place) => is(place, 0n)) ?? push(value)
  for (const value of program.values) moved.push(placeOf(withOperands(value, moved)))

  // What the text itself left unused is still done, as it is over a prime field.
  const used = new Set(program.values.flatMap(operandsOf))
  const unused = moved.filter((_, place) => !used.has(place))
  return pruned({ values, outputs: movedOutputs(program, moved) }, unused)
}

/** Throws `unmet-assumption` if the formula does not apply to the curve. */
export function bind(program: Formula | Program, curve: Curve): BoundProgram {
  const constants = 'parameters' in program ? constantsFor(program, curve) : new Constants(curve)
  const values = program.values.map((value) =>
    value.op === 'constant' ? { ...value, constant: constants.value(value.constant) } : value,
  )
  const bound = { values, outputs: program.outputs }
  return curve.form === 'binary' ? inCharacteristicTwo(bound) : bound
}

/** Why the formula does not apply to the curve, or undefined if it does. */
export function unmetAssumption(formula: Formula, curve: Curve): string | undefined {
  try {
    bind(formula, curve)
    return undefined
  } catch (error) {
    const { code, reason } = error as { code?: string; reason?: string }
    if (code === 'unmet-assumption') return reason
    throw error
  }
}
