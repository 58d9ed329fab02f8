/** Long sweeps run whole where `CI` is set. Elsewhere `npm test` takes a part, to stay quick. */
import { test } from 'vitest'

export const IN_CI = Boolean(process.env.CI)

/** A test that only CI runs. */
export const longTest = test.runIf(IN_CI)

/** All of the values in CI, and elsewhere every `step`th, from the first. */
export const thinned = (values, step) => values.filter((_, i) => IN_CI || i % step === 0)
