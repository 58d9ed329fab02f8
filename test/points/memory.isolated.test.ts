/** A points module keeps nothing of a call, however that ends. */
import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { SMALLEST_FIXED_BATCH } from '../../src/crypto/common/layout.js'
import { p256, secp256k1 } from '../../src/entries/points.js'
import { thrownBy } from '../support/bytes.js'
import { climbFromOverflow, timeOut } from '../support/interruptions.js'
import { watchModules } from '../support/memories.js'

describe.each([secp256k1, p256])('$name', (group) => {
  const [first, second, third] = ['a', 'b', 'c'].map((label) =>
    createHash('sha256').update(label).digest(),
  )
  const watched = watchModules(() => group.multiplyBase(third))
  const point = group.multiplyBase(third)
  const secretPoint = (secret) => group.multiplyBase(secret)
  const many = (item) => Array(SMALLEST_FIXED_BATCH + 1).fill(item)

  test.each(
    Object.entries({
      multiply: (secret) => group.multiply(point, secret),
      addTweak: (secret) => group.addTweak(secretPoint(secret), secret),
      addTweaks: (secret) => group.addTweaks(secretPoint(secret), many(secret)),
      sum: (secret) => group.sum(many(secretPoint(secret))),
      negate: (secret) => group.negate(secretPoint(secret)),
      scalars: (secret) =>
        group.scalars.multiply(
          group.scalars.invert(secret),
          secret.map((b) => b >> 1),
        ),
      'a refused tweak': (secret) =>
        thrownBy(() => group.addTweaks(point, [...many(secret), Buffer.alloc(32, 255)])),
    }),
  )('%s leaves no trace', (_, call) => {
    const [one, other] = [first, second].map((secret) => {
      call(secret)
      return watched.snapshot()
    })
    expect(one.equals(other)).toBe(true)
  })

  test('calls that are cut short harm no later one, which wipes what they left', () => {
    const call = () => group.addTweaks(point, many(first))
    const expected = call()
    const clean = watched.snapshot()
    for (let i = 0; i < 10; i++) timeOut(call)
    group.negate(point)
    expect(watched.snapshot().equals(clean)).toBe(true)
    expect(climbFromOverflow(call)).toMatchObject({ result: expected, others: [] })
  })
})
