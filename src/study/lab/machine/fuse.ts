/** Joins neighbouring linear steps over a prime field, since each step costs more than its sum. */
import { Code, type Element, type Step } from './code.js'

/** The greatest magnitude that a joined shrink takes. The overflow evidence goes this far. */
export const LARGEST_JOINED = 4

/** A multiple that only one sum reads joins that sum, and a sum that is only shrunk joins the shrink. */
export function fused({ steps }: Code): Code {
  const readers = new Map<Element | undefined, number>()
  for (const element of steps.flatMap(({ a, b }) => [a, b])) {
    readers.set(element, (readers.get(element) ?? 0) + 1)
  }
  /** The steps so far, by their results. Deleting one takes it out of the routine. */
  const kept = new Map<Element | Step<Element>, Step<Element>>()
  const soleSource = (element: Element | undefined) =>
    element && readers.get(element) === 1 && element.register === undefined
      ? kept.get(element)
      : undefined

  function join(step: Step<Element>): Step<Element> {
    const { kind, a, b, k = 0 } = step
    const [first, second] = [soleSource(a), soleSource(b)]
    const absorbing = (source: Step<Element>, parts: Partial<Step<Element>>) => {
      kept.delete(source.r as Element)
      return { ...step, ...parts }
    }
    if ((kind === 'add' || kind === 'sub') && second?.kind === 'scale') {
      const factor = (kind === 'sub' ? -1 : 1) * (second.k as number)
      return absorbing(second, { kind: 'add-scaled', b: second.a, k: factor })
    }
    if (kind === 'add' && first?.kind === 'scale') {
      return absorbing(first, { kind: 'add-scaled', a: b, b: first.a, k: first.k })
    }
    if (kind !== 'shrink' || k > LARGEST_JOINED || !first) return step
    const factor = { add: 1, sub: -1, 'add-scaled': first.k }[first.kind as string]
    return factor
      ? absorbing(first, { kind: 'add-and-shrink', a: first.a, b: first.b, k: factor })
      : step
  }

  for (const step of steps) kept.set(step.r ?? step, join(step))
  const code = new Code()
  code.steps.push(...kept.values())
  return code
}
