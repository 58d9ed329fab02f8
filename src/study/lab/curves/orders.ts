/** The number of a curve's points, and the orders of points. */
import { bitLength } from '../fields/numbers.js'
import { fieldOf } from './field.js'
import { type Group, groupOf, type Sum } from './group.js'
import type { Equation, Point } from './types.js'

/** Points are counted only over fields with fewer elements than this. */
export const countedBelow = 1n << 20n

/** Hasse's bounds on the number of points over a field of this size. */
export function hasseBounds(size: bigint): [least: bigint, most: bigint] {
  // Newton's method, which descends to the whole part of 2√size.
  let reach = 2n << BigInt(Math.ceil(bitLength(size) / 2))
  while (reach * reach > 4n * size) reach = (reach + (4n * size) / reach) / 2n
  return [size + 1n - reach, size + 1n + reach]
}

type Cubic = Exclude<Equation, { form: 'edwards' }>

/** A curve with the same group, all of whose points but the identity have an x and a y. */
function cubicOf(curve: Equation): Cubic {
  if (curve.form !== 'edwards') return curve
  const { mul, sub, inv } = fieldOf(curve)
  const { p, a, d } = curve
  const b = mul(4n, inv(sub(a, d)))
  return { form: 'montgomery', p, a: mul(mul(a + d, b), inv(2n)), b }
}

/** A curve and its twist have 2q + 2 points together. */
function twistOf(curve: Cubic): Cubic {
  const { add, mul, twister } = fieldOf(curve)
  const { form, a, b } = curve
  if (form === 'binary') return { ...curve, a: add(a, twister) }
  if (form === 'montgomery') return { ...curve, b: mul(b, twister) }
  return { ...curve, a: mul(a, twister ** 2n), b: mul(b, twister ** 3n) }
}

/**
 * The number of points, with those at infinity. This is Mestre's method: of the numbers within
 * Hasse's bounds, one alone kills every point while its complement kills every point of the twist.
 * Cremona and Sutherland showed that for all fields of more than 49 elements.
 */
export function countPoints(equation: Equation): bigint {
  const curve = cubicOf(equation)
  const [group, twist] = [groupOf(curve), groupOf(twistOf(curve))]
  const { size } = group.field
  if (size <= 49n) return BigInt([...group.points()].length + 1)

  const [least, most] = hasseBounds(size)
  const candidates = new Set<bigint>()
  for (let count = least; count <= most; count++) candidates.add(count)
  function ruleOut(on: Group, point: Point | undefined): void {
    if (!point || candidates.size === 1) return
    let multiple = on.multiply(least, point)
    for (let count = least; count <= most; count++) {
      if (multiple !== null) candidates.delete(on === group ? count : least + most - count)
      multiple = on.add(multiple, point)
    }
  }
  for (let x = size - 1n; candidates.size > 1 && x >= 0n; x--) {
    for (const on of [group, twist]) ruleOut(on, on.withX(x)[0])
  }
  return [...candidates][0] as bigint
}

/** The order of a point that `multiple` kills. `factors` are the primes of that number. */
export function orderOf(group: Group, point: Sum, multiple: bigint, factors: bigint[]): bigint {
  let order = multiple
  for (const factor of factors) {
    while (order % factor === 0n && group.multiply(order / factor, point) === null) order /= factor
  }
  return order
}

/** The first point of this order that is a multiple of a point of the curve, taken by ascending x. */
export function findPoint(
  group: Group,
  order: bigint,
  count: bigint,
  factors: bigint[],
): Point | undefined {
  let tries = 0
  for (const point of group.points()) {
    const whole = orderOf(group, point, count, factors)
    const found = whole % order === 0n && group.multiply(whole / order, point)
    if (found && orderOf(group, found, count, factors) === order) return found
    // Where any point has such a multiple, more than one point in eight has.
    if (++tries > 500) break
  }
  return undefined
}
