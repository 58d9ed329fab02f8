/** Long sweeps run whole where `CI` is set. Elsewhere `npm test` takes a part, to stay quick. */
import { test } from 'vitest'
import { IN_CI } from './ci.js'

export { IN_CI }

/** A test that only CI runs. */
export const longTest = test.runIf(IN_CI)

/** All of the values in CI, and elsewhere every `step`th, from the first. */
export const thinned = (values, step) => values.filter((_, i) => IN_CI || i % step === 0)

/** All of the values in CI, and elsewhere the first `count`. */
export const firstFew = (count, values) => (IN_CI ? values : values.slice(0, count))

/** How many random inputs a property gets: `count` in CI, and elsewhere a quarter of that. */
export const runsOf = (count) => (IN_CI ? count : Math.ceil(count / 4))
