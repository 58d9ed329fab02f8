/**
 * Steps over a binary field. A product there begins by making tables of one factor. This makes them
 * once for a factor that several products share.
 */

import { operandsOf } from '../formula/program.js'
import type { Value } from '../formula/types.js'
import { Code, type Element, type Shared } from './code.js'
import { type Graph, registerOf } from './graph.js'
import { room } from './layout.js'

/** The first half of the factors last through a multiplication, and the rest through a routine. */
const LASTING_FACTORS = room.MOST_FACTORS / 2

const isInBase = (register: number) =>
  register >= registerOf('base', 0) && register < registerOf('base', room.MOST_VARIABLES)

/** `lasting` lists the registers of the lasting factors, and gains those that this routine needs. */
export function binaryCode(graph: Graph, shared: Shared, lasting: number[]): Code {
  const code = new Code()
  const elements: Element[] = []
  const at = (place: number) => elements[place] as Element
  const prepared = new Map<number, number>()
  const usesLeft = graph.values.map(() => 0)
  const uses = (place: number) => usesLeft[place] as number
  for (const value of graph.values) {
    if (value.op !== 'mul' && value.op !== 'mulConstant') continue
    for (const place of operandsOf(value)) usesLeft[place] = uses(place) + 1
  }

  /** The factor that already holds the value at this place, or that will from the start. */
  function readyFactor(place: number): number | undefined {
    const { register = -1 } = at(place)
    if (graph.values[place]?.op !== 'constant' && !isInBase(register)) return prepared.get(place)
    if (!lasting.includes(register) && lasting.length < LASTING_FACTORS) lasting.push(register)
    return lasting.includes(register) ? lasting.indexOf(register) : undefined
  }

  function prepareIfShared(place: number): number | undefined {
    const k = LASTING_FACTORS + prepared.size
    if (uses(place) < 1 || k === room.MOST_FACTORS) return undefined
    code.steps.push({ kind: 'prepare', a: at(place), k })
    prepared.set(place, k)
    return k
  }

  function product(a: number, b: number): Element {
    for (const place of [a, b]) usesLeft[place] = uses(place) - 1
    const [more, less] = uses(a) > uses(b) ? [a, b] : [b, a]
    for (const factorOf of [readyFactor, prepareIfShared]) {
      for (const [factor, other] of [
        [more, less],
        [less, more],
      ] as const) {
        const k = factorOf(factor)
        if (k !== undefined) return code.compute('mul-prepared', at(other), undefined, k)
      }
    }
    return code.compute('mul', at(a), at(b))
  }

  function compute(value: Value<bigint>, place: number): Element {
    switch (value.op) {
      case 'input':
        return { register: graph.inputs.get(place) as number }
      case 'constant':
        return { register: shared.constant(value.constant) }
      case 'add':
      case 'sub':
        return code.compute('add', at(value.a), at(value.b))
      case 'sqr':
        return code.compute('sqr', at(value.a))
      case 'mul':
      case 'mulConstant':
        return product(value.a, value.b)
      case 'inv':
        code.test(at(value.a), false)
        return code.compute('invert', at(value.a))
      case 'div':
        code.test(at(value.b), false)
        return code.compute('divide', at(value.a), at(value.b))
      default:
        throw new Error(`A binary field has no step for ${value.op}`)
    }
  }

  for (const [place, value] of graph.values.entries()) elements[place] = compute(value, place)
  code.finish(graph, at)
  return code
}
