/** Runs a formula on given points in BigInt, and compares its result with the affine law's. */
import { type Field, fieldOf, seededNumbers } from '../../curves/field.js'
import { elementText, equationText, pointText } from '../../curves/record-text.js'
import type { Equation, Point } from '../../curves/types.js'
import { bind } from '../bind.js'
import { pointsOf } from '../parse.js'
import { type Arithmetic, type Elements, run, runWith } from '../program.js'
import type { BoundProgram, Example, Formula } from '../types.js'
import type { Case } from './inputs.js'

export interface Failure {
  readonly example: Example
  /** Whether the result passes for a point, so that nothing shows it to be wrong. */
  readonly isSilent: boolean
}

/** The leading term c·t^power of a series in a small t. Zero has the power Infinity. */
type Term = readonly [c: bigint, power: number]

function leadingTerms(field: Field): Arithmetic<Term> {
  const term = (c: bigint, power: number): Term => [c, c === 0n ? Infinity : power]
  return {
    constant: (value) => term(value, 0),
    whole: (n) => term(field.whole(n), 0),
    add: (a, b) => (a[1] === b[1] ? term(field.add(a[0], b[0]), a[1]) : a[1] < b[1] ? a : b),
    neg: ([c, power]) => term(field.neg(c), power),
    mul: (a, b) => term(field.mul(a[0], b[0]), a[1] + b[1]),
    inv: ([c, power]) => (c === 0n ? undefined : term(field.inv(c), -power)),
  }
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b))

export class Judge {
  readonly program: BoundProgram
  readonly #formula: Formula
  readonly #curve: Equation & { readonly name?: string }
  readonly #field: Field
  readonly #fromAffine: BoundProgram
  readonly #denominator: BoundProgram | undefined
  readonly #toAffine: BoundProgram
  readonly #identity: Elements | undefined
  readonly #random = seededNumbers(1n)

  constructor(formula: Formula, curve: Equation) {
    const { fromAffine, denominator, toAffine } = formula.system
    this.program = bind(formula, curve)
    this.#formula = formula
    this.#curve = curve
    this.#field = fieldOf(curve)
    this.#fromAffine = bind(fromAffine, curve)
    this.#denominator = denominator && bind(denominator, curve)
    this.#toAffine = bind(toAffine, curve)
    this.#identity = this.#identityAtInfinity()
  }

