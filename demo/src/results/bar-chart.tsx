/** Horizontal bars with error bars. Each has its label above it, so that a phone has room. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import { type Estimate, formatSi } from 'curvewatt/measure'
import { axisStyle, ChartCanvas, canvasFont } from '../ui/chart.js'
import { formatSeconds, formatTick } from '../ui/format.js'
import { Hint, type KeyItem, Legend } from '../ui/parts.js'
import { colour } from '../ui/theme.js'

export interface Bar {
  readonly label: string
  /** The name of a colour. */
  readonly tone: string
  readonly value: Estimate
  /** The part of the mean that is spent on sending, which is stacked on the rest. */
  readonly sending?: number
}

const format = (value: number, unit: string) =>
  unit === 's' ? formatSeconds(value) : formatSi(value, unit)

const rowHeight = 36
const axisHeight = 44
/** A spread beyond this would make the shortest bars invisible on a linear axis. */
const widestLinearSpread = 25

/** The bars that fit one linear axis with the shortest. */
export function onLinearAxis(bars: readonly Bar[]): Bar[] {
  const least = Math.min(...bars.map(({ value }) => value.mean))
  return bars.filter(({ value }) => value.mean <= widestLinearSpread * least)
}

function clipped(context: CanvasRenderingContext2D, text: string, width: number): string {
  let kept = text.slice(0, 120)
  if (kept === text && context.measureText(text).width <= width) return text
  while (kept && context.measureText(`${kept}…`).width > width) kept = kept.slice(0, -1)
  return `${kept}…`
}

function annotations(bars: readonly Bar[], unit: string, log: boolean): Plugin {
  const [ink, surface] = [colour('ink'), colour('surface')]
  const tones = bars.map(({ tone }) => colour(tone))
  return {
    id: 'annotations',
    afterDatasetsDraw(chart) {
      const { ctx: context, chartArea: area, scales } = chart
      const xOf = (value: number) => {
        const x = value > 0 ? (scales.x?.getPixelForValue(value) ?? 0) : area.left
        return Math.min(Math.max(x, area.left), area.right)
      }
      context.save()
      for (const [index, { label, value }] of bars.entries()) {
        const y = scales.y?.getPixelForValue(index) ?? 0
        // The outline keeps grid lines out of the letters.
        const write = (text: string, x: number, align: CanvasTextAlign) => {
          Object.assign(context, { textAlign: align, strokeStyle: surface, lineWidth: 5 })
          context.strokeText(text, x, y - 10)
          context.fillText(text, x, y - 10)
        }
        const isCut = value.mean > (scales.x?.max ?? 0)
        const figure = format(value.mean, unit) + (isCut ? ', off the scale' : '')
        Object.assign(context, { fillStyle: ink, lineJoin: 'round' })
        context.font = canvasFont(13, 600)
        write(figure, area.right, 'right')
        const room = area.width - context.measureText(figure).width - 12
        context.font = canvasFont(13)
        write(clipped(context, label, room), area.left, 'left')

        if (value.low !== null && value.high !== null) {
          const [low, high] = [xOf(value.low), xOf(value.high)]
          context.fillStyle = ink
          context.fillRect(low, y - 0.5, high - low, 1)
          // An end that lies off the axis gets no cap.
          for (const end of [low, high].filter((x) => x > area.left && x < area.right)) {
            context.fillRect(Math.round(end) - 0.5, y - 5, 1, 10)
          }
        }
        if (isCut) {
          context.fillStyle = surface
          for (const gap of [8, 16]) context.fillRect(area.right - gap, y - 6, 3, 12)
        }
        if (!log) continue
        // A bar's length means nothing on a log axis, so a dot marks the value.
        const tone = tones[index]
        Object.assign(context, { fillStyle: tone, strokeStyle: tone, lineWidth: 2 })
        context.beginPath()
        context.arc(xOf(value.mean), y, 3.5, 0, 2 * Math.PI)
        context.fill()
        context.stroke()
      }
      context.restore()
    },
  }
}

