/** Draws figures with intervals as one SVG file, with no script, link or outside font. */

import { formatMargin, formatSi, plainLine, wrapLines } from '../report/figures.js'
import type { Estimate } from '../report/report.js'
import { type Axis, axisFor } from './chart-axis.js'
import { unique } from './describe.js'

export interface Bar {
  /** Its mean is above zero. */
  readonly value: Estimate
  /** Gives the bar a colour and an entry in the legend. */
  readonly series?: string
  /** What the mean is made of, by name. They are stacked, unless the axis is logarithmic. */
  readonly parts?: Readonly<Record<string, number>>
}

/** One quantity on one axis. */
export interface Panel {
  readonly title: string
  readonly unit: string
  /** One place for each of the chart's labels. */
  readonly bars: readonly (Bar | null | undefined)[]
}

/** Panels stand side by side and share their rows. Every text may be a user's. */
export interface Chart {
  readonly title: string
  readonly labels: readonly string[]
  readonly panels: readonly Panel[]
  /** Paragraphs under the chart. */
  readonly caption: readonly string[]
}

/** In pixels. Text cannot be measured without a font, so a character's width is a safe guess. */
const size = { margin: 20, row: 24, line: 17, plot: 240, figure: 130, character: 7 }
const leastWidth = 640
const longestLabel = 70
const ink = { text: '#1a1a1a', quiet: '#555555', grid: '#dddddd', stripe: '#f6f6f6' }
const plainBar = '#8fa9bf'
/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
const palette = ['#e69f00', '#009e73', '#56b4e9', '#cc79a7', '#d55e00', '#0072b2', '#f0e442']

type Attributes = Readonly<Record<string, string | number>>
type ColourOf = (name: string | undefined) => string

const escaped = (text: string) =>
  plainLine(text).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`)

/** `content` is markup, and attributes are never a user's text. */
function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : value}"`,
  )
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`
}

const text = (x: number, y: number, words: string, style: Attributes = {}) =>
  element('text', { x, y, ...style }, escaped(words))

/** The pieces of a bar from left to right, each with the name that gives its colour. */
function piecesOf({ value, series, parts }: Bar, axis: Axis): [string | undefined, number][] {
  return parts && !axis.logarithmic ? Object.entries(parts) : [[series, value.mean]]
}

/** A bar says "this much from zero", which is untrue on a logarithmic axis, so there it is a dot. */
function drawBar(bar: Bar, unit: string, axis: Axis, y: number, colourOf: ColourOf): string[] {
  const xOf = (value: number) => axis.place(value) * size.plot
  let reached = 0
  const marks = piecesOf(bar, axis).map(([name, amount]) => {
    const fill = colourOf(name)
    if (axis.logarithmic) return element('circle', { cx: xOf(amount), cy: y, r: 5, fill })
    const x = xOf(reached)
    reached += amount
    return element('rect', { x, y: y - 7, width: xOf(reached) - x, height: 14, fill })
  })
  const { mean, low, high } = bar.value
  const figure = `${formatSi(mean, unit)} ${formatMargin(bar.value)}`.trim()
  const drawn = [...marks, text(size.plot + 10, y + 4, figure)]
  if (low === null || high === null) return drawn
  const whisker = `M${xOf(low).toFixed(1)} ${y - 4}v8m0 -4H${xOf(high).toFixed(1)}m0 -4v8`
  return [...drawn, element('path', { d: whisker, stroke: ink.text, fill: 'none' })]
}

/** Its origin is the top of the first row, at the left end of the axis. */
function drawPanel({ title, unit, bars }: Panel, axis: Axis, colourOf: ColourOf): string[] {
  const bottom = bars.length * size.row
  const grid = axis.ticks.flatMap((tick) => {
    const x = axis.place(tick) * size.plot
    const label = tick === 0 ? '0' : formatSi(tick, unit).replace(/\.0+ /, ' ')
    return [
      element('line', { x1: x, x2: x, y1: 0, y2: bottom + 4, stroke: ink.grid }),
      text(x, bottom + size.line, label, { 'text-anchor': 'middle', fill: ink.quiet }),
    ]
  })
  return [
    text(0, -9, axis.logarithmic ? `${title} (log scale)` : title, { 'font-weight': 'bold' }),
    ...grid,
    ...bars.flatMap((bar, row) =>
      bar ? drawBar(bar, unit, axis, (row + 0.5) * size.row, colourOf) : [],
    ),
  ]
}

/** A long label loses its middle, since names of one family differ at their ends. */
function shortened(label: string): string {
  const letters = [...label]
  if (letters.length <= longestLabel) return label
  const half = longestLabel / 2
  return `${letters.slice(0, half - 1).join('')}…${letters.slice(-half).join('')}`
}

/** The root element has a numeric `width` and `height`. A panel with no bar is left out. */
export function chartToSvg({ title, labels, panels, caption }: Chart): string {
  const { margin, row, line, character } = size
  const plotted = panels.flatMap((panel) => {
    const bars = panel.bars.filter((bar) => !!bar)
    if (bars.length === 0) return []
    const axis = axisFor(bars.map(({ value }) => value))
    return [{ panel, axis, pieces: bars.flatMap((bar) => piecesOf(bar, axis)) }]
  })
  const legend = unique(plotted.flatMap(({ pieces }) => pieces.map(([name]) => name)))
  const colourOf: ColourOf = (name) =>
    name === undefined ? plainBar : (palette[legend.indexOf(name) % palette.length] as string)

  const shown = labels.map(shortened)
  const longest = shown.reduce((most, { length }) => Math.max(most, length), 0)
  const left = margin + longest * character + 24
  const panelWidth = size.plot + size.figure
  const width = Math.max(left + plotted.length * panelWidth, leastWidth)
  const top = margin + 52
  const legendTop = top + labels.length * row + 2.6 * line
  const captionTop = legendTop + legend.length * line
  const lines = caption.flatMap((words) => wrapLines(words, (width - 2 * margin) / character))
  const height = Math.ceil(captionTop + (lines.length - 1) * line + margin)

  const stripe = { x: margin / 2, width: width - margin, height: row, fill: ink.stripe }
  const body = [
    element('title', {}, escaped(title)),
    element('desc', {}, escaped(caption.join('; '))),
    element('rect', { width, height, fill: '#ffffff' }),
    text(margin, margin + 12, title, { 'font-size': 16, 'font-weight': 'bold' }),
    ...shown.flatMap((label, i) => [
      ...(i % 2 === 0 ? [element('rect', { ...stripe, y: top + i * row })] : []),
      text(left - 12, top + (i + 0.5) * row + 4, label, { 'text-anchor': 'end' }),
    ]),
    ...plotted.map(({ panel, axis }, i) => {
      const transform = `translate(${left + i * panelWidth} ${top})`
      return element('g', { transform }, drawPanel(panel, axis, colourOf).join('\n'))
    }),
    ...legend.flatMap((name, i) => {
      const y = legendTop + i * line
      const swatch = { x: margin, y: y - 10, width: 11, height: 11, fill: colourOf(name) }
      return [element('rect', swatch), text(margin + 17, y, name)]
    }),
    ...lines.map((words, i) => text(margin, captionTop + i * line, words, { fill: ink.quiet })),
  ]
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'font-family': 'Helvetica, Arial, sans-serif',
    'font-size': 12,
    fill: ink.text,
  }
  return `${element('svg', root, `\n${body.join('\n')}\n`)}\n`
}
