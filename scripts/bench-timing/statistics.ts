/** The test of Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (2017). */

export interface Sample {
  readonly isFixed: boolean
  readonly microseconds: number
}

export interface Comparison {
  /** The largest |t| over all the cuts. */
  readonly t: number
  /** Of the times up to the 90th percentile: fixed less random, and half its 95% interval. */
  readonly difference: number
  readonly margin: number
  readonly median: number
}

/** Interruptions give times a long tail that drowns a small leak, so it is cut at these shares. */
const CUTS = [0.25, 0.5, 0.75, 0.9, 0.99, 1]

function moments(values: readonly number[]): { mean: number; varianceOfMean: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0)
  return { mean, varianceOfMean: squares / (values.length - 1) / values.length }
}

/** Welch's difference of means and its standard error; NaN if a class has fewer than two times. */
function welch(samples: readonly Sample[], longest: number): { difference: number; error: number } {
  const ofClass = (isFixed: boolean) =>
    moments(
      samples
        .filter((sample) => sample.isFixed === isFixed && sample.microseconds <= longest)
        .map(({ microseconds }) => microseconds),
    )
  const [fixed, random] = [ofClass(true), ofClass(false)]
  return {
    difference: fixed.mean - random.mean,
    error: Math.sqrt(fixed.varianceOfMean + random.varianceOfMean),
  }
}

export function compareClasses(samples: readonly Sample[]): Comparison {
  const sorted = Float64Array.from(samples, ({ microseconds }) => microseconds).sort()
  const quantile = (share: number) => sorted[Math.floor(share * (sorted.length - 1))] ?? Number.NaN
  // A cut may leave one class alone or, on a coarse clock, times that are all equal.
  const ts = CUTS.map((share) => welch(samples, quantile(share)))
    .filter(({ error }) => error > 0)
    .map(({ difference, error }) => Math.abs(difference) / error)
  const { difference, error } = welch(samples, quantile(0.9))
  const t = ts.length > 0 ? Math.max(...ts) : Number.NaN
  return { t, difference, margin: 1.96 * error, median: quantile(0.5) }
}
