/** One coordinate system's values and running cost, for the moves that have been made. */

import { costText, elementText, type LabCurve, pointText, type Step } from 'curvewatt/lab'
import { Scroller } from '../../ui/table.js'
import type { Move, Walk } from '../worker/walk.js'

export const multipleText = (multiple: bigint) => (multiple === 1n ? 'P' : `${multiple}P`)

const meanings = new Map(
  Object.entries({
    affine: 'x = X, y = Y',
    'affine-x': 'x = X',
    projective: 'x = X/Z, y = Y/Z',
    xz: 'x = X/Z',
    jacobian: 'x = X/Z², y = Y/Z³',
    'modified-jacobian': 'x = X/Z², y = Y/Z³, T = aZ⁴',
    xyzz: 'x = X/ZZ, y = Y/ZZZ',
    extended: 'x = X/Z, y = Y/Z, xy = T/Z',
    inverted: 'x = Z/X, y = Z/Y',
    'lopez-dahab': 'x = X/Z, y = Y/Z²',
    lambda: 'x = X/Z, x + y/x = L/Z',
  }),
)

/** Sums are left out, which keeps a running total short enough to compare at a glance. */
function costOf(steps: readonly Step[]): string {
  const field = steps.flatMap((step) => step.field)
  const count = (...kinds: string[]) => field.filter((kind) => kinds.includes(kind)).length
  const [mul, sqr, mulConstant] = [count('mul'), count('sqr'), count('mul-constant')]
  return costText({ mul, sqr, mulConstant, inv: count('inv', 'div'), add: 0 })
}

/** How the system holds each result of a move. What it did not compute is an affine point. */
function valuesOf({ results }: Move, steps: readonly Step[], curve: LabCurve): string[] {
  const computed = steps.flatMap((step) => [step, step.next ?? []].flat())
  return results.map(({ multiple, point }) => {
    const { coordinates = {} } = computed.findLast((each) => each.multiple === multiple) ?? {}
    const values = Object.values(coordinates).map((value) => elementText(value, curve))
    if (values.length === 0) return pointText(point, curve)
    return `(${values.join('Z' in coordinates || 'ZZ' in coordinates ? ' : ' : ', ')})`
  })
}

interface SideProps {
  readonly walk: Walk
  readonly side: Walk['sides'][number]
  readonly label: string
  /** The place of the last move that has been made. */
  readonly at: number
}

export function SideTable({ walk: { moves, curve }, side, label, at }: SideProps) {
  if (!side.value) return <p class="warning">{side.problem}</p>
  const { steps, system } = side.value
  const held = steps.flat().find(({ coordinates }) => Object.keys(coordinates).length > 0)
  const lines = (texts: readonly string[]) => texts.map((text) => <div>{text}</div>)
  return (
    <Scroller label={label}>
      <table class="values">
        <caption class="hint">{meanings.get(system)}</caption>
        <thead>
          <tr>
            <th scope="col">Point</th>
            <th scope="col">{Object.keys(held?.coordinates ?? { x: 0, y: 0 }).join(', ')}</th>
            <th scope="col">Cost so far</th>
          </tr>
        </thead>
        <tbody>
          {moves.slice(0, at + 1).map((move, index) => (
            <tr aria-current={index === at ? 'step' : undefined} class={move.kind}>
              <th scope="row">
                {lines(move.results.map(({ multiple }) => multipleText(multiple)))}
              </th>
              <td class="id">{lines(valuesOf(move, steps[index] ?? [], curve))}</td>
              <td>{costOf(steps.slice(0, index + 1).flat())}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  )
}