  /** Undefined if the formula is right. Null if its assumptions rule these inputs out. */
  failureOn({ inputs: points, outputs: sums }: Case): Failure | undefined | null {
    const { system, operation, lifted, sharedScale } = this.#formula
    const numbers = pointsOf[operation]
    const inputs: Record<string, bigint> = {}
    let outputs: Elements | undefined = {}
    const failure = (reason: string, expected = sums[0] ?? null, isSilent = false): Failure => {
      const [equation, curve] = [this.#curve, this.#curve.name ?? equationText(this.#curve)]
      const example = { curve, equation, points, inputs, outputs: outputs ?? {}, expected, reason }
      return { example, isSilent }
    }

    const randomScale = () => 1n + this.#random(this.#field.size - 1n)
    const shared = sharedScale ? randomScale() : undefined
    for (const [i, point] of points.entries()) {
      const isLifted = lifted.includes(i + 1)
      if (!this.#affine(point) && (isLifted || shared)) return null
      const held = this.#hold(point, isLifted ? 1n : (shared ?? randomScale()))
      if (!held) return failure(`The system cannot hold ${this.#shown(point)}.`)
      for (const name of system.variables) inputs[name + (i + 1)] = held[name] as bigint
    }
    outputs = run(this.program, this.#field, inputs)
    if (!outputs) return failure('It divides by zero.')
    for (const [i, number] of numbers.outputs.entries()) {
      const held: Record<string, bigint> = {}
      for (const name of system.variables) held[name] = outputs[name + number] as bigint
      const fault = this.#faultIn(held, sums[i] ?? null, number)
      if (fault) return failure(fault.reason, sums[i] ?? null, fault.isSilent)
    }
    return undefined
  }

  #shown(point: Point | null): string {
    if (!point) return 'the identity'
    if (this.#formula.system.hasY) return pointText(point, this.#curve)
    return `x = ${elementText(point.x, this.#curve)}`
  }

  /** The identity has an x and a y on an Edwards curve alone. */
  #affine(point: Point | null): Point | null {
    return point ?? (this.#curve.form === 'edwards' ? { x: 0n, y: 1n } : null)
  }

  #power(base: bigint, exponent: number): bigint {
    let result = 1n
    for (let i = 0; i < exponent; i++) result = this.#field.mul(result, base)
    return result
  }

  #hold(point: Point | null, scale: bigint): Elements | undefined {
    const affine = this.#affine(point)
    if (affine) return run(this.#fromAffine, this.#field, { x: affine.x, y: affine.y, scale })
    const { variables, weights } = this.#formula.system
    const scaled = (name: string, i: number) =>
      this.#field.mul(this.#identity?.[name] ?? 0n, this.#power(scale, weights[i] as number))
    return this.#identity && Object.fromEntries(variables.map((name, i) => [name, scaled(name, i)]))
  }

  /**
   * Near the identity, x and y grow as t⁻² and t⁻³. Its variables are their limits under the scale
   * that just keeps all of them finite: (1 : 1 : 0) in Jacobian coordinates, for example.
   */
  #identityAtInfinity(): Elements | undefined {
    const curve = this.#curve
    const { variables, weights } = this.#formula.system
    const c = curve.form === 'montgomery' ? curve.b : 1n
    const near: Record<string, Term> = { x: [c, -2], y: [c, -3], scale: [1n, 0] }
    const terms = runWith(this.#fromAffine, leadingTerms(this.#field), near)
    if (!terms) return undefined
    const needs = variables.map(
      (name, i) => -(terms[name] as Term)[1] / (weights[i] as number) || 0,
    )
    const most = Math.max(...needs)
    if (most === Infinity) return undefined
    return Object.fromEntries(
      variables.map((name, i) => [name, needs[i] === most ? (terms[name] as Term)[0] : 0n]),
    )
  }

  #faultIn(held: Elements, expected: Point | null, number: number) {
    const { variables, hasY } = this.#formula.system
    const field = this.#field
    const wrong = (given: string, isSilent: boolean) => ({
      reason: `It gives ${given} in place of ${this.#shown(expected)}.`,
      isSilent,
    })
    const wanted = this.#affine(expected)
    const w = this.#denominator ? (run(this.#denominator, field, held)?.w ?? 0n) : 1n
    if (w === 0n) {
      const isNothing = variables.every((name) => held[name] === 0n)
      if (!wanted && !isNothing) return undefined
      const values = variables.map((name) => elementText(held[name] as bigint, this.#curve))
      return wrong(`(${values.join(' : ')})`, false)
    }
    const { x = 0n, y = 0n } = run(this.#toAffine, field, { ...held, w: field.inv(w) }) ?? {}
    if (x !== wanted?.x || (hasY && y !== wanted.y)) return wrong(this.#shown({ x, y }), true)
    const stray = this.#strayVariable(held, wanted)
    if (!stray) return undefined
    const reason = `It gives the right point, but ${stray}${number} does not fit the other outputs.`
    return { reason, isSilent: true }
  }

  /** A variable that the others' scale does not explain, such as a wrong T beside X, Y and Z. */
  #strayVariable(held: Elements, point: Point): string | undefined {
    const { variables, weights } = this.#formula.system
    const lifted = this.#hold(point, 1n)
    if (!lifted) return variables[0]
    const side = (name: string, other: string, power: number, otherPower: number) =>
      this.#field.mul(
        this.#power(held[name] as bigint, power),
        this.#power(lifted[other] as bigint, otherPower),
      )
    // Each variable is its lifted value times a power of one scale. Cross products cancel that.
    return variables.find((name, i) =>
      variables.slice(0, i).some((other, j) => {
        const [own, others] = [weights[i] as number, weights[j] as number]
        if (own === 0) return held[name] !== lifted[name]
        const divisor = greatestDivisor(own, others)
        const [m, n] = [others / divisor, own / divisor]
        return side(name, other, m, n) !== side(other, name, n, m)
      }),
    )
  }
}
