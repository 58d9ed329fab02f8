/** The points of a small curve, with some of them marked. */

import type { Point } from 'curvewatt/lab'
import type { DescribedCurve } from '../worker/curves.js'

export interface Mark {
  readonly point: Point | null
  readonly label: string
  /** A class that gives its colour. */
  readonly tone: string
}

interface PlotProps extends DescribedCurve {
  readonly marks: readonly Mark[]
  /** Points that were passed on the way. */
  readonly visited?: readonly (Point | null)[]
  /** A line leads from here to the last mark. */
  readonly from?: Point | null
}

const [left, top, side] = [40, 34, 300]

export function PointPlot({ curve, points, marks, visited = [], from }: PlotProps) {
  if (!points) return <p class="waiting hint">This curve has too many points to draw.</p>
  const last = Number(curve.fieldSize) - 1
  // The identity has no x and y, and is drawn above the frame.
  const at = (point: Point | null) =>
    point
      ? {
          x: left + (side * Number(point.x)) / last,
          y: top + side - (side * Number(point.y)) / last,
        }
      : { x: left + side / 2, y: 12 }
  const dots = (some: readonly (Point | null)[]) =>
    some
      .map(at)
      .map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`)
      .join('')
  const [start, end] = [from, marks.at(-1)?.point].map((point) => point !== undefined && at(point))
  const spoken = marks.map(
    ({ label, point }) => `${label} is ${point ? `at ${point.x}, ${point.y}` : 'the identity'}`,
  )
  return (
    <svg
      class="plot"
      viewBox="0 0 356 364"
      role="img"
      aria-label={[`The ${points.length + 1} points of ${curve.name}`, ...spoken].join('. ')}
    >
      <rect x={left - 8} y={top - 8} width={side + 16} height={side + 16} rx={6} />
      <g class="axis">
        {['0', 'x', `${last}`].map((label, i) => (
          <text x={left + (i * side) / 2} y={top + side + 24}>
            {label}
          </text>
        ))}
        {['0', 'y', `${last}`].map((label, i) => (
          <text x={left - 24} y={top + side + 4 - (i * side) / 2}>
            {label}
          </text>
        ))}
        <text x={left + side / 2 - 16} y={16}>
          O
        </text>
      </g>
      <path d={dots([null, ...points])} stroke-width={points.length > 600 ? 2 : 4.5} />
      <path d={dots(visited)} class="visited" />
      {start && end && <line x1={start.x} y1={start.y} x2={end.x} y2={end.y} />}
      {marks.map(({ point, label, tone }, index) => {
        const { x, y } = at(point)
        const isAtRight = x > left + side - 60
        // Where marks share a point, the earlier one's label goes below it.
        const isCovered = marks
          .slice(index + 1)
          .some((other) => dots([other.point]) === dots([point]))
        return (
          <g class={`mark ${tone}`}>
            <circle cx={x} cy={y} r={6} />
            <text
              x={x + (isAtRight ? -10 : 10)}
              y={y + (isCovered ? 20 : 5)}
              text-anchor={isAtRight ? 'end' : 'start'}
            >
              {label}
            </text>
          </g>
        )
      })}
    </svg>
  )
}
