/** Compiles a system's routines into the image that wasm/lab/machine.h runs. */
import { codedError } from '../../../errors.js'
import type { Equation } from '../curves/types.js'
import { binaryCode } from './binary-code.js'
import { allocate, Code, type Shared, type Step } from './code.js'
import type { Graph } from './graph.js'
import { type RoutineName, room, routineNames, STEP_BYTES, slots, stepKinds } from './layout.js'
import type { Lanes } from './modules.js'
import { primeCode } from './prime-code.js'

/** What the C must know of a coordinate system. The image in machine.h explains each. */
export interface Traits {
  readonly variables: number
  readonly hasY: boolean
  readonly isMixed: boolean
  readonly isAffine: boolean
  readonly takesIdentity: boolean
}

export type Graphs = Partial<Record<RoutineName, Graph>>

export interface Compiled {
  /** In the order of `routineNames`. */
  readonly routines: readonly (readonly Step[])[]
  /** The register of each constant. */
  readonly constants: ReadonlyMap<bigint, number>
}

export interface Image {
  readonly bytes: Uint8Array
  readonly constants: ReadonlyMap<bigint, number>
}

function assertRoom(needed: number, most: number, what: string): void {
  if (needed <= most) return
  const message = `The formulas need ${needed} ${what}, and the machine has room for ${most}.`
  throw codedError('formula-too-long', message, RangeError)
}

/** The registers are the slots, then the constants, then the temporaries that all routines share. */
export function compile(graphs: Graphs, curve: Equation, lanes: Lanes): Compiled {
  const firstConstant = slots.length * room.MOST_VARIABLES
  const constants = new Map<bigint, number>()
  const shared: Shared = {
    constant(value) {
      if (!constants.has(value)) constants.set(value, firstConstant + constants.size)
      return constants.get(value) as number
    },
  }
  const lastingFactors: number[] = []
  const codes = routineNames.map((name) => {
    const graph = graphs[name]
    if (!graph) return new Code()
    return curve.form === 'binary'
      ? binaryCode(graph, shared, lastingFactors)
      : primeCode(graph, shared, curve.p, lanes)
  })
  // That routine may itself multiply by a constant, and it is what computes the base.
  const preparing = codes[routineNames.indexOf('prepare-base')] as Code
  for (const [k, register] of lastingFactors.entries()) {
    const step = { kind: 'prepare', a: { register }, k } as const
    if (register >= firstConstant) preparing.steps.unshift(step)
    else preparing.steps.push(step)
  }
  const routines = codes.map((code) => {
    const { steps, end } = allocate(code, firstConstant + constants.size)
    assertRoom(end, room.MOST_REGISTERS, 'registers')
    return [...steps, { kind: 'end' } as const]
  })
  return { routines, constants }
}

export function imageOf({ routines, constants }: Compiled, traits: Traits): Image {
  const steps = routines.flat()
  assertRoom(steps.length, room.MOST_STEPS, 'steps')
  const starts = routines.map((_, count) =>
    routines.slice(0, count).reduce((sum, { length }) => sum + length, 0),
  )
  const { variables, hasY, isMixed, isAffine, takesIdentity } = traits
  const header = [...starts, variables, hasY, isMixed, isAffine, takesIdentity].map(Number)
  const view = new DataView(new ArrayBuffer(4 * header.length + STEP_BYTES * steps.length))
  for (const [index, word] of header.entries()) view.setUint32(4 * index, word, true)
  for (const [index, { kind, k = 0, r = 0, a = 0, b = 0 }] of steps.entries()) {
    const at = 4 * header.length + STEP_BYTES * index
    view.setUint8(at, stepKinds.indexOf(kind))
    view.setInt8(at + 1, k)
    for (const [i, register] of [r, a, b].entries()) view.setUint16(at + 2 + 2 * i, register, true)
  }
  return { bytes: new Uint8Array(view.buffer), constants }
}
