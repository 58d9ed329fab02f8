/** Expected values from outside the kernels: OpenSSL, noble, and textbook affine arithmetic. */
import { createECDH } from 'node:crypto'
import { edwards } from '@noble/curves/abstract/edwards.js'
import { Field } from '@noble/curves/abstract/modular.js'
import { ed25519 } from '@noble/curves/ed25519.js'
import { edwardsCurves } from '../../src/catalog/edwards-curves.js'
import { findCurveName } from '../../src/catalog/names.js'

const opensslNames = { secp256k1: 'secp256k1' }

function nobleEdwards(name) {
  if (name === 'edwards25519') return ed25519.Point
  const { field, a, d, gx, gy, n, h } = edwardsCurves.find((curve) => curve.name === name)
  const Fp = Field(field.p, { BITS: 193, isLE: true }) // noble wants a spare bit for the sign of x
  return edwards({ p: field.p, a, d: field.p + d, Gx: gx, Gy: gy, n, h: BigInt(h) }, { Fp })
}

/** k·G on a curve of the lab, for any k. */
export function generatorMultiple({ name, family, order }, scalar) {
  const k = scalar % order
  if (k === 0n) return null
  if (family === 'edwards') return { ...nobleEdwards(name).BASE.multiplyUnsafe(k).toAffine() }
  const openssl = createECDH(opensslNames[name] ?? findCurveName(name).aliases[0])
  openssl.setPrivateKey(k.toString(16).padStart(144, '0'), 'hex')
  const hex = openssl.getPublicKey('hex').slice(2)
  const half = hex.length / 2
  return { x: BigInt(`0x${hex.slice(0, half)}`), y: BigInt(`0x${hex.slice(half)}`) }
}

/** Arithmetic in a catalog record's field. */
export function fieldOf({ field }) {
  const size = field.p ?? 1n << BigInt(field.m)
  const mod = (a) => ((a % size) + size) % size
  const polynomial = field.terms?.reduce((f, term) => f | (1n << BigInt(term)), size)
  const carryless = (a, b) => {
    let product = 0n
    for (const bit of b.toString(2)) {
      product <<= 1n
      if (product & size) product ^= polynomial
      if (bit === '1') product ^= a
    }
    return product
  }
  const mul = field.p ? (a, b) => mod(a * b) : carryless
  const add = field.p ? (a, b) => mod(a + b) : (a, b) => a ^ b
  const invert = (a) =>
    [...(size - 2n).toString(2)].reduce((r, bit) => mul(mul(r, r), bit === '1' ? a : 1n), 1n)
  return { size, mul, add, invert }
}

/** The group law and the equation of a catalog record. The identity is null. */
export function groupOf(curve) {
  const { a, b, d } = curve
  const { mul, add, invert } = fieldOf(curve)
  const over = (u, v) => mul(u, invert(v))
  if (d !== undefined) {
    return {
      contains: (x, y) => add(a * x * x + y * y, -1n - d * x * x * y * y) === 0n,
      add(P, Q) {
        const [{ x, y }, { x: u, y: v }] = [P, Q].map((point) => point ?? { x: 0n, y: 1n })
        const t = d * x * y * u * v
        const sum = { x: over(x * v + y * u, 1n + t), y: over(y * v - a * x * u, 1n - t) }
        return sum.x === 0n && sum.y === 1n ? null : sum
      },
    }
  }
  const chordAndTangent = (finite) => (P, Q) => {
    if (!P || !Q) return P ?? Q
    return finite(P, Q)
  }
  if (curve.field.p) {
    return {
      contains: (x, y) => add(y * y, -(x * x * x + a * x + b)) === 0n,
      add: chordAndTangent(({ x, y }, Q) => {
        if (x === Q.x && add(y, Q.y) === 0n) return null
        const slope = x === Q.x ? over(3n * x * x + a, 2n * y) : over(Q.y - y, Q.x - x)
        const x3 = add(slope * slope, -x - Q.x)
        return { x: x3, y: add(slope * (x - x3), -y) }
      }),
    }
  }
  return {
    contains: (x, y) => mul(y, y ^ x) === (mul(mul(x, x), x ^ a) ^ b),
    add: chordAndTangent(({ x, y }, Q) => {
      if (x === Q.x && (x ^ y) === Q.y) return null
      const slope = x === Q.x ? x ^ over(y, x) : over(y ^ Q.y, x ^ Q.x)
      const x3 = mul(slope, slope) ^ slope ^ x ^ Q.x ^ a
      return { x: x3, y: mul(slope, x ^ x3) ^ x3 ^ y }
    }),
  }
}

/** The error that `work` throws. */
export function failure(work) {
  try {
    work()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown')
}
