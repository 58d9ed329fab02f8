/** Power over time, with each workload's windows shaded. */

import { type Chart, type LinePanel, linePanel } from 'curvewatt/measure'
import { Lines } from '../ui/chart.js'
import { isDark } from '../ui/theme.js'
import { type Timeline, timeUnit, windowKey } from './timeline.js'

const title = 'Power over time'
/** More than a screen or a page can tell apart along the axis. */
const slices = 1500

/**
 * Each step as a level from its start to its end. Within one slice of the axis, a level that lies
 * between earlier ones only lengthens the last, so a long trace keeps its peaks in few points.
 */
function pointsOf({ steps, from, to, assumed }: Timeline, unit: number): [number, number][] {
  const points: [number, number][] = []
  let drawn = { slice: Number.NaN, least: 0, most: 0 }
  for (const [index, { seconds, watts }] of steps.entries()) {
    const [start, last] = [steps[index - 1]?.seconds, points.at(-1)]
    // The assumed power holds between windows too.
    if (start === undefined || (assumed && Number.isNaN(watts))) continue
    const slice = Math.round((slices * seconds) / (to - from || 1))
    const { least, most } = drawn.slice === slice ? drawn : { least: watts, most: watts }
    if (last && drawn.slice === slice && watts >= least && watts <= most) last[0] = seconds / unit
    else points.push([start / unit, watts], [seconds / unit, watts])
    drawn = { slice, least: Math.min(least, watts), most: Math.max(most, watts) }
  }
  return points
}

function powerPanel(line: Timeline, dark: boolean): LinePanel {
  const key = windowKey(line, dark)
  const [unit, unitName] = timeUnit(line)
  return linePanel({
    name: 'power',
    title,
    x: { unit: unitName, from: line.from / unit, to: line.to / unit },
    y: { unit: 'W', from: 0 },
    lines: [{ points: pointsOf(line, unit), dash: line.assumed ? [3, 2] : [] }],
    bands: line.spans.flatMap(({ workload, from, to }) => {
      const swatch = key.get(workload)
      return swatch ? { ...swatch, from: from / unit, to: to / unit } : []
    }),
    key: [...key.values()],
  })
}

/** For a picture. Its one panel bears the title. */
export const powerChart = (line: Timeline, notes: readonly string[]): Chart => ({
  title: '',
  panels: [powerPanel(line, false)],
  notes: [line.note, ...notes],
})

export const PowerChart = ({ line }: { line: Timeline }) => (
  <Lines panel={powerPanel(line, isDark.value)} detail={line.note} />
)
