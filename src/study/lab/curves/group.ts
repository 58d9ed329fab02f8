/** The affine group law of each form in BigInt: the judge of formulas, and of curves' records. */
import { type Field, fieldOf } from './field.js'
import type { Equation, Point } from './types.js'

/**
 * Null is the identity, on Edwards curves too. Undefined is a point at infinity of an Edwards curve
 * whose law is not complete: it has order 2 or 4, and no x and y. Sums with it are undefined too.
 */
export type Sum = Point | null | undefined

export interface Group {
  readonly field: Field
  contains(point: Point): boolean
  negate<P extends Sum>(point: P): P | Point
  add(p: Sum, q: Sum): Sum
  /** For k ≥ 0. */
  multiply(k: bigint, point: Sum): Sum
  /** The points with this x, without the identity. */
  withX(x: bigint): Point[]
  /** Every point but the identity, by ascending x. */
  points(): Generator<Point, void>
}

/** What differs between the forms. */
interface Law {
  /** The curve's equation at x, as [l, m, c] for ly² + my = c. */
  at(x: bigint): [bigint, bigint, bigint]
  negate(point: Point): Point
  add(p: Point, q: Point): Sum
}

/** Whether the usual addition law of an Edwards curve has no exceptions. */
export function isComplete(curve: Extract<Equation, { form: 'edwards' }>): boolean {
  const { sqrt } = fieldOf(curve)
  return sqrt(curve.a) !== undefined && sqrt(curve.d) === undefined
}

export const samePoint = (p: Sum, q: Sum): boolean =>
  p && q ? p.x === q.x && p.y === q.y : p === q

/** ly² + a1·xy = x³ + a2·x² + a4·x + a6, which takes in every form but Edwards's. */
function chordAndTangent(field: Field, [l, a1, a2, a4, a6]: Cubic): Law {
  const { add, sub, neg, mul, inv, whole } = field
  const negate = ({ x, y }: Point) => ({ x, y: neg(add(y, mul(x, a1))) })
  function slopeOf({ x, y }: Point, q: Point): bigint {
    if (x !== q.x) return mul(sub(q.y, y), inv(sub(q.x, x)))
    const rise = sub(add(mul(add(mul(x, whole(3n)), add(a2, a2)), x), a4), mul(y, a1))
    return mul(rise, inv(add(mul(add(y, y), l), mul(x, a1))))
  }
  return {
    at: (x) => [l, mul(x, a1), add(mul(add(mul(add(x, a2), x), a4), x), a6)],
    negate,
    add(p, q) {
      if (samePoint(negate(p), q)) return null
      const slope = slopeOf(p, q)
      const x = sub(mul(add(mul(slope, l), a1), slope), add(a2, add(p.x, q.x)))
      return negate({ x, y: add(p.y, mul(slope, sub(x, p.x))) })
    },
  }
}

type Cubic = readonly [l: bigint, a1: bigint, a2: bigint, a4: bigint, a6: bigint]

function edwardsLaw(field: Field, a: bigint, d: bigint): Law {
  const { add, sub, neg, mul, sqr, inv } = field
  const quotient = (over: bigint, under: bigint) =>
    under === 0n ? undefined : mul(over, inv(under))
  return {
    at: (x) => [sub(1n, mul(d, sqr(x))), 0n, sub(1n, mul(a, sqr(x)))],
    negate: ({ x, y }) => ({ x: neg(x), y }),
    add(p, q) {
      const [xx, yy, xy, yx] = [mul(p.x, q.x), mul(p.y, q.y), mul(p.x, q.y), mul(p.y, q.x)]
      const [first, second, t] = [mul(p.x, p.y), mul(q.x, q.y), mul(d, mul(xx, yy))]
      // Where the usual law divides by zero, its dual gives the coordinate if that is finite.
      const x =
        quotient(add(xy, yx), add(1n, t)) ?? quotient(add(first, second), add(yy, mul(a, xx)))
      const y =
        quotient(sub(yy, mul(a, xx)), sub(1n, t)) ?? quotient(sub(first, second), sub(xy, yx))
      if (x === undefined || y === undefined) return undefined
      return x === 0n && y === 1n ? null : { x, y }
    },
  }
}

function lawOf(curve: Equation, field: Field): Law {
  switch (curve.form) {
    case 'weierstrass':
      return chordAndTangent(field, [1n, 0n, 0n, curve.a, curve.b])
    case 'montgomery':
      return chordAndTangent(field, [curve.b, 0n, curve.a, 1n, 0n])
    case 'binary':
      return chordAndTangent(field, [1n, 1n, curve.a, 0n, curve.b])
    case 'edwards':
      return edwardsLaw(field, curve.a, curve.d)
  }
}

export function groupOf(curve: Equation): Group {
  const field = fieldOf(curve)
  const law = lawOf(curve, field)

  function add(p: Sum, q: Sum): Sum {
    if (p === undefined || q === undefined) return undefined
    return p && q ? law.add(p, q) : (p ?? q)
  }

  function withX(x: bigint): Point[] {
    const [l, m, c] = law.at(x)
    // m is zero wherever l is not 1.
    const ys = l === 0n ? [] : field.solve(m, field.mul(c, field.inv(l)))
    const isIdentity = (y: bigint) => curve.form === 'edwards' && x === 0n && y === 1n
    return ys.filter((y) => !isIdentity(y)).map((y) => ({ x, y }))
  }

  return {
    field,
    add,
    withX,
    negate: (point) => point && law.negate(point),
    contains({ x, y }) {
      if (x < 0n || y < 0n || x >= field.size || y >= field.size) return false
      const [l, m, c] = law.at(x)
      return field.mul(field.add(field.mul(y, l), m), y) === c
    },
    multiply(k, point) {
      let sum: Sum = null
      for (const bit of k.toString(2)) sum = add(add(sum, sum), bit === '1' ? point : null)
      return sum
    },
    *points() {
      for (let x = 0n; x < field.size; x++) yield* withX(x)
    },
  }
}

/** Whether the equation describes no elliptic curve. */
export function isSingular(curve: Equation): boolean {
  const { a } = curve
  switch (curve.form) {
    case 'weierstrass':
      return (4n * a ** 3n + 27n * curve.b ** 2n) % curve.p === 0n
    case 'montgomery':
      return (curve.b * (a * a - 4n)) % curve.p === 0n
    case 'edwards':
      return a * curve.d * (a - curve.d) === 0n
    case 'binary':
      return curve.b === 0n
  }
}
