/** What every chart on screen shares: its colours, its font and its axes. */

import type { Axis, Line } from 'curvewatt/measure'
import { colour, fontFamily } from './theme.js'

/** The style sheet's colour for each tone of a chart, and so the most results side by side. */
export const seriesTones = ['ours', 'platform', 'script', 'broken', 'violet', 'edge']

export const toneColour = (tone = 0) => colour(seriesTones[tone % seriesTones.length] as string)

export const lineColour = ({ label }: Line, tone: number) =>
  label ? toneColour(tone) : colour('ink')

export const canvasFont = (pixels: number, weight = 400) => `${weight} ${pixels}px ${fontFamily()}`

/** Chart.js chooses nothing here: the ends and the ticks are the description's. */
export function scaleOf({ logarithmic, min, max, ticks }: Axis) {
  return {
    type: logarithmic ? 'logarithmic' : 'linear',
    min,
    max,
    afterBuildTicks(scale: { ticks: { value: number }[] }) {
      scale.ticks = ticks.map(({ value }) => ({ value }))
    },
    grid: { color: colour('line'), tickLength: 6 },
    border: { display: false },
    ticks: {
      callback: (value: unknown) => ticks.find((tick) => tick.value === value)?.label,
      align: 'inner',
      color: colour('muted'),
      maxRotation: 0,
      autoSkipPadding: 4,
      font: { family: fontFamily(), size: 12 },
    },
  } as const
}

/** The outline keeps lines out of the letters. */
export function writeOutlined(
  context: CanvasRenderingContext2D,
  text: string,
  [x, y]: readonly [number, number],
  textAlign: CanvasTextAlign,
): void {
  const [fillStyle, strokeStyle] = [colour('ink'), colour('surface')]
  Object.assign(context, { textAlign, fillStyle, strokeStyle, lineWidth: 4, lineJoin: 'round' })
  context.strokeText(text, x, y)
  context.fillText(text, x, y)
}

export function drawDot(context: CanvasRenderingContext2D, x: number, y: number, fill: string) {
  context.fillStyle = fill
  context.beginPath()
  context.arc(x, y, 4, 0, 2 * Math.PI)
  context.fill()
}
