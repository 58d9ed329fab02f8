/** A formula's products as a graph: a column for each stage, and a row for each multiplier. */

import { useSignal } from '@preact/signals'
import type { Product, Schedule } from 'curvewatt/lab'
import { choice } from '../../selection.js'
import { RadioGroup } from '../../ui/fields.js'
import { counted } from '../../ui/format.js'
import { Hint } from '../../ui/parts.js'
import { Scroller } from '../../ui/table.js'

const multipliers = choice('formula-multipliers', ['2', '1', '3', '4'])

const kinds = {
  mul: { letter: 'M', word: 'product', tone: 'cool' },
  sqr: { letter: 'S', word: 'square', tone: 'good' },
  'mul-constant': { letter: 'm', word: 'product by a constant', tone: 'caution' },
}

/** A larger graph could be neither read nor drawn quickly. */
const most = { products: 200, links: 2000 }
const box = { width: 58, height: 40 }
const rowHeight = 62
const top = 54

const spoken = ({ name, operation }: Product) =>
  name ? `${kinds[operation].word} ${name}` : kinds[operation].word

const shortName = (name = '') => (name.length > 6 ? `${name.slice(0, 5)}…` : name)

function Graph({ schedule: { products, stages }, rows }: { schedule: Schedule; rows: number }) {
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
    const [a, b] = [from, to].map((place) => centres.get(place)) as Centres
    if (a.y === b.y && b.x - a.x > 1.5 * columnWidth) {
      const [edge, rise] = [a.y - box.height / 2, a.y - box.height / 2 - (a.y > top + 40 ? 22 : 36)]
      return `M${a.x + 14} ${edge}C${a.x + 30} ${rise} ${b.x - 30} ${rise} ${b.x - 14} ${edge}`
    }
    const [start, end] = [a.x + box.width / 2, b.x - box.width / 2]
    const middle = (start + end) / 2
    return `M${start} ${a.y}C${middle} ${a.y} ${middle} ${b.y} ${end} ${b.y}`
  }

  const description = stages.map(
    (places, i) =>
      `Stage ${i + 1}: ${places.map((at) => spoken(products[at] as Product)).join(', ')}`,
  )
  return (
    <svg
      class="graph"
      width={stages.length * columnWidth}
      height={top + rows * rowHeight - 10}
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
            const product = products[places[row] ?? -1]
            const { letter = '', tone = 'idle' } = product ? kinds[product.operation] : {}
            return (
              <g
                class={tone}
                transform={`translate(${x} ${y})`}
                onPointerEnter={() => {
                  pointedAt.value = places[row]
                }}
              >
                <rect x={-box.width / 2} y={-box.height / 2} {...box} rx={8} />
                <text y={product?.name ? -3 : 5} class="letter">
                  {letter}
                </text>
                <text y={13}>{shortName(product?.name)}</text>
              </g>
            )
          })}
        </>
      ))}
    </svg>
  )
}

type Centres = [{ x: number; y: number }, { x: number; y: number }]

export function StagesSection({ schedules }: { schedules: readonly Schedule[] }) {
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
          <Graph schedule={schedule} rows={rows} />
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
