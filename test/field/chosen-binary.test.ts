/** The modules whose binary field is chosen at run time, against arithmetic done bit by bit. */
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { instantiate } from '../../src/runtime/instantiate.js'
import { binaryRecord, binarySizeFor, binarySizes } from '../../src/study/lab/fields/binary.js'
import { referenceField, toBytes, toInteger } from '../binary/reference.js'
import { prebuilt } from '../binary/support.js'
import { firstFew, IN_CI } from '../support/sweeps.js'

const range = (length) => Array.from({ length }, (_, i) => i)
const modules = new Map(binarySizes.map((size) => [size, prebuilt(`test/binary${size}`)]))

function open(field, size) {
  const { exports, heap } = instantiate(modules.get(size))
  heap.set(binaryRecord(field, size), exports.field_address())
  const [address, bytes] = [exports.operands_address(), size / 8]
  return (operation, ...operands) => {
    for (const [i, value] of operands.entries())
      heap.set(toBytes(value, bytes), address + i * bytes)
    return exports[operation]() ?? toInteger(heap.subarray(address, address + bytes))
  }
}

const fieldOf = ([m, ...terms]) => ({ m, terms })
const exponentsOf = (polynomial) =>
  range(600)
    .reverse()
    .filter((i) => (polynomial >> BigInt(i)) & 1n)

/** From Seroussi's table of low-weight polynomials and SEC 2, at the ends of sizes and of words. */
const SPARSE = [
  [64, 4, 3, 1, 0],
  [127, 1, 0],
  [128, 7, 2, 1, 0],
  [163, 7, 6, 3, 0],
  [192, 7, 2, 1, 0],
  [193, 15, 0],
  [239, 158, 0],
  [256, 10, 5, 2, 0],
  [320, 4, 3, 1, 0],
  [321, 31, 0],
  [409, 87, 0],
  [571, 10, 5, 2, 0],
  [576, 13, 4, 3, 0],
]

// If f(t) is irreducible, so are its reverse, whose terms lie just below t^m, and f(t + 1).
const reversed = (exponents) => exponents.map((e) => exponents[0] - e).reverse()
function translated(exponents) {
  const powerOfSum = (e) => range(e).reduce((power) => power ^ (power << 1n), 1n)
  return exponentsOf(exponents.map(powerOfSum).reduce((sum, power) => sum ^ power))
}

const FIELDS = [
  ...SPARSE.flatMap((exponents) => [
    [`${exponents}`, exponents],
    [`${exponents}, reversed`, reversed(exponents)],
    [`${exponents}, made dense`, reversed(translated(reversed(exponents)))],
  ]),
  // Every term is there, and 2 generates the group modulo the prime m + 1.
  ...[226, 562].map((m) => [`${m} with every term`, range(m + 1).reverse()]),
]

test.each(FIELDS)('the field of %s', (name, exponents) => {
  const field = fieldOf(exponents)
  const reference = referenceField(field)
  const size = binarySizeFor(field.m)
  const run = open(field, size)
  const allOnes = (1n << BigInt(field.m)) - 1n
  const noise = (i) => createHash('shake256', { outputLength: 72 }).update(`${name} ${i}`).digest()
  const seeded = range(IN_CI ? 40 : 3).map((i) => toInteger(noise(i)) & allOnes)
  const values = [...seeded, allOnes, allOnes - allOnes / 2n, 1n]

  for (const [i, a] of values.entries()) {
    const b = values.at(i - 1)
    expect(run('multiply', a, b)).toBe(reference.multiply(a, b))
    expect(run('square', a)).toBe(reference.square(a))
    expect(reference.multiply(run('invert', a), a)).toBe(1n)
    expect(reference.multiply(run('divide', a, b), b)).toBe(a)
  }
  expect([run('invert', 0n), run('divide', 1n, 0n)]).toEqual([0n, 0n])

  // The trace is the one linear map to GF(2), other than zero, that takes every a² + a to zero.
  const traceZero = values.map((a) => reference.square(a) ^ a)
  expect(traceZero.map((a) => run('trace', a))).toEqual(traceZero.map(() => 0n))
  expect(range(field.m).some((i) => run('trace', 1n << BigInt(i)) === 1n)).toBe(true)
  for (const a of field.m % 2 ? firstFew(2, traceZero) : []) {
    const root = run('half_trace', a)
    expect(reference.square(root) ^ root).toBe(a)
  }

  expect(run('is_in_range', allOnes)).toBe(1)
  if (field.m < size) expect(run('is_in_range', allOnes + 1n)).toBe(0)
})

/** Every polynomial of this degree that is no product of two others. */
function irreducibles(m) {
  const times = (a, b) => range(m).reduce((sum, i) => sum ^ ((b >> i) & 1 ? a << i : 0), 0)
  const factors = range(2 ** m).slice(2)
  const products = new Set(factors.flatMap((a) => factors.map((b) => times(a, b))))
  return range(2 ** m)
    .map((low) => 2 ** m + low)
    .filter((f) => !products.has(f))
    .map((f) => fieldOf(exponentsOf(BigInt(f))))
}

// Gauss's counts.
test.each([
  [2, 1],
  [3, 2],
  [4, 3],
  [5, 6],
  [7, 18],
])('every element of the fields of degree %i, of which there are %i', (m, count) => {
  const fields = irreducibles(m)
  expect(fields).toHaveLength(count)
  for (const [i, field] of firstFew(3, fields).entries()) {
    const reference = referenceField(field)
    const run = open(field, binarySizes[i % binarySizes.length])
    const all = range(2 ** m).map(BigInt)
    for (const b of firstFew(2, [...all].reverse().slice(0, -1))) {
      const products = all.map((a) => reference.multiply(a, b))
      expect(all.map((a) => run('multiply', a, b))).toEqual(products)
      expect(products.map((product) => run('divide', product, b))).toEqual(all)
    }
    expect(all.map((a) => run('square', a))).toEqual(all.map(reference.square))
    expect(all.map((a) => run('invert', a))).toEqual(all.map(reference.invert))
    expect(all.map((a) => run('trace', a))).toEqual(all.map(reference.trace))
  }
})
