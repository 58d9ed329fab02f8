/** Power over time, with each workload's windows shaded. */

import type { ChartConfiguration, Plugin } from 'chart.js'
import { axisStyle, ChartCanvas, canvasFont } from '../ui/chart.js'
import { Legend } from '../ui/parts.js'
import { colour, isDark } from '../ui/theme.js'
import { narrowestNumbered, type Timeline, timeUnit, windowKey } from './timeline.js'

function shading(line: Timeline): Plugin {
  const key = windowKey(line, isDark.value)
  const [font, ink, [unit]] = [canvasFont(10), colour('ink'), timeUnit(line)]
  return {
    id: 'shading',
    beforeDraw({ ctx: context, chartArea: { top, height }, scales }) {
      const xOf = (seconds: number) => scales.x?.getPixelForValue(seconds / unit) ?? 0
      context.save()
      for (const { workload, from, to } of line.spans) {
        const { fill = 'transparent', mark } = key.get(workload) ?? {}
        const [left, width] = [xOf(from), xOf(to) - xOf(from)]
        context.fillStyle = fill
        context.fillRect(left, top, width, height)
        if (!mark || width < narrowestNumbered) continue
        Object.assign(context, { font, fillStyle: ink, textAlign: 'center' })
        context.fillText(mark, left + width / 2, top + height - 6)
      }
      context.restore()
    },
  }
}

/** A line is drawn between two points, so the first step after a gap needs one at its start too. */
const pointsOf = ({ steps }: Timeline, unit: number) =>
  steps.flatMap(({ seconds, watts }, index) => {
    const [before, end] = [steps[index - 1], { x: seconds / unit, y: watts }]
    return before && Number.isNaN(before.watts) ? [{ ...end, x: before.seconds / unit }, end] : end
  })

function configure(line: Timeline): ChartConfiguration<'line'> {
  const style = axisStyle()
  const [unit, unitName] = timeUnit(line)
  const ticks = (name: string) => ({
    ...style.ticks,
    includeBounds: false,
    maxTicksLimit: 8,
    callback: (tick: string | number) => `${Number(Number(tick).toPrecision(6))} ${name}`,
  })
  return {
    type: 'line',
    data: {
      datasets: [
        {
          data: pointsOf(line, unit),
          stepped: 'after',
          pointRadius: 0,
          borderWidth: 1.5,
          borderColor: colour('ink'),
          borderDash: line.assumed ? [5, 4] : [],
          spanGaps: line.assumed === true,
        },
      ],
    },
    options: {
      parsing: false,
      plugins: { decimation: { enabled: true, algorithm: 'min-max' } },
      scales: {
        x: {
          ...style,
          type: 'linear',
          min: line.from / unit,
          max: line.to / unit,
          ticks: ticks(unitName),
        },
        y: { ...style, beginAtZero: true, grace: '10%', ticks: ticks('W') },
      },
    },
    plugins: [shading(line)],
  }
}

export const PowerChart = ({ line }: { line: Timeline }) => (
  <>
    <ChartCanvas
      configuration={configure(line)}
      height={280}
      description={`Power over time. ${line.note}`}
    />
    <Legend items={[...windowKey(line, isDark.value).values()]} />
  </>
)
