/** A routine's steps while they are written, and the registers that they are then given. */
import type { Graph } from './graph.js'
import type { StepKind } from './layout.js'

/** An element that some step computes, or that lies in a register from the start. */
export interface Element {
  register?: number
}

export interface Step<Operand = number> {
  readonly kind: StepKind
  readonly k?: number | undefined
  readonly r?: Operand | undefined
  readonly a?: Operand | undefined
  readonly b?: Operand | undefined
}

/** What the routines of one image share. */
export interface Shared {
  /** The register that holds this constant. */
  constant(value: bigint): number
}

export class Code {
  readonly steps: Step<Element>[] = []

  /** Appends a step, and gives its result. */
  compute(kind: StepKind, a: Element, b?: Element, k?: number): Element {
    const r = {}
    this.steps.push({ kind, r, a, ...(b && { b }), ...(k !== undefined && { k }) })
    return r
  }

  test(a: Element, isZero: boolean): void {
    this.steps.push({ kind: 'test', a, k: Number(isZero) })
  }

  /** Ends the routine. A result is computed in its output's register, or else copied there. */
  finish(graph: Graph, elementAt: (place: number) => Element): void {
    for (const [register, place] of graph.outputs) {
      const element = elementAt(place)
      if (element.register === undefined) element.register = register
      else this.steps.push({ kind: 'copy', r: { register }, a: element })
    }
    for (const { place, isZero } of graph.tests) this.test(elementAt(place), isZero)
  }
}

/** Gives each element a register from `first` on, which is free again after its last use. */
export function allocate({ steps }: Code, first: number): { steps: Step[]; end: number } {
  const lastUse = new Map<Element | undefined, Step<Element>>()
  for (const step of steps) {
    for (const element of [step.r, step.a, step.b]) lastUse.set(element, step)
  }
  const temporaries = new Set<Element>()
  const free: number[] = []
  let end = first
  const release = (element: Element | undefined, step: Step<Element>) => {
    if (element && lastUse.get(element) === step && temporaries.delete(element)) {
      free.push(element.register as number)
    }
  }
  const allocated = steps.map((step) => {
    const { r, a, b } = step
    release(a, step)
    release(b, step)
    if (r && r.register === undefined) {
      r.register = free.pop() ?? end++
      temporaries.add(r)
    }
    release(r, step)
    return { ...step, r: r?.register ?? 0, a: a?.register ?? 0, b: b?.register ?? 0 }
  })
  return { steps: allocated, end }
}
