import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { field163, field233, field283 } from '../../src/catalog/binary-curves.js'
import { instantiate } from '../../src/runtime/instantiate.js'
import { longTest } from '../support/sweeps.js'
import { referenceField, toBytes, toInteger } from './reference.js'
import { prebuilt } from './support.js'

describe.each([field163, field233, field283])('GF(2^$m)', (field) => {
  const reference = referenceField(field)
  const size = Math.ceil(field.m / 8)
  const { exports, heap } = instantiate(prebuilt(`test/binary-field-${field.m}`))

  function run(operation, ...operands) {
    const address = exports.operands_address()
    for (const [i, operand] of operands.entries())
      heap.set(toBytes(operand, size), address + i * size)
    exports[operation]()
    return toInteger(heap.subarray(address, address + size))
  }

  const allOnes = (1n << BigInt(field.m)) - 1n
  const monomials = Array.from({ length: field.m }, (_, i) => 1n << BigInt(i))
  const element = fc.oneof(
    fc.constantFrom(0n, 1n, allOnes, allOnes / 3n, monomials.at(-1)),
    fc.uint8Array({ minLength: size, maxLength: size }).map((bytes) => toInteger(bytes) & allOnes),
  )

  longTest('multiplies every pair of monomials', () => {
    for (const a of monomials) {
      const expected = [a]
      while (expected.length < field.m) expected.push(reference.timesT(expected.at(-1)))
      expect(monomials.map((b) => run('multiply', a, b))).toEqual(expected)
    }
  })

  test('multiplies and squares', () => {
    const property = fc.property(element, element, (a, b) => {
      expect(run('multiply', a, b)).toBe(reference.multiply(a, b))
      expect(run('square', a)).toBe(reference.square(a))
    })
    fc.assert(property, { numRuns: 500 })
  })

  test('inverts, and takes 0 to 0', () => {
    expect(run('invert', 0n)).toBe(0n)
    const property = fc.property(element, (a) => {
      expect(reference.multiply(run('invert', a), a)).toBe(a === 0n ? 0n : 1n)
    })
    fc.assert(property, { numRuns: 200 })
  })

  test('gives trace 1 to two monomials only', () => {
    const second = { 163: 157n, 233: 159n, 283: 271n }[field.m]
    expect(monomials.filter((a) => run('trace', a) === 1n)).toEqual([1n, 1n << second])
  })

  test('takes traces and half-traces', () => {
    const property = fc.property(element, (a) => {
      expect(run('trace', a)).toBe(reference.trace(a))
      expect(run('half_trace', a)).toBe(reference.halfTrace(a))
    })
    fc.assert(property, { numRuns: 20 })
  })
})
