/** Every chart as an SVG that explains itself. A PNG is the same picture, rasterised. */

import { chartToSvg, type Panel } from '../../../src/measure/present/chart.js'
import { describeRadio, unique } from '../../../src/measure/present/describe.js'
import type { Run } from '../list/run.js'
import { type Bar, onLinearAxis } from '../results/bar-chart.js'
import { barOf, computing, present, time, withSending } from '../results/bars.js'
import { caveatsOf, describeFully } from '../results/describe.js'
import { layOut, tones } from '../results/rows.js'
import { letterOf } from '../results/side-by-side.js'

export { heatPicture } from './heat.js'
export { powerPicture } from './power.js'
export { chartToSvg }

const whiskers = 'A whisker is the 95% interval or, for joules from a battery, the bounds.'

/** Computing and sending, stacked, for the bars that fit one linear axis. */
function stackedPanel(bars: readonly (Bar | undefined)[]): Panel {
  const fitting = onLinearAxis(present(bars))
  const stack = ({ value, sending = 0 }: Bar) => ({
    value,
    parts: { Computing: value.mean - sending, Sending: sending },
  })
  return {
    title: 'Computing and sending',
    unit: 'J',
    bars: bars.map((bar) => (bar && fitting.includes(bar) ? stack(bar) : null)),
  }
}

export function ofRun(run: Run): string {
  const report = run.figures.value
  const caption = unique([describeFully(run), describeRadio(report), ...caveatsOf(run)])
  const { unit, rows } = layOut([report])
  const panel = (title: string, unit: string, measure: typeof time): Panel => ({
    title,
    unit,
    bars: rows.map((row) => {
      const bar = barOf(report, row, measure)
      return bar && { value: bar.value, series: tones[row.tone] }
    }),
  })
  const energy =
    unit === 'whole exchange'
      ? [
          panel('Total energy', 'J', withSending),
          stackedPanel(rows.map((row) => barOf(report, row, withSending))),
        ]
      : [panel('Energy', 'J', computing)]
  return chartToSvg({
    title: `Time and energy per ${unit} (less is better)`,
    labels: rows.map(({ label }) => label),
    panels: [panel('Time', 's', time), ...energy],
    caption: [...caption, whiskers],
  })
}

export function ofSideBySide(runs: readonly Run[]): string {
  const { unit, rows } = layOut(runs.map((run) => run.figures.value))
  const lines = rows
    .flatMap((row) => runs.map((run, index) => ({ row, run, letter: letterOf(index) })))
    .filter(({ row, run }) => barOf(run.figures.value, row, time))
  const panel = (title: string, unit: string, measure: typeof time): Panel => ({
    title,
    unit,
    bars: lines.map(({ row, run, letter }) => {
      const bar = barOf(run.figures.value, row, measure)
      return bar && { value: bar.value, series: `${letter}: ${run.name}` }
    }),
  })
  return chartToSvg({
    title: `Time and energy per ${unit} (less is better)`,
    labels: lines.map(({ row, letter }) => `${row.label} · ${letter}`),
    panels: [panel('Time', 's', time), panel('Energy', 'J', computing)],
    caption: [...runs.map((run, index) => `${letterOf(index)} · ${describeFully(run)}`), whiskers],
  })
}

/** At twice its size, to be sharp. */
export async function toPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await image.decode()
  const [width, height] = [2 * image.width, 2 * image.height]
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d')?.drawImage(image, 0, 0, width, height)
  URL.revokeObjectURL(image.src)
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
  if (png) return png
  throw new Error('The picture is too large for a PNG in this browser. Download the SVG.')
}
