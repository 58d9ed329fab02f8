/** Binary fields and curves from their definitions, bit by bit and in affine coordinates. */

import { fromHex, toBytes, toHex } from '../support/bytes.js'

export { fromHex, toBytes, toHex }
export const toInteger = (bytes) => BigInt(`0x${toHex(bytes)}`)

/** The result of a call in hex, or the code of the error that it throws. */
export function outcome(call) {
  try {
    return toHex(call())
  } catch (error) {
    return error.code ?? String(error)
  }
}

export function referenceField({ m, terms }) {
  const polynomial = [m, ...terms].reduce((sum, exponent) => sum | (1n << BigInt(exponent)), 0n)
  const timesT = (a) => (a >> BigInt(m - 1) ? (a << 1n) ^ polynomial : a << 1n)

  function multiply(a, b) {
    let product = 0n
    for (const bit of b.toString(2)) product = timesT(product) ^ (bit === '1' ? a : 0n)
    return product
  }

  const square = (a) => multiply(a, a)

  /** a, a², a⁴, … a^(2^(m-1)) */
  function conjugates(a) {
    const powers = [a]
    while (powers.length < m) powers.push(square(powers.at(-1)))
    return powers
  }

  const sum = (elements) => elements.reduce((total, element) => total ^ element)
  return {
    timesT,
    multiply,
    square,
    squareRoot: (a) => conjugates(a).at(-1),
    invert: (a) => conjugates(a).slice(1).reduce(multiply),
    trace: (a) => sum(conjugates(a)),
    halfTrace: (a) => sum(conjugates(a).filter((_, i) => i % 2 === 0)),
  }
}

/** Points are { x, y }, and null is the identity. */
export function referenceCurve({ field, a, b }) {
  const { multiply, square, squareRoot, invert, trace, halfTrace } = referenceField(field)
  const size = Math.ceil(field.m / 8)
  const divide = (u, v) => multiply(u, invert(v))

  function add(p, q) {
    if (!p || !q) return p ?? q
    if (p.x === q.x && p.y === (q.x ^ q.y)) return null
    const slope = p.x === q.x ? p.x ^ divide(p.y, p.x) : divide(p.y ^ q.y, p.x ^ q.x)
    const x = square(slope) ^ slope ^ p.x ^ q.x ^ a
    return { x, y: multiply(slope, p.x ^ x) ^ x ^ p.y }
  }

  /** The two points with this non-zero abscissa, or none. */
  function pointsAt(x) {
    const right = multiply(square(x), x ^ a) ^ b
    const y = multiply(x, halfTrace(divide(right, square(x))))
    if (multiply(y, y ^ x) !== right) return []
    return [y, y ^ x].map((root) => ({ x, y: root }))
  }

  function encode({ x, y }) {
    const ratio = divide(y, x)
    return {
      uncompressed: Uint8Array.of(4, ...toBytes(x, size), ...toBytes(y, size)),
      compressed: Uint8Array.of(2 + Number(ratio & 1n), ...toBytes(x, size)),
      collapsed: toBytes((x & ~1n) | trace(ratio), size),
    }
  }

  const pointOfOrderTwo = { x: 0n, y: squareRoot(b) }

  return { size, add, pointsAt, encode, pointOfOrderTwo }
}

export const forms = ['uncompressed', 'compressed', 'collapsed']

/** The options under which a curve reads a key of this form. */
export const optionsFor = (form) => (form === 'collapsed' ? { form } : {})
