/** The constants of scalar/glv.h: for any lattice, and for a prime curve with a = 0. */
import type { WeierstrassCurve } from '../../src/catalog/prime-curves.js'
import { toDigits } from '../../src/study/lab/fields/integer.js'
import { abs, bitLength, mod, power } from '../../src/study/lab/fields/numbers.js'
import type { Constants } from './constants.js'
import type { FieldBuild } from './prime-field.js'
import { multiply } from './weierstrass.js'

export type Vector = readonly [bigint, bigint]

function cubeRootOfUnity(prime: bigint): bigint {
  for (let base = 2n; ; base++) {
    const root = power(base, (prime - 1n) / 3n, prime)
    if (root !== 1n) return root
  }
}

const dot = (u: Vector, v: Vector): bigint => u[0] * v[0] + u[1] * v[1]

/** Lagrange's reduction of a plane lattice. */
function shortestBasis(u: Vector, v: Vector): [Vector, Vector] {
  const shifted = 2n * dot(u, v) + dot(v, v)
  const nearest = (shifted - mod(shifted, 2n * dot(v, v))) / (2n * dot(v, v))
  const rest: Vector = [u[0] - nearest * v[0], u[1] - nearest * v[1]]
  return dot(rest, rest) >= dot(v, v) ? [v, rest] : shortestBasis(v, rest)
}

/** What scalar/glv_parameters.h states, for integers of `size` digits. */
export function splitConstants(basis: readonly [Vector, Vector], size: number): Constants {
  const [[a1, b1], [a2, b2]] = basis
  const determinant = a1 * b2 - a2 * b1
  const rounding = [b2, -b1].map((b) => (b << BigInt(30 * size)) / determinant)
  return {
    GLV_BASIS_DIGITS: basis.map((vector) => vector.map((value) => [toDigits(value, size)])),
    GLV_ROUNDING_DIGITS: rounding.map((value) => [toDigits(value, size)]),
    // k - c1·a1 - c2·a2 and c1·b1 + c2·b2 must both be odd. The determinant is, so by Cramer's rule:
    GLV_PARITIES: [a2 & 1n, a1 & 1n],
  }
}

export function glvConstants(curve: WeierstrassCurve, field: FieldBuild): Constants {
  const { n, gx, gy } = curve
  const { p } = curve.field
  const lambda = cubeRootOfUnity(n)
  const root = cubeRootOfUnity(p)
  const [imageX] = multiply(curve, lambda, [gx, gy])
  const beta = mod(root * gx, p) === imageX ? root : mod(root * root, p)

  const basis = shortestBasis([n, 0n], [-lambda, 1n])
  const [[a1, b1], [a2, b2]] = basis
  // A coordinate is off by at most 1 + |k|/2^(30·digits), which is below 1 + 2^-8.
  const bounds = [abs(a1) + abs(a2), abs(b1) + abs(b2)].map((sum) => sum + sum / 256n + 1n)

  return {
    GLV_BETA: field.element(beta),
    ...splitConstants(basis, field.integerDigits),
    GLV_HALF_BITS: Math.max(...bounds.map(bitLength)),
  }
}
