import { createHash } from 'node:crypto'
import { p256 as nobleP256 } from '@noble/curves/nist.js'
import { secp256k1 as nobleSecp256k1 } from '@noble/curves/secp256k1.js'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { BATCH_CAPACITY, SMALLEST_FIXED_BATCH } from '../../src/crypto/common/layout.js'
import { p256, secp256k1 } from '../../src/entries/points.js'
import { thrownBy, toBigInt, toBytes } from '../support/bytes.js'
import { backends, useBackend } from '../support/wasm.js'

const groups = [
  [secp256k1, nobleSecp256k1],
  [p256, nobleP256],
]

describe.each(
  groups.flatMap(([group, noble]) =>
    backends.map((backend) => [group.name, backend, group, noble]),
  ),
)('%s on %s, against noble', (name, backend, group, { Point }) => {
  beforeAll(() => useBackend(backend))
  afterAll(() => useBackend('auto'))
  const n = Point.Fn.ORDER
  const random = (i) => toBigInt(createHash('sha512').update(`${name} ${i}`).digest()) % n
  const bytes = (k) => toBytes(k, 32)
  const times = (k, compressed = true) =>
    k % n === 0n ? null : Point.BASE.multiply(k % n).toBytes(compressed)
  const edges = [0n, 1n, 2n, n - 1n, n - 2n, (n + 1n) / 2n, random(0), n - random(0)]
  const { add, sum, negate, multiply, multiplyBase, addTweak, addTweaks, scalars } = group

  test('the expected build runs', () => expect(group.backend()).toBe(backend))

  test('every pair of edge values, with equal and opposite points and the identity', () => {
    for (const a of edges.filter(Boolean)) {
      const point = times(a)
      expect(negate(point)).toEqual(times(n - a))
      for (const b of edges) {
        if (b) expect(add(point, times(b, false))).toEqual(times(a + b))
        expect(addTweak(point, bytes(b))).toEqual(times(a + b))
        expect(multiply(point, bytes(b))).toEqual(times(a * b))
      }
    }
    for (const a of edges) {
      expect(multiplyBase(bytes(a))).toEqual(times(a))
      for (const b of edges) {
        expect(scalars.add(bytes(a), bytes(b))).toEqual(bytes((a + b) % n))
        expect(scalars.multiply(bytes(a), bytes(b))).toEqual(bytes((a * b) % n))
      }
      expect(scalars.negate(bytes(a))).toEqual(bytes((n - a) % n))
      if (a) expect(scalars.invert(bytes(a))).toEqual(bytes(Point.Fn.inv(a)))
    }
  })

  test('addTweaks of any count, with the exceptional tweaks in both lanes', () => {
    const tweaks = [...edges, random(1), ...edges, ...edges.map((_, i) => random(i + 2))]
    for (const a of [random(0), 1n]) {
      const expected = tweaks.map((t) => times(a + t))
      for (const count of [
        0,
        1,
        SMALLEST_FIXED_BATCH - 1,
        SMALLEST_FIXED_BATCH,
        2 * BATCH_CAPACITY + 1,
      ]) {
        const cycle = (list) => Array.from({ length: count }, (_, i) => list[i % list.length])
        expect(addTweaks(times(a), cycle(tweaks.map(bytes)))).toEqual(cycle(expected))
      }
    }
  })

  test('sums of any length', () => {
    const [point, opposite] = [times(random(0)), times(n - random(0))]
    for (const count of [0, 1, 2, 3, BATCH_CAPACITY - 1, BATCH_CAPACITY, 2 * BATCH_CAPACITY]) {
      expect(sum(Array(count).fill(point))).toEqual(times(BigInt(count) * random(0)))
    }
    // The first part of this one comes to the identity.
    const cancelling = [times(2n), times(n - 1n), times(n - 1n)]
    while (cancelling.length < BATCH_CAPACITY - 1) cancelling.push(point, opposite)
    expect(sum([...cancelling, point])).toEqual(point)
  })

  test('forms of arguments and results', () => {
    const k = [random(0), n - random(0)].find((each) => times(each)[0] === 2)
    const x = times(k).slice(1)
    const compact = { form: 'compact', output: 'uncompressed' }
    expect(add(x, x.buffer, compact)).toEqual(times(2n * k, false))
    expect(negate(x, compact)).toEqual(times(n - k, false))
    expect(multiply(x, bytes(3n), compact)).toEqual(times(3n * k, false))
    expect(addTweak(x, bytes(3n), compact)).toEqual(times(3n + k, false))
    expect(multiply(times(k), bytes(3n), { output: 'x' })).toEqual(times(3n * k).slice(1))
    expect(addTweaks(times(k).buffer, Array(30).fill(bytes(0n)), { output: 'x' })[29]).toEqual(x)
    expect(thrownBy(() => add(x, x)).message).toMatch(/form: 'compact'/)
  })

  test('each refusal names its argument', () => {
    const good = times(1n)
    const offCurve = times(1n, false).fill(1, 64)
    const outOfRange = new Uint8Array(33).fill(255).fill(2, 0, 1)
    const tweaks = Array(600).fill(bytes(1n))
    const refusals = [
      [() => add(good, offCurve), 'not-on-curve', /argument 2/],
      [() => add(good, outOfRange), 'out-of-range', /argument 2/],
      [() => add(good), 'wrong-type', /argument 2/],
      [() => add(good, Uint8Array.of(0)), 'point-at-infinity', /infinity/],
      [() => sum([...Array(600).fill(good), offCurve]), 'not-on-curve', /index 600/],
      [() => sum(good), 'wrong-type', /array/],
      [() => negate(offCurve), 'not-on-curve', /point/],
      [() => multiply(offCurve, bytes(0n)), 'not-on-curve', /point/],
      [() => multiply(good, bytes(n)), 'invalid-scalar', /scalar/],
      [() => multiplyBase(bytes(n)), 'invalid-scalar', /scalar/],
      [() => multiply(good, 3n), 'wrong-type', /scalar/],
      [() => addTweak(good, bytes(n)), 'invalid-scalar', /tweak/],
      [() => addTweak(bytes(1n), good), 'wrong-length', /tweak/],
      [() => addTweaks(offCurve, []), 'not-on-curve', /point/],
      [() => addTweaks(good, [...tweaks, bytes(n)]), 'invalid-scalar', /index 600/],
      [() => addTweaks(good, [bytes(1n), good]), 'wrong-length', /index 1/],
      [() => add(good, good, { output: 'raw' }), 'invalid-option', /output/],
      [() => add(good, good, { format: 'compact' }), 'invalid-option', /takes form, output/],
      [() => scalars.add(bytes(1n), bytes(n)), 'invalid-scalar', /range/],
      [() => scalars.add(bytes(1n)), 'wrong-type', /undefined/],
      [() => scalars.invert(bytes(0n)), 'zero-scalar', /inverse/],
    ]
    for (const [call, code, message] of refusals) {
      expect(thrownBy(call)).toMatchObject({ code, message: expect.stringMatching(message) })
    }
  })
})
