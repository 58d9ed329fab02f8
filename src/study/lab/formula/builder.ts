/** Turns assignments into a list of single operations. */
import type { CurveForm } from '../curves/types.js'
import { abs, bitLength } from '../fields/numbers.js'
import { fold, nameAt, numberAt } from './expression.js'
import { faultAt, formulaLimits, quoted, start } from './faults.js'
import type { Expression, Place, Program, Statement, Value } from './types.js'

/** The place of a value in the list, or a constant, which enters the list only when it is used. */
export type Operand = number | Expression

/** What each name stands for. */
export type Scope = Map<string, Operand>

/** The names of each form's coefficients, with the curve's field that holds each. */
export function coefficientsOf(form: CurveForm): ReadonlyMap<string, 'a' | 'b' | 'd'> {
  const names = new Map<string, 'a' | 'b' | 'd'>().set('a', 'a')
  if (form === 'edwards') return names.set('d', 'd')
  return form === 'binary' ? names.set('b', 'b').set('a2', 'a').set('a6', 'b') : names.set('b', 'b')
}

const wholeOf = (operand: Operand | undefined): bigint | undefined =>
  typeof operand === 'object' && operand.kind === 'number' ? operand.value : undefined

/** The result of arithmetic on whole numbers, where that is a whole number of a field's size. */
function wholeResult(node: Expression, a: bigint, b: bigint): bigint | undefined {
  if (node.kind === 'negative') return -a
  if (node.kind === '+') return a + b
  if (node.kind === '-') return a - b
  if (node.kind === '/') return b === 1n ? a : undefined
  const bits = bitLength(abs(a))
  if (node.kind === '*') return bits + bitLength(abs(b)) < 700 ? a * b : undefined
  if (node.kind !== 'power') return undefined
  return (bits - 1) * node.exponent < 700 ? a ** BigInt(node.exponent) : undefined
}

/** The known names that `name` is made of, as X1Z2 is of X1 and Z2. */
function piecesOf(name: string, scope: Scope): string[] | undefined {
  const pieces: string[] = []
  for (let rest = name.slice(0, 40); rest !== ''; ) {
    let length = rest.length
    while (length > 0 && !scope.has(rest.slice(0, length))) length--
    if (length === 0) return undefined
    pieces.push(rest.slice(0, length))
    rest = rest.slice(length)
  }
  return pieces
}

export class Builder {
  readonly #form: CurveForm
  readonly #values: Value[] = []
  readonly #constants = new Map<Expression, number>()
  readonly #constantNames = new Map<Expression, string>()
  #operations = 0

  constructor(form: CurveForm) {
    this.#form = form
  }

