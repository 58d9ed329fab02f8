/** A formula's products as a graph: a column for each stage, and a row for each multiplier. */

import { useSignal } from '@preact/signals'
import type { Product, Schedule } from 'curvewatt/lab'
import { choice } from '../../selection.js'
import { RadioGroup } from '../../ui/fields.js'
import { counted } from '../../ui/format.js'
import { Hint } from '../../ui/parts.js'
import { Scroller } from '../../ui/table.js'
import type { Examined } from '../worker/formulas.js'

const multipliers = choice('formula-multipliers', ['2', '1', '3', '4'])

const kinds = {
  mul: { letter: 'M', word: 'product', tone: 'cool' },
  sqr: { letter: 'S', word: 'square', tone: 'good' },
  'mul-constant': { letter: 'm', word: 'product by a constant', tone: 'caution' },
}

/** A larger graph could be neither read nor drawn quickly. */
const most = { products: 200, links: 2000 }
const box = { width: 58, height: 40 }
const rowHeight = 78
const top = 54

const shortened = (label: string) => (label.length > 7 ? `${label.slice(0, 6)}…` : label)

interface GraphProps extends Pick<Examined, 'targets'> {
  readonly schedule: Schedule
  readonly rows: number
}

function Graph({ schedule: { products, stages }, targets, rows }: GraphProps) {
  /** A product's own name, or else that of the assignment which it is part of. */
  const labelOf = (place: number) =>
    products[place]?.name ?? (targets[place] ? `in ${targets[place]}` : '')
  const spoken = (place: number) =>
    `${kinds[(products[place] as Product).operation].word} ${labelOf(place)}`
  const pointedAt = useSignal<number | undefined>(undefined)
  const columnWidth = Math.max(76, Math.min(150, 1080 / stages.length))
  const centre = (stage: number, row: number) => ({
    x: (stage + 0.5) * columnWidth,
    y: top + box.height / 2 + row * rowHeight,
  })
  const centres = new Map(
    stages.flatMap((places, stage) => places.map((place, row) => [place, centre(stage, row)])),
  )

  /** A link along one row arches over the products between its ends. */
  function link(from: number, to: number): string {
    const [a, b] = [centres.get(from), centres.get(to)]
    if (!a || !b) return ''
    if (a.y === b.y && b.x - a.x > 1.5 * columnWidth) {
      const [edge, rise] = [a.y - box.height / 2, a.y - box.height / 2 - (a.y > top + 40 ? 30 : 36)]
      return `M${a.x + 14} ${edge}C${a.x + 30} ${rise} ${b.x - 30} ${rise} ${b.x - 14} ${edge}`
    }
    const [start, end] = [a.x + box.width / 2, b.x - box.width / 2]
    const middle = (start + end) / 2
    return `M${start} ${a.y}C${middle} ${a.y} ${middle} ${b.y} ${end} ${b.y}`
  }

  const description = stages.map((places, i) => `Stage ${i + 1}: ${places.map(spoken).join(', ')}`)
  return (
    <svg
      class="graph"
      width={stages.length * columnWidth}
      height={top + rows * rowHeight - 28}
      role="img"
      aria-label={description.join('. ')}
      onPointerLeave={() => {
        pointedAt.value = undefined
      }}
    >
      {products.flatMap(({ needs }, to) =>
        needs.map((from) => (
          <path
            d={link(from, to)}
            class={pointedAt.value === from || pointedAt.value === to ? 'lit' : undefined}
          />
        )),
      )}
      {stages.map((places, stage) => (
        <>
          <text x={centre(stage, 0).x} y={14} class="axis">
            Stage {stage + 1}
          </text>
          {Array.from({ length: rows }, (_, row) => {
            const { x, y } = centre(stage, row)
            const place = places[row] ?? -1
            const product = products[place]
            const { letter = '', tone = 'idle' } = product ? kinds[product.operation] : {}
            return (
              <g
                class={tone}
                transform={`translate(${x} ${y})`}
                onPointerEnter={() => {
                  pointedAt.value = place
                }}
              >
                <rect x={-box.width / 2} y={-box.height / 2} {...box} rx={8} />
                <text y={labelOf(place) ? -3 : 5} class="letter">
                  {letter}
                </text>
                <text y={13}>{shortened(labelOf(place))}</text>
              </g>
            )
          })}
        </>
      ))}
    </svg>
  )
}

export function StagesSection({ examined: { schedules, targets } }: { examined: Examined }) {
  const rows = Number(multipliers.value)
  const schedule = schedules[rows - 1] as Schedule
  const { products, stages } = schedule
  const links = products.reduce((sum, { needs }) => sum + needs.length, 0)
  const isDrawn = products.length <= most.products && links <= most.links
  const options = schedules.map(
    ({ stages }, i) =>
      [`${i + 1}`, `${counted(i + 1, 'multiplier')}: ${counted(stages.length, 'stage')}`] as const,
  )
  return (
    <>
      <div class="bar">
        <h2>Products in stages</h2>
        <RadioGroup label="Multipliers" look="segments" setting={multipliers} options={options} />
      </div>
      {isDrawn && products.length > 0 && (
        <Scroller label="Graph of products">
          <Graph {...{ schedule, targets, rows }} />
        </Scroller>
      )}
      <Hint>
        {counted(products.length, 'product')} in {counted(stages.length, 'stage')}, with{' '}
        {counted(rows * stages.length - products.length, 'idle slot')}.{' '}
        {isDrawn
          ? 'A line leads from a product to each one that needs it: point at one to follow its lines. Sums and inversions take no stage.'
          : 'They are too many to draw.'}
      </Hint>
    </>
  )
}
