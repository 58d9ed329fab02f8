/** Seeded formulas from (x, y) to (x, y) that mean nothing, and let magnitudes grow all they can. */
import { fieldOf, seededNumbers } from '../../../src/study/lab/curves/field.js'
import type { BoundProgram, Value } from '../../../src/study/lab/formula/types.js'
import type { Setting } from '../../../src/study/lab/machine/abi.js'
import { Graph } from '../../../src/study/lab/machine/graph.js'
import { compile, imageOf } from '../../../src/study/lab/machine/image.js'
import type { Lanes } from '../../../src/study/lab/machine/modules.js'
import type { CheckedField } from './fields.js'

const OPERATIONS = 60

/** Most are sums. With no products at all, only shrinking keeps the values down. */
const MIXES = [
  ['add', 'add', 'sub', 'scale', 'neg'],
  ['add', 'add', 'sub', 'sub', 'scale', 'mul', 'sqr'],
  ['add', 'sub', 'scale', 'mul', 'mul', 'sqr', 'mulConstant'],
] as const

const MULTIPLES = [2n, 2n, 3n, 3n, 4n, 5n, 6n, 7n, 8n, 11n, 49n, 121666n]

export interface GeneratedFormula {
  readonly program: BoundProgram
  /** Has the program as its routine `field`, and a random first (x, y). */
  readonly setting: Setting
}

export function generatedFormula(over: CheckedField, lanes: Lanes, seed: number): GeneratedFormula {
  const { size, isBinary } = fieldOf(over.equation)
  const below = seededNumbers(BigInt(seed))
  const pick = <Item>(items: readonly Item[]) => items[Number(below(BigInt(items.length)))] as Item
  const values: Value<bigint>[] = [
    { op: 'input', name: 'x' },
    { op: 'input', name: 'y' },
  ]
  // Operands are recent values, so that chains grow long. There are two, which can share a product.
  const ends = [0, 1]
  const push = (value: Value<bigint>) => values.push(value) - 1

  function next(a: number, b: number): Value<bigint> {
    const op = pick(MIXES[seed % MIXES.length] ?? [])
    if (op === 'mulConstant') return { op, a, b: push({ op: 'constant', constant: below(size) }) }
    if (op === 'sqr') return { op, a }
    if (op === 'mul' || op === 'add') return { op, a, b }
    if (isBinary) return { op: 'add', a, b: push({ op: 'constant', constant: below(size) }) }
    return op === 'scale' ? { op, a, by: pick(MULTIPLES) } : { op, a, b }
  }
  for (let i = 0; i < OPERATIONS; i++) {
    const side = pick([0, 1])
    ends[side] = push(next(ends[side] as number, pick([0, 1, ends[1 - side] as number])))
  }
  const program = { values, outputs: { x: ends[0] as number, y: ends[1] as number } }

  const [field, decode] = [new Graph(), new Graph()]
  const [x = 0, y = 0] = field.read('p', 2)
  field.write('r', field.inline(program, { x, y }, ['x', 'y']))
  decode.write('r', decode.read('p', 2))
  const traits = { variables: 2, hasY: true, isMixed: false, isAffine: true, takesIdentity: false }
  const image = imageOf(compile({ field, decode }, over.equation, lanes), traits)
  const point = { x: below(size), y: below(size) }
  return { program, setting: { record: over.record, image, inversion: 0, point } }
}
