/** Lines over shaded bands, with numbered points. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import type { LinePanel } from 'curvewatt/measure'
import { canvasFont, drawDot, lineColour, scaleOf, writeOutlined } from './chart-style.js'
import { colour } from './theme.js'

/** In pixels: a narrower band has no room for its mark. */
const narrowestMarked = 12

function annotations({ bands, marks, x }: LinePanel): Plugin {
  const [font, ink] = [canvasFont(10), colour('ink')]
  return {
    id: 'annotations',
    beforeDraw({ ctx: context, chartArea: { top, height }, scales }) {
      const xOf = (value: number) =>
        scales.x?.getPixelForValue(Math.min(Math.max(value, x.min), x.max)) ?? 0
      context.save()
      for (const { from, to, fill, mark } of bands) {
        const [left, width] = [xOf(from), xOf(to) - xOf(from)]
        context.fillStyle = fill
        context.fillRect(left, top, width, height)
        if (!mark || width < narrowestMarked) continue
        Object.assign(context, { font, fillStyle: ink, textAlign: 'center' })
        context.fillText(mark, left + width / 2, top + height - 6)
      }
      context.restore()
    },
    afterDatasetsDraw({ ctx: context, scales }) {
      context.save()
      context.font = canvasFont(13, 600)
      for (const [i, mark] of marks.entries()) {
        const across = scales.x?.getPixelForValue(mark.x) ?? 0
        const down = scales.y?.getPixelForValue(mark.y) ?? 0
        drawDot(context, across, down, ink)
        writeOutlined(context, `${i + 1}`, [across, down + (i % 2 === 0 ? 18 : -9)], 'center')
      }
      context.restore()
    },
  }
}

export function configureLines(panel: LinePanel): ChartConfiguration<'line'> {
  const datasets = panel.lines.map((line, tone) => ({
    data: line.points.map(([x, y]) => ({ x, y })),
    pointRadius: 0,
    borderWidth: line.label ? 2 : 1.5,
    borderColor: lineColour(line, tone),
    borderDash: line.dash?.map((length) => 2 * length),
  }))
  return {
    type: 'line',
    data: { datasets },
    options: { parsing: false, scales: { x: scaleOf(panel.x), y: scaleOf(panel.y) } },
    plugins: [annotations(panel)],
  }
}
