/**
 * Steps over a prime field. Sums are left unreduced, so this follows each element's magnitude, as
 * wasm/field/prime.h defines it, and shrinks an element where the next operation could not take it.
 * Whatever enters or leaves a routine has magnitude 1.
 */
import type { Value } from '../formula/types.js'
import { Code, type Element, type Shared } from './code.js'
import { fused } from './fuse.js'
import type { Graph } from './graph.js'
import { orderOf } from './stages.js'

/** The field allows sums of 7, but cannot shrink them all: rounding would pass 2^31 in a limb. */
export const LARGEST_MAGNITUDE = 6
export const PRODUCT_BUDGET = 12

/** A value of the list. Shrinking it replaces its element for all later uses. */
interface Held {
  element: Element
  magnitude: number
}

const reduced = (element: Element): Held => ({ element, magnitude: 1 })

export function primeCode(graph: Graph, shared: Shared, p: bigint, lanes: number): Code {
  const code = new Code()
  const held: Held[] = []
  const at = (place: number) => held[place] as Held
  const valueAt = (place: number) => graph.values[place] as Value<bigint>
  const constant = (value: bigint) => reduced({ register: shared.constant(value) })

  function shrink(value: Held): Held {
    if (value.magnitude > 1) {
      value.element = code.compute('shrink', value.element, undefined, value.magnitude)
      value.magnitude = 1
    }
    return value
  }

  function shrinkUntil(fit: () => boolean, a: Held, b: Held): void {
    while (!fit()) shrink(a.magnitude > b.magnitude ? a : b)
  }

  function sum(kind: 'add' | 'sub', a: Held, b: Held): Held {
    shrinkUntil(() => a.magnitude + b.magnitude <= LARGEST_MAGNITUDE, a, b)
    const magnitude = a.magnitude + b.magnitude
    return { element: code.compute(kind, a.element, b.element), magnitude }
  }

  function scale(a: Held, k: number): Held {
    if (Math.abs(k) * a.magnitude > LARGEST_MAGNITUDE) shrink(a)
    const magnitude = Math.abs(k) * a.magnitude
    return { element: code.compute('scale', a.element, undefined, k), magnitude }
  }

  /** One product, or two at once. */
  function products(factors: readonly (readonly [Held, Held])[], areSquares: boolean): Held[] {
    for (const [a, b] of factors)
      shrinkUntil(() => a.magnitude * b.magnitude <= PRODUCT_BUDGET, a, b)
    const single = areSquares ? 'sqr' : 'mul'
    return factors.map(([a, b], lane) => {
      const kind = lane < factors.length - 1 ? (`${single}-pair` as const) : single
      return reduced(code.compute(kind, a.element, b.element))
    })
  }

  /** A multiple that is too large for one step takes two, or else a whole product. */
  function multiple(a: Held, by: bigint): Held {
    const largest = BigInt(LARGEST_MAGNITUDE)
    if (by <= largest) return scale(a, Number(by))
    for (let last = 2n; last <= largest; last++) {
      const first = by / last
      if (first * last === by && first <= largest) {
        return scale(scale(a, Number(first)), Number(last))
      }
    }
    return products([[a, constant(by % p)]], false)[0] as Held
  }

  function single(value: Value<bigint>, place: number): Held {
    switch (value.op) {
      case 'input':
        return reduced({ register: graph.inputs.get(place) as number })
      case 'constant':
        return constant(value.constant)
      case 'add':
      case 'sub':
        return sum(value.op, at(value.a), at(value.b))
      case 'neg':
        return scale(at(value.a), -1)
      case 'scale':
        return multiple(at(value.a), value.by)
      case 'inv': {
        const { element } = shrink(at(value.a))
        code.test(element, false)
        return reduced(code.compute('invert', element))
      }
      default:
        throw new Error(`A prime field has no step for ${value.op}`)
    }
  }

  function factorsOf(value: Value<bigint>): [Held, Held][] {
    if (value.op === 'sqr') return [[at(value.a), at(value.a)]]
    return value.op === 'mul' || value.op === 'mulConstant' ? [[at(value.a), at(value.b)]] : []
  }

  for (const group of orderOf(graph.values, lanes)) {
    const values = group.map(valueAt)
    const factors = values.flatMap(factorsOf)
    const areSquares = values.every(({ op }) => op === 'sqr')
    const results =
      factors.length > 0
        ? products(factors, areSquares)
        : group.map((place) => single(valueAt(place), place))
    for (const [lane, place] of group.entries()) held[place] = results[lane] as Held
  }
  // The outputs shrink last, so that no product has to wait for that.
  for (const place of graph.outputs.values()) shrink(at(place))
  code.finish(graph, (place) => at(place).element)
  return fused(code)
}
