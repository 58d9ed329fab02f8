/** Number theory in BigInt, for constants and checks. It takes variable time. */

export const bitLength = (value: bigint): number => value.toString(2).length

export const byteLength = (value: bigint): number => Math.ceil(bitLength(value) / 8)

export const abs = (value: bigint): bigint => (value < 0n ? -value : value)

export const mod = (value: bigint, modulus: bigint): bigint =>
  ((value % modulus) + modulus) % modulus

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n
  for (const bit of exponent.toString(2)) {
    result = mod(result * result * (bit === '1' ? base : 1n), modulus)
  }
  return result
}

/** The inverse of a value that is prime to the modulus, by Euclid's algorithm. Zero gives zero. */
export function invert(value: bigint, modulus: bigint): bigint {
  let [remainder, next, factor, nextFactor] = [modulus, mod(value, modulus), 0n, 1n]
  while (next !== 0n) {
    const quotient = remainder / next
    ;[remainder, next] = [next, remainder - quotient * next]
    ;[factor, nextFactor] = [nextFactor, factor - quotient * nextFactor]
  }
  return mod(factor, modulus)
}

/** Big-endian, at a fixed width. */
export const toHex = (value: bigint, bytes: number): string =>
  value.toString(16).padStart(2 * bytes, '0')

/** `count` digits of `bits` bits, lowest first. The top one takes the sign and all that is left. */
export function digitsOf(value: bigint, bits: number, count: number, balanced = false): bigint[] {
  const digits: bigint[] = []
  let rest = value
  while (digits.length < count - 1) {
    const digit = balanced ? BigInt.asIntN(bits, rest) : BigInt.asUintN(bits, rest)
    digits.push(digit)
    rest = (rest - digit) >> BigInt(bits)
  }
  return [...digits, rest]
}
