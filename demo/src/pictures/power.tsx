import { axisFor } from '../../../src/measure/present/chart-axis.js'
import {
  narrowestNumbered,
  type Step,
  type Timeline,
  timeUnit,
  windowKey,
} from '../energy/timeline.js'
import { ink, sheetToSvg } from './sheet.js'

const [left, width, height, axisHeight] = [50, 900, 260, 22]

const axisUpTo = (most: number) => axisFor([{ mean: most || 1, low: null, high: null }])
const label = (value: number, unit: string) => `${Number(value.toPrecision(6))} ${unit}`

/** Each step is a level that ends at its time. Steps within one pixel become one upright stroke. */
function pathOf(steps: readonly Step[], xOf: (s: number) => number, yOf: (w: number) => number) {
  const commands: string[] = []
  let pixel: { x: number; least: number; most: number } | undefined
  let isDown = false
  for (const [index, { seconds, watts }] of steps.entries()) {
    const start = steps[index - 1]?.seconds
    if (start === undefined || Number.isNaN(watts)) {
      isDown = false
      continue
    }
    const [x, y] = [Math.round(xOf(seconds)), Math.round(yOf(watts))]
    if (isDown && pixel?.x === x && y >= pixel.least && y <= pixel.most) continue
    commands.push(isDown ? `V${y}H${x}` : `M${Math.round(xOf(start))} ${y}H${x}`)
    const { least = y, most = y } = pixel?.x === x ? pixel : {}
    pixel = { x, least: Math.min(least, y), most: Math.max(most, y) }
    isDown = true
  }
  return commands.join('')
}

export function powerPicture(line: Timeline, caption: readonly string[]): string {
  const { from, to, steps, spans } = line
  const key = windowKey(line, false)
  const [unit, unitName] = timeUnit(line)
  const power = axisUpTo(1.05 * steps.reduce((most, { watts }) => Math.max(most, watts || 0), 0))
  const [, tickStep = 1] = axisUpTo((to - from) / unit / 2).ticks
  const firstTick = Math.ceil(from / unit / tickStep)
  const times = Array.from(
    { length: Math.floor(to / unit / tickStep) - firstTick + 1 },
    (_, index) => (firstTick + index) * tickStep,
  )
  const xOf = (seconds: number) =>
    left + width * Math.min(Math.max((seconds - from) / (to - from || 1), 0), 1)
  const yOf = (watts: number) => height * (1 - power.place(watts))
  const drawing = (
    <g text-anchor="middle">
      {spans.map((span) => {
        const { fill = 'none', mark } = key.get(span.workload) ?? {}
        const [x, spanWidth] = [xOf(span.from), xOf(span.to) - xOf(span.from)]
        return (
          <>
            <rect x={x.toFixed(1)} width={spanWidth.toFixed(1)} height={height} fill={fill} />
            {spanWidth >= narrowestNumbered && (
              <text x={(x + spanWidth / 2).toFixed(1)} y={height - 6} font-size={10}>
                {mark}
              </text>
            )}
          </>
        )
      })}
      {power.ticks.map((watts) => (
        <g transform={`translate(${left} ${yOf(watts)})`}>
          <line x2={width} stroke={ink.quiet} stroke-opacity={0.25} />
          <text x={-6} y={4} text-anchor="end" fill={ink.quiet}>
            {label(watts, 'W')}
          </text>
        </g>
      ))}
      {times.map((time) => (
        <text x={xOf(time * unit).toFixed(1)} y={height + 16} fill={ink.quiet}>
          {label(time, unitName)}
        </text>
      ))}
      <path
        d={pathOf(steps, xOf, yOf)}
        fill="none"
        stroke={ink.text}
        stroke-width={1.5}
        stroke-dasharray={line.assumed ? '5 4' : undefined}
      />
    </g>
  )
  return sheetToSvg({
    title: 'Power over time',
    drawing,
    width: left + width + 10,
    height: height + axisHeight,
    legend: [...key.values()],
    caption: [line.note, ...caption],
  })
}
