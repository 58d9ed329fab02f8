/** The cheapest order in which to take the steps of an isogeny (De Feo, Jao and Plût). */

/** What it costs to multiply a point by the degree, and to map one, in any common unit. */
export interface StepCosts {
  readonly multiply: number
  readonly map: number
}

export interface Strategy {
  /** From a point of order ℓ^n: keep it, and first walk from its multiple by ℓ^splits[n]. */
  readonly splits: readonly number[]
  readonly cost: number
  /** The most points that are held at once. */
  readonly depth: number
}

/** cost(n) is the least, over 0 < b < n, of cost(n - b) + cost(b) + b·multiply + (n - b)·map. */
export function optimalStrategy(steps: number, { multiply, map }: StepCosts): Strategy {
  const leaf = { split: 0, cost: 0, depth: 1 }
  const best = [leaf, leaf]
  for (let n = 2; n <= steps; n++) {
    const choices = best.slice(1).map((second, index) => {
      const split = index + 1
      const first = best[n - split] ?? leaf
      const cost = first.cost + second.cost + split * multiply + (n - split) * map
      return { split, cost, depth: Math.max(first.depth + 1, second.depth) }
    })
    best.push(choices.reduce((a, b) => (b.cost < a.cost ? b : a)))
  }
  const { cost, depth } = best[steps] ?? leaf
  return { splits: best.map(({ split }) => split), cost, depth }
}