/** From the power of ten below the least value to a little past the greatest, with one tick each. */
function logAxis(bars: readonly Bar[]) {
  const exponents = bars.map(({ value }) => Math.log10(value.mean))
  const [first, past] = [Math.floor(Math.min(...exponents) - 0.1), Math.max(...exponents) + 0.2]
  const length = Math.floor(past) - first + 1
  // Room for the label of the last power.
  const last = Math.max(past, first + 1.08 * (length - 1))
  return {
    type: 'logarithmic',
    min: 10 ** first,
    max: 10 ** last,
    afterBuildTicks(axis: { ticks: { value: number }[] }) {
      const powers = Array.from({ length }, (_, i) => first + i)
      axis.ticks = [...powers, last].map((exponent) => ({ value: 10 ** exponent }))
    },
  } as const
}

/** Reaches every interval that fits. A stack that is far longer than the rest runs off its end. */
function linearAxis(bars: readonly Bar[]) {
  const fitting = onLinearAxis(bars)
  const furthest = Math.max(...fitting.map(({ value }) => value.high ?? value.mean))
  const end = fitting.length < bars.length ? { max: 1.15 * furthest } : { suggestedMax: furthest }
  return { type: 'linear', min: 0, stacked: true, ...end } as const
}

function configure(bars: readonly Bar[], unit: string, log: boolean): ChartConfiguration<'bar'> {
  const style = axisStyle()
  // A log axis ends at no round number, so its last tick has no label.
  const callback = (tick: string | number, index: number, ticks: readonly unknown[]) => {
    if (log && index === ticks.length - 1) return ''
    return tick ? formatTick(Number(tick), unit) : '0'
  }
  const shape = { borderRadius: 2, barThickness: log ? 5 : 10 }
  const computing = {
    ...shape,
    data: bars.map(({ value, sending = 0 }) => value.mean - sending),
    backgroundColor: bars.map(({ tone }) => colour(tone) + (log ? '55' : '')),
  }
  const sending = {
    ...shape,
    data: bars.map((bar) => bar.sending ?? 0),
    backgroundColor: colour('sending'),
  }
  return {
    type: 'bar',
    data: {
      labels: bars.map((_, index) => index),
      datasets: isStacked(bars) ? [computing, sending] : [computing],
    },
    options: {
      indexAxis: 'y',
      layout: { padding: { top: 6, left: 1, right: 2 } },
      scales: {
        x: {
          ...style,
          ...(log ? logAxis(bars) : linearAxis(bars)),
          ticks: {
            ...style.ticks,
            callback,
            align: 'inner',
            maxTicksLimit: log ? 9 : 6,
            includeBounds: false,
          },
        },
        y: { display: false, stacked: true },
      },
    },
    plugins: [annotations(bars, unit, log)],
  }
}

const isStacked = (bars: readonly Bar[]) => bars.some(({ sending }) => sending !== undefined)

interface BarFigureProps {
  readonly title: string
  readonly detail?: string
  readonly bars: readonly Bar[]
  readonly unit: string
  readonly legend?: readonly KeyItem[]
}

export function BarFigure({ title, detail, bars, unit, legend = [] }: BarFigureProps) {
  // Lengths add up only on a linear axis.
  const log = !isStacked(bars) && onLinearAxis(bars).length < bars.length
  const figures = bars.map(({ label, value, sending }) => {
    const share = sending === undefined ? '' : `, of which sending ${format(sending, unit)}`
    return `${label}, ${format(value.mean, unit)}${share}`
  })
  return (
    <figure>
      <figcaption>
        <h3>{title}</h3>
        <Hint>{[detail, log && 'log scale'].filter(Boolean).join(' · ')}</Hint>
      </figcaption>
      {bars.length > 0 ? (
        <>
          <ChartCanvas
            configuration={configure(bars, unit, log)}
            height={bars.length * rowHeight + axisHeight}
            description={`${title}: ${figures.join('; ')}`}
          />
          <Legend items={legend} />
        </>
      ) : (
        <Hint>There are no joules to draw. The table says why.</Hint>
      )}
    </figure>
  )
}
