/** What can be read from a list of operations, and how to run one in BigInt. */
import type { Field } from '../curves/field.js'
import type { BoundProgram, Cost, Program, Value } from './types.js'

export const operandsOf = (value: Value<unknown>): number[] =>
  'b' in value ? [value.a, value.b] : 'a' in value ? [value.a] : []

const countedAs = {
  mul: 'mul',
  sqr: 'sqr',
  inv: 'inv',
  div: 'inv',
  mulConstant: 'mulConstant',
  add: 'add',
  sub: 'add',
  neg: 'add',
  scale: 'add',
} as const

export function costOf({ values }: Program<unknown>): Cost {
  const cost = { mul: 0, sqr: 0, inv: 0, mulConstant: 0, add: 0 }
  for (const { op } of values) if (op !== 'input' && op !== 'constant') cost[countedAs[op]]++
  return cost
}

/** The same value, with each operand at the place that `moved` gives it. */
export function withOperands<Constant>(
  value: Value<Constant>,
  moved: readonly number[],
): Value<Constant> {
  const [a, b] = operandsOf(value).map((place) => moved[place])
  return { ...value, ...('a' in value && { a }), ...('b' in value && { b }) } as Value<Constant>
}

export const movedOutputs = (
  { outputs }: Program<unknown>,
  moved: readonly number[],
): Record<string, number> =>
  Object.fromEntries(Object.entries(outputs).map(([name, place]) => [name, moved[place] as number]))

/** Keeps the inputs, and what the outputs and the values at `alsoKept` need. */
export function pruned<Constant>(
  program: Program<Constant>,
  alsoKept: readonly number[] = [],
): Program<Constant> {
  const needed = new Set([...Object.values(program.outputs), ...alsoKept])
  for (const [place, value] of [...program.values.entries()].reverse()) {
    if (value.op === 'input') needed.add(place)
    if (needed.has(place)) for (const operand of operandsOf(value)) needed.add(operand)
  }
  const values: Value<Constant>[] = []
  const moved: number[] = []
  for (const [place, value] of program.values.entries()) {
    if (needed.has(place)) moved[place] = values.push(withOperands(value, moved)) - 1
  }
  return { values, outputs: movedOutputs(program, moved) }
}

/** What a program computes with. `inv` gives undefined for zero. */
export interface Arithmetic<Element> {
  constant(value: bigint): Element
  whole(n: bigint): Element
  add(a: Element, b: Element): Element
  neg(a: Element): Element
  mul(a: Element, b: Element): Element
  inv(a: Element): Element | undefined
}

/** The outputs, or undefined after a division by zero. */
export function runWith<Element>(
  { values, outputs }: BoundProgram,
  { constant, whole, add, neg, mul, inv }: Arithmetic<Element>,
  inputs: Readonly<Record<string, Element>>,
): Record<string, Element> | undefined {
  const results: Element[] = []
  const at = (place: number) => results[place] as Element
  function resultOf(value: Value<bigint>): Element | undefined {
    switch (value.op) {
      case 'input':
        return inputs[value.name]
      case 'constant':
        return constant(value.constant)
      case 'add':
        return add(at(value.a), at(value.b))
      case 'sub':
        return add(at(value.a), neg(at(value.b)))
      case 'neg':
        return neg(at(value.a))
      case 'scale':
        return mul(at(value.a), whole(value.by))
      case 'sqr':
        return mul(at(value.a), at(value.a))
      case 'mul':
      case 'mulConstant':
        return mul(at(value.a), at(value.b))
      case 'inv':
        return inv(at(value.a))
      case 'div': {
        const inverse = inv(at(value.b))
        return inverse === undefined ? undefined : mul(at(value.a), inverse)
      }
    }
  }
  for (const value of values) {
    const result = resultOf(value)
    if (result === undefined) return undefined
    results.push(result)
  }
  const named: Record<string, Element> = {}
  for (const name in outputs) named[name] = at(outputs[name] as number)
  return named
}

export type Elements = Readonly<Record<string, bigint>>

/** The outputs, or undefined after a division by zero. */
export function run(program: BoundProgram, field: Field, inputs: Elements): Elements | undefined {
  const { whole, add, neg, mul } = field
  const inv = (a: bigint) => (a === 0n ? undefined : field.inv(a))
  return runWith(program, { constant: (value) => value, whole, add, neg, mul, inv }, inputs)
}
