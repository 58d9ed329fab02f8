/** The points that a formula is tried on, and what is exceptional about each choice of them. */
import { isCurve } from '../../curves/curve.js'
import { seededNumbers } from '../../curves/field.js'
import { type Group, groupOf, type Sum, samePoint } from '../../curves/group.js'
import type { Equation, Point } from '../../curves/types.js'
import type { FailureKind, FormulaOperation } from '../types.js'

/** An operation on one point takes the first. */
export type Pair = readonly [Sum, Sum]

/** An operation's input and output points, by number. */
export interface Case {
  readonly inputs: readonly (Point | null)[]
  readonly outputs: readonly (Point | null)[]
  /** Empty for ordinary points. The kind that explains a failure best comes first. */
  readonly kinds: readonly FailureKind[]
}

/** Every point is listed over a field up to this size. */
const mostListed = 256n

export class Inputs {
  readonly #curve: Equation
  readonly #group: Group
  readonly #listed: readonly Point[] | undefined

  constructor(curve: Equation) {
    this.#curve = curve
    this.#group = groupOf(curve)
    if (this.#group.field.size <= mostListed) this.#listed = [...this.#group.points()]
  }

  /** Undefined if one of its points lies at infinity, where no formula can follow. */
  caseOf(operation: FormulaOperation, [p, q]: Pair): Case | undefined {
    const { add, negate, field } = this.#group
    const isUnary = operation === 'double' || operation === 'triple'
    const twice = isUnary || operation === 'ladder-step' ? [add(p, p)] : []
    const difference = isUnary ? null : add(q, negate(p))
    const inputs = isUnary ? [p] : operation === 'add' ? [p, q] : [difference, p, q]
    const outputs =
      operation === 'triple' ? [add(twice[0], p)] : isUnary ? twice : [...twice, add(p, q)]
    if (inputs.includes(undefined) || outputs.includes(undefined)) return undefined

    const involved = [...inputs, ...outputs, difference]
    const hasOppositeY = 'b' in this.#curve && 'p' in this.#curve
    const kinds: Record<FailureKind, unknown> = {
      'x-zero': inputs.length === 3 && difference?.x === 0n,
      'order-two': involved.some((point) => point && samePoint(point, negate(point))),
      identity: p === null || (!isUnary && q === null),
      other: involved.some((point) => point === undefined || this.#isAwkward(point)),
      equal: !isUnary && samePoint(p, q),
      opposite: !isUnary && samePoint(negate(p), q),
      'opposite-y': hasOppositeY && !isUnary && p && q && p.x !== q.x && p.y === field.neg(q.y),
    }
    const present = (Object.keys(kinds) as FailureKind[]).filter((kind) => kinds[kind])
    return { inputs, outputs, kinds: present } as Case
  }

  /** Pairs with nothing special about them, except by chance. They never end. */
  *ordinaryPairs(): Generator<Pair, void> {
    const points = this.#randomPoints()
    for (;;) yield [points.next().value, points.next().value]
  }

  /** Pairs built to be of each exceptional kind, around this many ordinary points. */
  *exceptionalPairs(count: number): Generator<Pair, void> {
    const { add, negate } = this.#group
    const special = [null, ...this.#specialPoints()]
    const points = this.#randomPoints()
    for (let i = 0; i < count; i++) {
      const p = points.next().value
      for (const s of special) {
        yield* [
          [p, add(p, s)],
          [p, add(s, negate(p))],
          [p, s],
          [s, p],
        ] as const
      }
      // Half of all points have a partner, so a few tries find one.
      for (let tries = 0, partners: Point[] = []; tries < 20 && partners.length === 0; tries++) {
        const point = points.next().value
        partners = point ? this.#partnersOf(point) : []
        for (const partner of partners) yield [point, partner]
      }
    }
    for (const s of special) yield [s, s]
  }

  /** Every pair of a toy curve, and none of a larger one. Any first part of them is spread evenly. */
  *allPairs(): Generator<Pair, void> {
    const points = this.#listed ? [null, ...this.#listed] : []
    for (const offset of points.keys()) {
      for (const [i, point] of points.entries()) yield [point, points[(i + offset) % points.length]]
    }
  }

  /** The points of order 4 on an Edwards curve, where some formulas fail and some systems end. */
  #isAwkward(point: Point | null): boolean {
    return this.#curve.form === 'edwards' && point?.y === 0n
  }

  *#randomPoints(): Generator<Sum, never> {
    const { field, add, multiply, withX } = this.#group
    const random = seededNumbers(field.size)
    const curve = this.#curve
    // A root in a large binary field takes long, and a sum does not.
    if (isCurve(curve) && curve.order >> 32n > 0n) {
      const step = multiply(0xb5a3n, curve.generator)
      for (let point = step; ; point = add(add(point, point), step)) yield point
    }
    for (;;) {
      const points = this.#listed ?? withX(random(field.size))
      if (points.length > 0 || this.#listed)
        yield points[Number(random(BigInt(points.length || 1)))]
    }
  }

  /** Those with x = 0, and those of order 2 or, on an Edwards curve, 4. */
  #specialPoints(): Point[] {
    const { field, withX, negate, multiply, add } = this.#group
    const curve = this.#curve
    const found = withX(0n)
    if (curve.form === 'edwards') {
      const x = field.sqrt(field.inv(curve.a))
      return x === undefined ? found : [...found, { x, y: 0n }]
    }
    const hasOrderTwo = (point: Point) => samePoint(point, negate(point))
    if (this.#listed)
      return [...found, ...this.#listed.filter((each) => each.x && hasOrderTwo(each))]
    if (curve.form === 'montgomery') {
      return [...found, ...field.solve(curve.a, field.neg(1n)).map((x) => ({ x, y: 0n }))]
    }
    if (curve.form === 'binary' || !isCurve(curve)) return found
    let odd = curve.order * curve.cofactor
    if (odd % 2n === 1n) return found
    while (odd % 2n === 0n) odd /= 2n
    // At least half of all points have even order.
    const points = this.#group.points()
    for (let tries = 0; tries < 64; tries++) {
      let point = multiply(odd, points.next().value ?? null)
      while (point && !hasOrderTwo(point)) point = add(point, point)
      if (point) return [...found, point]
    }
    return found
  }

  /** Points with the opposite y or, on an Edwards curve, that differ by a point at infinity. */
  #partnersOf({ x, y }: Point): Point[] {
    const { add, mul, sqr, neg, inv, sqrt, solve } = this.#group.field
    const curve = this.#curve
    if (curve.form === 'binary') return []
    if (curve.form === 'edwards') {
      const [ofD, ofAD] = [sqrt(curve.d) ?? 0n, sqrt(mul(curve.a, curve.d)) ?? 0n]
      return [
        { x: inv(mul(ofD, y)), y: neg(inv(mul(ofD, x))) },
        { x: inv(mul(ofAD, x)), y: mul(curve.a, inv(mul(ofAD, y))) },
      ].filter(this.#group.contains)
    }
    // The other roots of the cubic, once the root x is divided out.
    const xs =
      curve.form === 'weierstrass'
        ? solve(x, neg(add(sqr(x), curve.a)))
        : solve(add(x, curve.a), neg(add(mul(x, add(x, curve.a)), 1n)))
    return xs.map((other) => ({ x: other, y: neg(y) }))
  }
}
