/** A chart as one SVG file of a stated width, with no script, link or outside font. */

import { assertFlag, assertOptions, badOption, oneOf } from '../../options.js'
import type { Chart, Panel } from './chart.js'
import { unique } from './describe.js'
import { drawBars, drawGrid, drawLines, ink } from './svg-panels.js'
import { element, escaped, fontSize, rounded, Sheet } from './svg-sheet.js'

export interface ChartOptions {
  /** Replaces the chart's own. */
  readonly title?: string
  /** From 2.5 to 40 inches, in `in`, `cm`, `mm`, `pt` or `px`. Text is 7.5 pt at any. Default: `7in`. */
  readonly width?: string
  /** The panels to draw, by name and in order. Default: all that do not repeat another. */
  readonly panels?: readonly string[]
  /** False leaves out the notes and the chart's own title, for a figure that has a caption. */
  readonly notes?: boolean
}

const perInch: Readonly<Record<string, number>> = { in: 1, cm: 2.54, mm: 25.4, pt: 72, px: 96 }
/** In points. Panels stand side by side where each gets the least width. */
const size = { margin: 3, gap: 16, leastPanel: 230 }

function pointsOf(width: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+) ?(in|cm|mm|pt|px)$/.exec(String(width).trim()) ?? []
  const inches = Number(amount) / Number(perInch[unit])
  if (inches >= 2.5 && inches <= 40) return rounded(72 * inches)
  throw badOption('width', 'from 2.5in to 40in, with a unit: in, cm, mm, pt or px', width)
}

function chosen({ panels }: Chart, names: ChartOptions['panels']): Panel[] {
  if (names === undefined) return panels.filter(({ onRequest }) => !onRequest)
  if (!Array.isArray(names) || names.length === 0)
    throw badOption('panels', 'a list of names', names)
  const known = unique(panels.map(({ name }) => name))
  for (const name of names) oneOf('A panel of this chart', name, known)
  return unique(names).flatMap((name) => panels.filter((panel) => panel.name === name))
}

function drawPanel(panel: Panel, width: number): Sheet {
  const sheet = new Sheet(width)
  sheet.paragraph(panel.title, { 'font-weight': 'bold' })
  sheet.y += 2
  if (panel.kind === 'bars') drawBars(sheet, panel)
  else if (panel.kind === 'lines') drawLines(sheet, panel)
  else drawGrid(sheet, panel)
  return sheet
}

const moved = (x: number, y: number, { parts }: Sheet) =>
  element('g', { transform: `translate(${rounded(x)} ${rounded(y)})` }, `\n${parts.join('\n')}\n`)

/** The picture is always light, since it ends up on paper and in slides. */
export function chartToSvg(chart: Chart, options: ChartOptions = {}): string {
  assertOptions(options, ['title', 'width', 'panels', 'notes'])
  const { notes = true, title = notes ? chart.title : '', width: stated = '7in' } = options
  assertFlag(notes, 'notes')
  if (typeof title !== 'string') throw badOption('title', 'text', title)
  const [width, panels] = [pointsOf(stated), chosen(chart, options.panels)]
  const { margin, gap, leastPanel } = size
  const sheet = new Sheet(width - 2 * margin)
  if (title) sheet.paragraph(title, { 'font-size': 9.5, 'font-weight': 'bold' })
  const across = Math.max(1, Math.floor((sheet.width + gap) / (leastPanel + gap)))
  for (let first = 0; first < panels.length; first += across) {
    const row = panels.slice(first, first + across)
    const pitch = (sheet.width + gap) / row.length
    const drawn = row.map((panel) => drawPanel(panel, pitch - gap))
    if (sheet.y > 0) sheet.y += 6
    sheet.parts.push(...drawn.map((panel, i) => moved(i * pitch, sheet.y, panel)))
    sheet.y += Math.max(...drawn.map(({ y }) => y))
  }
  for (const [i, note] of notes ? chart.notes.entries() : []) {
    sheet.y += i === 0 ? 6 : 1
    sheet.paragraph(note, { fill: '#4d4d4d' })
  }
  const height = Math.ceil(sheet.y + 2 * margin)
  const inches = (points: number) => `${Number((points / 72).toFixed(4))}in`
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: inches(width),
    height: inches(height),
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'font-family': 'Helvetica, Arial, sans-serif',
    'font-size': fontSize,
    'stroke-width': 0.5,
    fill: ink,
  }
  const body = [
    element('title', {}, escaped(title || chart.title)),
    element('rect', { width, height, fill: '#ffffff' }),
    moved(margin, margin, sheet),
  ]
  return `${element('svg', root, `\n${body.join('\n')}\n`)}\n`
}
