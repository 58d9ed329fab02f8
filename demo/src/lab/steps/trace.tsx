/** A trace as an oscilloscope might show it: a pulse for each field operation. It is a sketch. */

import type { FieldOperation, Step } from 'curvewatt/lab'
import { counted } from '../../ui/format.js'

/** Width and height. */
const pulses: Record<FieldOperation, readonly [number, number]> = {
  mul: [4, 40],
  'mul-constant': [4, 40],
  sqr: [4, 27],
  add: [1.5, 6],
  inv: [22, 46],
  div: [22, 46],
}
const height = 48
/** A visitor's formula may have thousands of operations. */
const mostPulses = 120

const operations: Partial<Record<Step['operation'], readonly [letter: string, name: string]>> = {
  double: ['D', 'doubling'],
  add: ['A', 'addition'],
  unified: ['U', 'unified addition'],
  step: ['L', 'ladder step'],
}

function Burst({ step, isNamed }: { step: Step; isNamed: boolean }) {
  const drawn = step.field.slice(0, mostPulses).map((operation) => pulses[operation])
  const width = drawn.reduce((sum, [each]) => sum + each + 1, 3)
  const path = drawn.map(([wide, high]) => `v${-high}h${wide}v${high}h1`).join('')
  const [letter] = operations[step.operation] ?? []
  return (
    <span class={`burst ${isNamed ? `op-${letter}` : ''}`}>
      <svg width={width} height={height} aria-hidden="true">
        <path d={`M2 ${height}${path}`} />
      </svg>
      {isNamed && letter}
    </span>
  )
}

/** What one who cannot see the trace is told of a burst in place of its shape. */
function sizeOf({ field }: Step): string {
  const count = (kind: RegExp) => field.filter((operation) => kind.test(operation)).length
  return `${counted(count(/mul/), 'product')} and ${counted(count(/sqr/), 'square')}`
}

interface TraceProps {
  readonly label: string
  readonly steps: readonly Step[]
  /** Whether each burst says which operation it is. */
  readonly isNamed: boolean
}

export function PowerTrace({ label, steps, isNamed }: TraceProps) {
  const spoken = steps.map((step) => (isNamed ? operations[step.operation]?.[1] : sizeOf(step)))
  return (
    <div class="bursts" role="img" aria-label={`${label}: ${spoken.join('; ') || 'nothing'}`}>
      {steps.map((step) => (
        <Burst step={step} isNamed={isNamed} />
      ))}
    </div>
  )
}

/** The shape of each kind of operation among `steps`. */
export const TraceKey = ({ steps }: { steps: readonly Step[] }) => (
  <ul class="legend trace-key">
    {Object.entries(operations).map(([operation, [, name]]) => {
      const step = steps.find((each) => each.operation === operation)
      return (
        step && (
          <li>
            <Burst step={step} isNamed={false} />
            One {name}: {sizeOf(step)}
          </li>
        )
      )
    })}
  </ul>
)

export const pulseKey =
  'A sketch from the operations that ran: a tall pulse is a product, a lower one a square, a stub a sum, and a wide one an inversion.'
