/** The graph of a list's products, and its schedule on several multipliers. */

import { operandsOf } from '../formula/program.js'
import type { Value } from '../formula/types.js'

export interface ProductNode {
  /** Its place in the list of values. */
  readonly place: number
  /** The products whose results reach its operands, by their places in the list of products. */
  readonly needs: readonly number[]
}

export const isProduct = ({ op }: Value<unknown>): boolean =>
  op === 'mul' || op === 'sqr' || op === 'mulConstant'

/** Follows the data through everything that takes no multiplier. */
export function productGraph<Constant>(
  values: readonly Value<Constant>[],
  takesMultiplier: (value: Value<Constant>) => boolean = isProduct,
): ProductNode[] {
  const products: ProductNode[] = []
  const sources: (readonly number[])[] = []
  for (const [place, value] of values.entries()) {
    const needs = [...new Set(operandsOf(value).flatMap((operand) => sources[operand] ?? []))]
    sources[place] = takesMultiplier(value) ? [products.push({ place, needs }) - 1] : needs
  }
  return products
}

/**
 * List scheduling: of the products that are ready, those with the longest chain ahead go first. In a
 * tie, a stage takes a product of the same kind as its first.
 */
export function listSchedule(
  products: readonly ProductNode[],
  multipliers: number,
  kindOf: (product: ProductNode) => unknown = () => undefined,
): number[][] {
  const tasks = products.map((product, index) => ({
    index,
    kind: kindOf(product),
    chain: 1,
    awaited: product.needs.length,
    followers: [] as number[],
  }))
  const task = (index: number) => tasks[index] as (typeof tasks)[number]
  for (const { index } of tasks.toReversed()) {
    for (const need of products[index]?.needs ?? []) {
      task(need).chain = Math.max(task(need).chain, task(index).chain + 1)
      task(need).followers.push(index)
    }
  }
  const stages: number[][] = []
  const ready = tasks.filter(({ awaited }) => awaited === 0)
  while (ready.length > 0) {
    ready.sort((a, b) => b.chain - a.chain || a.index - b.index)
    const first = ready[0]?.kind
    ready.sort((a, b) => b.chain - a.chain || Number(b.kind === first) - Number(a.kind === first))
    const stage = ready.splice(0, multipliers)
    for (const follower of stage.flatMap(({ followers }) => followers).map(task)) {
      if (--follower.awaited === 0) ready.push(follower)
    }
    stages.push(stage.map(({ index }) => index))
  }
  return stages
}

/**
 * The order in which the machine computes the values: each group is one value, or two products that
 * share the lanes. On one lane that is the order of the text.
 */
export function orderOf(values: readonly Value<bigint>[], lanes: number): number[][] {
  if (lanes === 1) return values.map((_, place) => [place])
  const products = productGraph(values)
  // Two squares are cheaper than two products, but a square beside a product is not.
  const isSquare = ({ place }: ProductNode) => values[place]?.op === 'sqr'
  const stages = listSchedule(products, lanes, isSquare).map((stage) =>
    stage.map((index) => (products[index] as ProductNode).place),
  )
  // Round i is stage i - 1, and then whatever else has its operands by then.
  const rounds: number[][][] = [[], ...stages.map((stage) => [stage])]
  const roundOf = new Map(stages.flatMap((stage, i) => stage.map((place) => [place, i + 1])))
  for (const [place, value] of values.entries()) {
    if (isProduct(value)) continue
    const round = Math.max(0, ...operandsOf(value).map((operand) => roundOf.get(operand) ?? 0))
    roundOf.set(place, round)
    rounds[round]?.push([place])
  }
  return rounds.flat()
}
