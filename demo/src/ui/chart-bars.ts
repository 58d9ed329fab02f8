/** Horizontal bars with whiskers. Each has its label above it, so that a phone has room. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import type { BarPanel } from 'curvewatt/measure'
import { canvasFont, drawDot, scaleOf, toneColour, writeOutlined } from './chart-style.js'
import { colour } from './theme.js'

export const barsHeight = ({ bars }: BarPanel) => 36 * bars.length + 44

/** A long label loses its middle, since the names of one family differ at their ends. */
function clipped(context: CanvasRenderingContext2D, text: string, width: number): string {
  const letters = [...text]
  let shown = text
  for (let half = Math.min(letters.length >> 1, 60); half > 0; half--) {
    if (context.measureText(shown).width <= width) break
    shown = `${letters.slice(0, half - 1).join('')}…${letters.slice(-half).join('')}`
  }
  return shown
}

function annotations({ bars, axis }: BarPanel): Plugin {
  return {
    id: 'annotations',
    afterDatasetsDraw({ ctx: context, chartArea: area, scales }) {
      const xOf = (value: number) => scales.x?.getPixelForValue(Math.max(value, axis.min)) ?? 0
      context.save()
      for (const [index, { label, figure, value, tone }] of bars.entries()) {
        const y = scales.y?.getPixelForValue(index) ?? 0
        context.font = canvasFont(13, 600)
        // On a phone the label matters more than the share of sending, which the bar shows too.
        const fits = context.measureText(label + figure).width < area.width
        const words = fits ? figure : figure.replace(/, \S+ sending$/, '')
        writeOutlined(context, words, [area.right, y - 10], 'right')
        const room = area.width - context.measureText(words).width - 12
        context.font = canvasFont(13)
        writeOutlined(context, clipped(context, label, room), [area.left, y - 10], 'left')
        if (!value) continue
        if (axis.logarithmic) drawDot(context, xOf(value.mean), y, toneColour(tone))
        if (value.low === null || value.high === null) continue
        const [low, high] = [xOf(value.low), xOf(value.high)]
        context.fillStyle = colour('ink')
        context.fillRect(low, y - 0.5, high - low, 1)
        for (const end of [low, high]) context.fillRect(Math.round(end) - 0.5, y - 5, 1, 10)
      }
      context.restore()
    },
  }
}

export function configureBars(panel: BarPanel): ChartConfiguration<'bar'> {
  const { bars, axis } = panel
  const ends = bars.map(({ value, sending = 0 }) => {
    const whole = value?.mean ?? axis.min
    return [whole - sending, whole] as [number, number]
  })
  const computing = {
    data: ends.map(([computed]): [number, number] => [axis.min, computed]),
    backgroundColor: bars.map(({ tone }) => toneColour(tone)),
    barThickness: axis.logarithmic ? 2 : 10,
  }
  const sending = { data: ends, backgroundColor: colour('sending'), barThickness: 10 }
  return {
    type: 'bar',
    data: { labels: [...bars.keys()], datasets: [computing, sending] },
    options: {
      indexAxis: 'y',
      layout: { padding: { top: 6, left: 1, right: 2 } },
      scales: { x: scaleOf(axis), y: { display: false, stacked: true } },
    },
    plugins: [annotations(panel)],
  }
}
