import { codedError } from '../errors.js'

/**
 * A mean with its 95% Student-t interval or, from a battery, a value with its bounds. The interval
 * is over processes where the rounds were spread over several, and otherwise over rounds.
 * An end that cannot be known, as after a single round, is null.
 */
export interface Estimate {
  readonly mean: number
  readonly low: number | null
  readonly high: number | null
  readonly median?: number
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort()
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2
}

/** Γ(x + ½) ÷ Γ(x), by Stirling's series once x is large enough for twelve digits. */
function gammaRatio(x: number): number {
  if (x < 100) return (gammaRatio(x + 1) * x) / (x + 0.5)
  return Math.sqrt(x) * Math.exp(1 / (192 * x ** 3) - 1 / (8 * x))
}

/**
 * How many standard errors a 95% interval reaches to each side: Student's t at 0.975, for one degree
 * of freedom or more, whole or not. The share of the distribution within ±t is an incomplete beta
 * function, summed here as its power series. That share is concave in t, so Newton's method climbs
 * to the quantile from the normal distribution's, and never overshoots.
 */
export function studentReach(degrees: number): number {
  const peak = gammaRatio(degrees / 2) / Math.sqrt(degrees * Math.PI)
  let t = 1.959
  for (let step = 1; step > 1e-10; t += step) {
    const x = (t * t) / (degrees + t * t)
    let series = 0
    for (let n = 0, term = 1; term > 1e-17; n++) {
      series += term
      term *= (x * (degrees + 1 + 2 * n)) / (3 + 2 * n)
    }
    const density = peak * Math.exp(((degrees + 1) / 2) * Math.log1p(-x))
    step = (0.95 - 2 * t * density * series) / (2 * density)
  }
  return t
}

export function meanOf(values: readonly number[]): number {
  return sum(values) / values.length
}

/** The square of the standard error, for two values or more. */
function varianceOfMean(values: readonly number[]): number {
  const mean = meanOf(values)
  return sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1) / values.length
}

/** The mean of independent values with its 95% Student-t interval, and their median. */
export function estimate(values: readonly number[]): Estimate {
  const count = values.length
  if (count === 0 || !values.every(Number.isFinite)) {
    throw codedError('bad-values', 'An estimate needs one or more finite numbers.', RangeError)
  }
  const mean = meanOf(values)
  if (count === 1) return { mean, low: null, high: null, median: mean }
  const margin = studentReach(count - 1) * Math.sqrt(varianceOfMean(values))
  return { mean, low: mean - margin, high: mean + margin, median: median(values) }
}

/** The mean of `later` less that of `earlier`, two unrelated samples, with Welch's 95% interval. */
export function difference(earlier: readonly number[], later: readonly number[]): Estimate {
  const mean = meanOf(later) - meanOf(earlier)
  if (earlier.length < 2 || later.length < 2) return { mean, low: null, high: null }
  const [first, second] = [varianceOfMean(earlier), varianceOfMean(later)]
  const variance = first + second
  if (variance === 0) return { mean, low: mean, high: mean }
  const degreesOfFreedom =
    1 /
    ((first / variance) ** 2 / (earlier.length - 1) + (second / variance) ** 2 / (later.length - 1))
  const margin = studentReach(degreesOfFreedom) * Math.sqrt(variance)
  return { mean, low: mean - margin, high: mean + margin }
}

/** Passes every figure of an estimate through an increasing function. */
export function mapEstimate(from: Estimate, increasing: (value: number) => number): Estimate {
  return {
    mean: increasing(from.mean),
    low: from.low === null ? null : increasing(from.low),
    high: from.high === null ? null : increasing(from.high),
    ...(from.median !== undefined && { median: increasing(from.median) }),
  }
}

/** Whether the whole interval lies above `limit`. With no interval, nothing is resolved. */
export function isResolved(figure: Estimate | null | undefined, limit = 0): boolean {
  return (figure?.low ?? limit) > limit
}

/** The widest quotient of two positive bounded values. An unknown end stays unknown. */
export function divideBounds(top: Estimate, bottom: Estimate): Estimate {
  const divide = (a: number | null, b: number | null) => (a !== null && b && b > 0 ? a / b : null)
  return {
    mean: top.mean / bottom.mean,
    low: divide(top.low, bottom.high),
    high: divide(top.high, bottom.low),
  }
}

/** A function that shuffles copies of lists, the same way each time for one 32-bit seed. */
export function seededShuffle(seed: number): <Item>(items: readonly Item[]) => Item[] {
  let state = seed
  // A Weyl sequence through an integer hash, so that neighbouring seeds give unrelated orders.
  const random = () => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    const remixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35)
    return (remixed ^ (remixed >>> 16)) >>> 0
  }
  return (items) =>
    items
      .map((item) => ({ item, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item)
}
