/** Horizontal bars with error bars. Each has its label above it, so that a phone has room. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import { type Estimate, formatSi } from 'curvewatt/measure'
import { axisStyle, type ChartPanel, canvasFont } from '../ui/chart.js'
import { formatTick } from '../ui/format.js'
import { colour } from '../ui/theme.js'

export interface Bar {
  readonly label: string
  /** The name of a colour. */
  readonly tone: string
  readonly value: Estimate
  /** Drawn hollow. */
  readonly saved?: boolean
}

const rowHeight = 36
const axisHeight = 44
/** A spread beyond this would make the shortest bars invisible on a linear axis. */
const widestLinearSpread = 25

export function needsLogAxis(bars: readonly Bar[]): boolean {
  const means = bars.map(({ value }) => value.mean)
  return Math.max(...means) > widestLinearSpread * Math.min(...means)
}

function clipped(context: CanvasRenderingContext2D, text: string, width: number): string {
  let kept = text.slice(0, 120)
  if (kept === text && context.measureText(text).width <= width) return text
  while (kept && context.measureText(`${kept}…`).width > width) kept = kept.slice(0, -1)
  return `${kept}…`
}

function annotations(bars: readonly Bar[], unit: string, log: boolean): Plugin {
  const [ink, muted, surface] = [colour('ink'), colour('muted'), colour('surface')]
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
      for (const [index, { label, value, saved }] of bars.entries()) {
        const y = scales.y?.getPixelForValue(index) ?? 0
        // The outline keeps grid lines out of the letters.
        const write = (text: string, x: number, align: CanvasTextAlign) => {
          Object.assign(context, { textAlign: align, strokeStyle: surface, lineWidth: 5 })
          context.strokeText(text, x, y - 10)
          context.fillText(text, x, y - 10)
        }
        const figure = formatSi(value.mean, unit)
        Object.assign(context, { fillStyle: saved ? muted : ink, lineJoin: 'round' })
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
        if (!log) continue
        // A bar's length means nothing on a log axis, so a dot marks the value.
        const tone = tones[index]
        Object.assign(context, {
          fillStyle: saved ? surface : tone,
          strokeStyle: tone,
          lineWidth: 2,
        })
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

export function drawBars(panel: ChartPanel, title: string, bars: readonly Bar[], unit: string) {
  const log = needsLogAxis(bars)
  const style = axisStyle()
  const furthest = Math.max(...bars.map(({ value }) => value.high ?? value.mean))
  // A log axis ends at no round number, so its last tick has no label.
  const callback = (tick: string | number, index: number, ticks: readonly unknown[]) => {
    if (log && index === ticks.length - 1) return ''
    return tick ? formatTick(Number(tick), unit) : '0'
  }
  const configuration: ChartConfiguration<'bar'> = {
    type: 'bar',
    data: {
      labels: bars.map((_, index) => index),
      datasets: [
        {
          data: bars.map(({ value }) => value.mean),
          backgroundColor: bars.map(({ tone, saved }) => colour(tone) + (log || saved ? '55' : '')),
          borderColor: bars.map(({ tone }) => colour(tone)),
          borderWidth: bars.map(({ saved }) => (saved && !log ? 1 : 0)),
          borderRadius: 2,
          barThickness: log ? 5 : 10,
        },
      ],
    },
    options: {
      indexAxis: 'y',
      layout: { padding: { top: 6, left: 1, right: 2 } },
      scales: {
        x: {
          ...style,
          ...(log ? logAxis(bars) : { type: 'linear', min: 0, suggestedMax: furthest }),
          ticks: {
            ...style.ticks,
            callback,
            align: 'inner',
            maxTicksLimit: log ? 9 : 6,
            includeBounds: false,
          },
        },
        y: { display: false },
      },
    },
    plugins: [annotations(bars, unit, log)],
  }
  const figures = bars.map(({ label, value }) => `${label}, ${formatSi(value.mean, unit)}`)
  const description = `${title}: ${figures.join('; ')}`
  panel.draw(configuration as ChartConfiguration, bars.length * rowHeight + axisHeight, description)
}
