import { expect, test } from 'vitest'
import { compareClasses } from '../../scripts/bench-timing/statistics.js'

const samplesOf = (fixed, random) => [
  ...fixed.map((microseconds) => ({ isFixed: true, microseconds })),
  ...random.map((microseconds) => ({ isFixed: false, microseconds })),
]

test("gives Welch's difference and interval", () => {
  // Means of 2 and 3, each with a variance of 1/9. The cut at 90% drops the two interruptions.
  const [fixed, random] = [1, 2].map((low) => [
    ...Array(5)
      .fill([low, low + 2])
      .flat(),
    500,
  ])
  const { difference, margin } = compareClasses(samplesOf(fixed, random))
  expect(difference).toBe(-1)
  expect(margin).toBeCloseTo(1.96 * Math.sqrt(2 / 9), 12)
})

test('finds a small leak beneath interruptions, and none where there is none', () => {
  const times = (shift) =>
    Array.from(
      { length: 5000 },
      (_, i) => 100 + shift + ((i * 37) % 101) / 50 + (i % 40 ? 0 : 9000),
    )
  const leaky = compareClasses(samplesOf(times(0.2), times(0)))
  expect(leaky.t).toBeGreaterThan(10)
  expect(compareClasses(samplesOf(times(0), times(0))).t).toBe(0)
})

test('gives no t if the clock never ticks', () => {
  expect(compareClasses(samplesOf([0, 0, 0], [0, 0, 0])).t).toBeNaN()
})