  /** A scope with the curve's coefficients, and with these as new inputs. Call it before all else. */
  scope(inputs: readonly string[] = []): Scope {
    const scope: Scope = new Map()
    for (const name of coefficientsOf(this.#form).keys()) scope.set(name, nameAt(start, name))
    for (const name of inputs) scope.set(name, this.#values.push({ op: 'input', name }) - 1)
    return scope
  }

  /** Runs the assignments in `scope`, which they change. */
  assign(statements: readonly Statement[], scope: Scope): Scope {
    for (const { target, value } of statements) {
      const known = this.#values.length
      const result = this.lower(value, scope)
      if (typeof result === 'object') {
        if (result.kind !== 'name') this.#constantNames.set(result, target)
      } else if (result >= known) {
        this.#values[result] = { ...(this.#values[result] as Value), name: target }
      }
      scope.set(target, result)
    }
    return scope
  }

  lower(expression: Expression, scope: Scope): Operand {
    return fold<Operand>(expression, (node, a, b) => {
      if (node.kind === 'number') return node
      if (node.kind === 'name') return scope.get(node.name) ?? this.#unknown(node, scope)
      if (typeof a === 'object' && typeof b !== 'number') return this.#constant(node, a, b)
      switch (node.kind) {
        case 'negative':
          return this.#emit(node, { op: 'neg', a: a as number })
        case 'power':
          return this.#power(node, a as number, node.exponent)
        case '*':
          return this.#product(node, a, b)
        case '/':
          return this.#quotient(node, a, b)
        default: {
          const op = node.kind === '+' ? 'add' : 'sub'
          return this.#emit(node, { op, a: this.#place(a), b: this.#place(b) })
        }
      }
    })
  }

  program(outputs: Iterable<readonly [string, Operand]>): Program {
    const places = [...outputs].map(([name, operand]) => [name, this.#place(operand)])
    return { values: this.#values, outputs: Object.fromEntries(places) }
  }

  #unknown(node: Place & { name: string }, scope: Scope): never {
    const pieces = piecesOf(node.name, scope)
    const inputs = this.#values.flatMap(({ op, name }) => (op === 'input' ? [name] : []))
    const advice = pieces
      ? `For a product, write ${pieces.join(' ')}.`
      : `Assign it above, or make it a parameter. The inputs are ${inputs.join(', ')}.`
    throw faultAt(node, `The name ${quoted(node.name)} is unknown. ${advice}`, 'unknown-name')
  }

  #count(place: Place, operations = 1): void {
    this.#operations += operations
    if (this.#operations <= formulaLimits.operations) return
    const reason = `A formula has at most ${formulaLimits.operations} operations.`
    throw faultAt(place, reason, 'formula-too-large')
  }

  #emit(place: Place, value: Value): number {
    this.#count(place)
    return this.#values.push(value) - 1
  }

  #place(operand: Operand): number {
    if (typeof operand === 'number') return operand
    if (!this.#constants.has(operand)) {
      const name = operand.kind === 'name' ? operand.name : this.#constantNames.get(operand)
      this.#constants.set(operand, this.#values.length)
      this.#values.push({ op: 'constant', constant: operand, ...(name && { name }) })
    }
    return this.#constants.get(operand) as number
  }

  #constant(node: Expression, a: Expression, b: Expression | undefined): Expression {
    this.#count(node, node.kind === 'power' ? bitLength(BigInt(node.exponent)) : 1)
    const [first, second] = [wholeOf(a), b ? wholeOf(b) : 0n]
    const whole =
      first === undefined || second === undefined ? undefined : wholeResult(node, first, second)
    if (whole !== undefined) return numberAt(node, whole)
    if (node.kind === '*' && (first === 1n || second === 1n)) return first === 1n ? (b ?? a) : a
    return ('of' in node ? { ...node, of: a } : { ...node, left: a, right: b }) as Expression
  }

  /** By squaring and multiplying. */
  #power(place: Place, base: number, exponent: number): Operand {
    if (exponent === 0) return numberAt(place, 1n)
    let result = base
    for (const bit of exponent.toString(2).slice(1)) {
      result = this.#emit(place, { op: 'sqr', a: result })
      if (bit === '1') result = this.#emit(place, { op: 'mul', a: result, b: base })
    }
    return result
  }

  /** Of two operands that are not both constants. */
  #product(place: Place, a: Operand, b: Operand): Operand {
    if (typeof a === 'object') return this.#product(place, b, a)
    if (typeof b === 'number') return this.#emit(place, { op: 'mul', a, b })
    const whole = wholeOf(b)
    if (whole === undefined) return this.#emit(place, { op: 'mulConstant', a, b: this.#place(b) })
    if (whole === 0n) return b
    const scaled = abs(whole) === 1n ? a : this.#emit(place, { op: 'scale', a, by: abs(whole) })
    return whole < 0n ? this.#emit(place, { op: 'neg', a: scaled }) : scaled
  }

  #quotient(node: Expression, a: Operand, b: Operand): Operand {
    if (typeof b === 'object') {
      return this.#product(node, a, this.#constant(node, numberAt(node, 1n), b))
    }
    // A binary field has a divider, which needs no product.
    if (this.#form === 'binary' && wholeOf(a) !== 1n) {
      return this.#emit(node, { op: 'div', a: this.#place(a), b })
    }
    return this.#product(node, this.#emit(node, { op: 'inv', a: b }), a)
  }
}
