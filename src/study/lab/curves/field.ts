/** A curve's field in BigInt. It judges formulas and validates curves; the kernels do the work. */
import {
  carrylessDivision,
  carrylessProduct,
  type FieldPolynomial,
  polynomialOf,
  traceBits,
} from '../fields/binary-numbers.js'
import { bitLength, invert, mod, power } from '../fields/numbers.js'
import type { Equation } from './types.js'

/** Operands and results lie from 0 up to `size`. */
export interface Field {
  readonly size: bigint
  readonly isBinary: boolean
  /** 1 + 1 + … + 1. In a binary field that is the lowest bit of n. */
  whole(n: bigint): bigint
  add(a: bigint, b: bigint): bigint
  sub(a: bigint, b: bigint): bigint
  neg(a: bigint): bigint
  mul(a: bigint, b: bigint): bigint
  sqr(a: bigint): bigint
  /** Zero gives zero. */
  inv(a: bigint): bigint
  /** The lesser square root, if there is one. */
  sqrt(a: bigint): bigint | undefined
  /** Every z with z² + bz = c. */
  solve(b: bigint, c: bigint): bigint[]
  /** A non-square or, in a binary field, an element of trace 1. It makes a curve's twist. */
  readonly twister: bigint
}

export function primeField(p: bigint): Field {
  const mul = (a: bigint, b: bigint) => (a * b) % p
  const isSquare = (a: bigint) => power(a, p >> 1n, p) !== p - 1n
  let twister = 2n
  while (isSquare(twister)) twister++

  // Tonelli and Shanks. Throughout, root² = a·error, and the order of error is a power of 2.
  function sqrt(a: bigint): bigint | undefined {
    if (a === 0n) return 0n
    if (!isSquare(a)) return undefined
    let [odd, twos] = [p - 1n, 0n]
    for (; odd % 2n === 0n; odd /= 2n) twos++
    let root = power(a, (odd + 1n) / 2n, p)
    let error = power(a, odd, p)
    let unit = power(twister, odd, p) // of order 2^twos
    while (error !== 1n) {
      let doublings = 0n
      for (let e = error; e !== 1n; e = mul(e, e)) doublings++
      const factor = power(unit, 1n << (twos - doublings - 1n), p)
      root = mul(root, factor)
      unit = mul(factor, factor)
      error = mul(error, unit)
      twos = doublings
    }
    return 2n * root < p ? root : p - root
  }

  return {
    size: p,
    isBinary: false,
    twister,
    whole: (n) => mod(n, p),
    add: (a, b) => (a + b) % p,
    sub: (a, b) => (a - b + p) % p,
    neg: (a) => (p - a) % p,
    mul,
    sqr: (a) => mul(a, a),
    inv: (a) => invert(a, p),
    sqrt,
    solve(b, c) {
      const root = sqrt((b * b + 4n * c) % p)
      const roots = root === undefined ? [] : [...new Set([root, mod(-root, p)])]
      return roots.map((each) => mod((each - b) * ((p + 1n) / 2n), p))
    },
  }
}

export function binaryField(polynomial: FieldPolynomial): Field {
  const { m } = polynomial
  const modulus = polynomialOf(polynomial)
  const add = (a: bigint, b: bigint) => a ^ b
  const [degree, ...terms] = [m, ...polynomial.terms].map(BigInt) as [bigint, ...bigint[]]

  // Folding is many times quicker than dividing for the trinomials and pentanomials of standards.
  function reduce(product: bigint): bigint {
    if (terms.length > 4) return carrylessDivision(product, modulus)[1]
    let rest = product
    for (let high = rest >> degree; high > 0n; high = rest >> degree) {
      rest ^= high << degree
      for (const term of terms) rest ^= high << term
    }
    return rest
  }
  const mul = (a: bigint, b: bigint) => reduce(carrylessProduct(a, b))
  const sqr = (a: bigint) => reduce(BigInt(`0b${[...a.toString(2)].join('0')}`))
  const traces = traceBits(polynomial)
  const twister = traces & -traces

  // The binary form of Euclid's algorithm. Throughout, u = a·forU and v = a·forV.
  function inv(a: bigint): bigint {
    let [u, v, forU, forV] = [a, modulus, 1n, 0n]
    while (u > 1n) {
      if (u & 1n) {
        if (u < v) [u, v, forU, forV] = [v, u, forV, forU]
        u ^= v
        forU ^= forV
      }
      u >>= 1n
      forU = (forU & 1n ? forU ^ modulus : forU) >> 1n
    }
    return u === 0n ? 0n : forU
  }

  function sqrt(a: bigint): bigint {
    let root = a
    for (let i = 1; i < m; i++) root = sqr(root)
    return root
  }

  // A root of z² + z = c if there is any, by the method of IEEE 1363, which serves even m too.
  function halve(c: bigint): bigint {
    let [z, w] = [0n, c]
    for (let i = 1; i < m; i++) {
      const ww = sqr(w)
      z = sqr(z) ^ mul(ww, twister)
      w = ww ^ c
    }
    return z
  }

  return {
    size: 1n << BigInt(m),
    isBinary: true,
    twister,
    whole: (n) => n & 1n,
    add,
    sub: add,
    neg: (a) => a,
    mul,
    sqr,
    inv,
    sqrt,
    solve(b, c) {
      if (b === 0n) return [sqrt(c)]
      const z = mul(b, halve(mul(c, inv(sqr(b)))))
      return mul(z, z ^ b) === c ? [z, z ^ b] : []
    },
  }
}

export const fieldPolynomial = ([m = 0, ...terms]: readonly number[]): FieldPolynomial => ({
  m,
  terms,
})

const fields = new WeakMap<Equation, Field>()

export function fieldOf(equation: Equation): Field {
  const field =
    fields.get(equation) ??
    ('p' in equation ? primeField(equation.p) : binaryField(fieldPolynomial(equation.polynomial)))
  fields.set(equation, field)
  return field
}

/** A fixed stream of numbers that look random, by Knuth's MMIX congruential generator. */
export function seededNumbers(seed: bigint): (below: bigint) => bigint {
  let state = seed
  return (below) => {
    let bits = 0n
    for (let words = Math.ceil(bitLength(below) / 32) + 1; words > 0; words--) {
      state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)
      bits = (bits << 32n) | (state >> 32n)
    }
    return bits % below
  }
}
