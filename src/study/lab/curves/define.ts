/** Turns a user's record into a curve, or says what is wrong with it. */
import { codedError } from '../../../errors.js'
import { makeCurve, type Subgroup } from './curve.js'
import { fieldPolynomial } from './field.js'
import { type Group, groupOf, isSingular } from './group.js'
import { countedBelow, countPoints, findPoint, hasseBounds, orderOf } from './orders.js'
import { isIrreducible, isPrime, primeFactors } from './primes.js'
import { type CurveNumbers, readRecord } from './record.js'
import type { CurveRecord, Equation, LabCurve, Point } from './types.js'

const refusal = (code: string, message: string) => codedError(code, message, RangeError)

const singularWhere = {
  weierstrass: '4a³ + 27b² = 0',
  montgomery: 'b(a² − 4) = 0',
  edwards: 'ad(a − d) = 0',
  binary: 'b = 0',
}

const equations = {
  weierstrass: 'y² = x³ + ax + b',
  montgomery: 'by² = x³ + ax² + x',
  edwards: 'ax² + y² = 1 + dx²y²',
  binary: 'y² + xy = x³ + ax² + b',
}

function checkEquation(equation: Equation): void {
  if ('p' in equation && !isPrime(equation.p)) {
    throw refusal('composite-modulus', 'p is not prime, so it makes no field. Check its digits.')
  }
  if ('polynomial' in equation && !isIrreducible(fieldPolynomial(equation.polynomial))) {
    const message = 'The polynomial is reducible, so it makes no field. Check its exponents.'
    throw refusal('reducible-polynomial', message)
  }
  if (isSingular(equation)) {
    const message = `The curve is singular: ${singularWhere[equation.form]}. Change a coefficient.`
    throw refusal('singular-curve', message)
  }
}

/** Works out the subgroup of a curve that is small enough to count. */
function countedSubgroup(group: Group, given: CurveNumbers): Subgroup {
  const count = countPoints(given.equation)
  const factors = primeFactors(count) as bigint[]
  const order = given.generator
    ? orderOf(group, given.generator, count, factors)
    : (given.order ?? factors.at(-1) ?? 1n)
  const generator =
    given.generator ??
    (count % order === 0n && order > 1n && findPoint(group, order, count, factors))
  if (!generator) {
    throw refusal('wrong-order', `No point has order ${order}. The number of points is ${count}.`)
  }
  return { generator, order, cofactor: count / order }
}

/** Tests the subgroup of a curve that is too large to count. */
function statedSubgroup(group: Group, { generator, order, cofactor }: CurveNumbers): Subgroup {
  if (!generator || !order) {
    const message =
      `The curve needs ${generator ? 'an order' : 'a generator and its order'}. ` +
      'The lab finds them only in fields of fewer than 2^20 elements.'
    throw refusal('bad-curve', message)
  }
  if (group.multiply(order, generator) !== null) {
    throw refusal(
      'wrong-order',
      'The order is wrong: that multiple of the generator is not the identity.',
    )
  }
  const factors = primeFactors(order)
  if (!factors) {
    const message =
      'The order has two large factors, so it cannot be confirmed. Give a point of prime order.'
    throw refusal('wrong-order', message)
  }
  const trueOrder = orderOf(group, generator, order, factors)
  if (trueOrder !== order) {
    const message = `The order is ${order / trueOrder} times that of the generator. The cofactor goes apart.`
    throw refusal('wrong-order', message)
  }
  const [least, most] = hasseBounds(group.field.size)
  // Where one multiple of the order lies within Hasse's bounds, that is the number of points.
  if (most - (most % order) - order < least) return { generator, order, cofactor: most / order }
  if (!cofactor) {
    throw refusal('bad-curve', 'The curve needs a cofactor: its order is too small to imply one.')
  }
  const count = order * cofactor
  const points = group.points()
  const samples = Array.from({ length: 8 }, () => points.next().value as Point)
  if (count < least || count > most || samples.some((point) => group.multiply(count, point))) {
    throw refusal(
      'wrong-order',
      'The cofactor is wrong: times the order, it is not the number of points.',
    )
  }
  return { generator, order, cofactor }
}

/** The points at infinity of an Edwards curve have order 2 or 4. */
function meetsInfinity(group: Group, { generator, order }: Subgroup): boolean {
  if (order % 2n === 1n) return false
  const multiples = [1n, 2n, 4n].filter((part) => order % part === 0n).map((part) => order / part)
  return multiples.some((k) => group.multiply(k, generator) === undefined)
}

/**
 * A curve from a record of std-curves, or from one like `{ name, form, p, a, b }`. Below 2^20
 * elements the generator, its order and the cofactor may be left out.
 */
export function defineCurve(record: CurveRecord | object): LabCurve {
  const given = readRecord(record)
  const { name, equation, generator, order, cofactor } = given
  checkEquation(equation)
  const group = groupOf(equation)
  if (generator && !group.contains(generator)) {
    const message = `The generator is not on the curve ${equations[equation.form]}. Check both.`
    throw refusal('not-on-curve', message)
  }
  if (equation.form === 'edwards' && generator?.x === 0n && generator.y === 1n) {
    throw refusal('wrong-order', 'The generator (0, 1) is the identity. Give another point.')
  }
  if (order !== undefined && order < 2n) {
    throw refusal('wrong-order', `The order must be at least 2, not ${order}.`)
  }
  const subgroup = (group.field.size < countedBelow ? countedSubgroup : statedSubgroup)(
    group,
    given,
  )
  if (meetsInfinity(group, subgroup)) {
    const message = 'A multiple of the generator lies at infinity. Give a generator of odd order.'
    throw refusal('wrong-order', message)
  }
  if (order !== undefined && order !== subgroup.order) {
    throw refusal('wrong-order', `The generator's order is ${subgroup.order}, not ${order}.`)
  }
  if (cofactor !== undefined && cofactor !== subgroup.cofactor) {
    throw refusal('wrong-order', `The cofactor is ${subgroup.cofactor}, not ${cofactor}.`)
  }
  return makeCurve(name, equation, subgroup)
}
