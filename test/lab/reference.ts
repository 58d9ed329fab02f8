/** Expected values from outside the lab: OpenSSL, noble, and textbook affine arithmetic. */
import { createECDH } from 'node:crypto'
import { invert as invertModulo } from '@noble/curves/abstract/modular.js'
import { ed25519 } from '@noble/curves/ed25519.js'
import { findCurveName } from '../../src/catalog/names.js'

/** k·G on a curve of the lab, for any k. */
export function generatorMultiple(curve, scalar) {
  const { name, form, order, generator } = curve
  const k = scalar % order
  if (k === 0n) return null
  if (name === 'edwards25519') return { ...ed25519.Point.BASE.multiplyUnsafe(k).toAffine() }
  const standard = form !== 'montgomery' && findCurveName(name)
  if (!standard) return groupOf(curve).multiply(k, generator)
  const openssl = createECDH(/^[PBK]-/.test(name) ? standard.aliases[0] : name)
  openssl.setPrivateKey(k.toString(16).padStart(144, '0'), 'hex')
  const hex = openssl.getPublicKey('hex').slice(2)
  const half = hex.length / 2
  return { x: BigInt(`0x${hex.slice(0, half)}`), y: BigInt(`0x${hex.slice(half)}`) }
}

/** Arithmetic in a curve's field. */
export function fieldOf({ p, polynomial: exponents }) {
  const size = p ?? 1n << BigInt(exponents[0])
  const mod = (a) => ((a % size) + size) % size
  const polynomial = exponents?.reduce((f, term) => f | (1n << BigInt(term)), 0n)
  const carryless = (a, b) => {
    let product = 0n
    for (const bit of b.toString(2)) {
      product <<= 1n
      if (product & size) product ^= polynomial
      if (bit === '1') product ^= a
    }
    return product
  }
  const mul = p ? (a, b) => mod(a * b) : carryless
  const add = p ? (a, b) => mod(a + b) : (a, b) => a ^ b
  const invert = p
    ? (a) => (mod(a) === 0n ? 0n : invertModulo(mod(a), p))
    : (a) =>
        [...(size - 2n).toString(2)].reduce((r, bit) => mul(mul(r, r), bit === '1' ? a : 1n), 1n)
  return { size, mul, add, invert }
}

function lawOf(curve) {
  const { form, a, b, d } = curve
  const { mul, add, invert } = fieldOf(curve)
  const over = (u, v) => mul(u, invert(v))
  if (form === 'edwards') {
    return {
      contains: (x, y) => add(a * x * x + y * y, -1n - d * x * x * y * y) === 0n,
      sum({ x, y }, { x: u, y: v }) {
        const t = d * x * y * u * v
        const sum = { x: over(x * v + y * u, 1n + t), y: over(y * v - a * x * u, 1n - t) }
        return sum.x === 0n && sum.y === 1n ? null : sum
      },
    }
  }
  if (form === 'binary') {
    return {
      contains: (x, y) => mul(y, y ^ x) === (mul(mul(x, x), x ^ a) ^ b),
      sum({ x, y }, Q) {
        if (x === Q.x && (x ^ y) === Q.y) return null
        const slope = x === Q.x ? x ^ over(y, x) : over(y ^ Q.y, x ^ Q.x)
        const x3 = mul(slope, slope) ^ slope ^ x ^ Q.x ^ a
        return { x: x3, y: mul(slope, x ^ x3) ^ x3 ^ y }
      },
    }
  }
  // ly² = x³ + a2·x² + a4·x + a6
  const [l, a2, a4, a6] = form === 'montgomery' ? [b, a, 1n, 0n] : [1n, 0n, a, b]
  return {
    contains: (x, y) => add(l * y * y, -(((x + a2) * x + a4) * x + a6)) === 0n,
    sum({ x, y }, Q) {
      if (x === Q.x && add(y, Q.y) === 0n) return null
      const slope =
        x === Q.x ? over((3n * x + 2n * a2) * x + a4, 2n * l * y) : over(Q.y - y, Q.x - x)
      const x3 = add(l * slope * slope, -a2 - x - Q.x)
      return { x: x3, y: add(slope * (x - x3), -y) }
    },
  }
}

/** The group law and the equation of a curve, which if Edwards's must be complete. O is null. */
export function groupOf(curve) {
  const { contains, sum } = lawOf(curve)
  const add = (P, Q) => (P && Q ? sum(P, Q) : (P ?? Q))
  const multiply = (k, P) =>
    [...k.toString(2)].reduce((R, bit) => add(add(R, R), bit === '1' ? P : null), null)
  return { contains, add, multiply }
}

/** Every point of a small curve, from the identity. */
export function pointsOf(curve) {
  const { contains } = groupOf(curve)
  const elements = Array.from({ length: Number(fieldOf(curve).size) }, (_, i) => BigInt(i))
  const points = elements.flatMap((x) => elements.flatMap((y) => (contains(x, y) ? { x, y } : [])))
  return [null, ...points.filter(({ x, y }) => !(curve.form === 'edwards' && x === 0n && y === 1n))]
}

export const same = (P, Q) => P?.x === Q?.x && P?.y === Q?.y

/** The error that `work` throws. */
export function failure(work) {
  try {
    work()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown')
}
