/**
 * The one description of a chart. It is plain data, with every axis and word decided, so that a
 * screen and an SVG show the same. Any text in it may be a user's.
 */

import { assertOptions } from '../../options.js'
import { formatMargin, formatNumber, formatSi } from '../report/figures.js'
import type { Estimate } from '../report/report.js'
import { type Axis, axisFor } from './chart-axis.js'

export interface Chart {
  readonly title: string
  readonly panels: readonly Panel[]
  /** Paragraphs under the panels: the machine, the method and the warnings. */
  readonly notes: readonly string[]
}

export type Panel = BarPanel | LinePanel | GridPanel

interface Titled {
  /** What the option `panels` calls it. Several may share a name. */
  readonly name: string
  readonly title: string
  /** An SVG leaves it out unless `panels` names it. */
  readonly onRequest?: boolean
}

export interface Bar {
  readonly label: string
  /** Null keeps the row, with no bar. */
  readonly value: Estimate | null
  /** The part of the mean that is spent on sending, which is stacked on the rest in stripes. */
  readonly sending?: number
  /** Which colour, counted from 0. Colour may only repeat what the label says. */
  readonly tone?: number
  /** Written after the figure. */
  readonly remark?: string
}

/** A length means nothing on a logarithmic axis, so there a dot stands for the bar. */
export interface BarPanel extends Titled {
  readonly kind: 'bars'
  readonly axis: Axis
  readonly bars: readonly (Bar & { readonly figure: string })[]
}

/** A CSS colour with what it stands for, and a sign that is written on it. */
export interface Swatch {
  readonly label: string
  readonly fill: string
  readonly mark?: string
}

export interface Line {
  /** Gives it a colour, a dash and a place in the key. Without one it is drawn in ink. */
  readonly label?: string
  /** A y of NaN breaks the line. */
  readonly points: readonly (readonly [x: number, y: number])[]
  /** The lengths of dashes and gaps, in widths of the line. */
  readonly dash?: readonly number[]
}

export interface LinePanel extends Titled {
  readonly kind: 'lines'
  readonly x: Axis
  readonly y: Axis
  readonly lines: readonly Line[]
  /** Points that are numbered from 1 and explained in the key. */
  readonly marks: readonly { readonly x: number; readonly y: number; readonly label: string }[]
  /** Stretches of x that are shaded behind the lines. */
  readonly bands: readonly (Swatch & { readonly from: number; readonly to: number })[]
  readonly key: readonly Swatch[]
}

/** A heat map. `ink` is the colour of a cell's text. */
export interface GridPanel extends Titled {
  readonly kind: 'grid'
  readonly columns: readonly string[]
  readonly rows: readonly {
    readonly label: string
    readonly cells: readonly (Record<'figure' | 'detail' | 'fill' | 'ink', string> | null)[]
  }[]
  readonly key: readonly Swatch[]
}

/** `unit` is `×` for ratios, or one that takes SI prefixes. */
export function barPanel(given: Titled & { unit: string; bars: readonly Bar[] }): BarPanel {
  assertOptions(given, ['name', 'title', 'onRequest', 'unit', 'bars'])
  const { unit, bars, title, ...rest } = given
  const means = bars.flatMap(({ value }) => value?.mean ?? [])
  const beside = bars.flatMap(({ value, sending = 0 }) =>
    value ? [value.high ?? value.mean, value.mean - sending] : [],
  )
  const axis = axisFor(means, unit, { beside })
  function figureOf({ value, sending, remark }: Bar): string {
    if (!value) return remark ?? 'no figure'
    const mean = unit === '×' ? `${formatNumber(value.mean)}×` : formatSi(value.mean, unit)
    const share =
      sending && axis.logarithmic && `${Math.round((100 * sending) / value.mean) || '<1'}% sending`
    return [`${mean} ${formatMargin(value)}`.trim(), share, remark].filter(Boolean).join(', ')
  }
  const figured = bars.map((bar) => ({ ...bar, figure: figureOf(bar) }))
  return {
    kind: 'bars',
    ...rest,
    title: title + (axis.logarithmic ? ' (log scale)' : ''),
    axis,
    bars: figured,
  }
}

/** These tell lines apart in grey. */
const dashes = [
  [],
  [5, 2],
  [1, 1.5],
  [6, 1.5, 1, 1.5],
  [2.5, 2.5],
  [11, 2],
  [4, 1, 1, 1, 1, 1],
  [1, 4],
]
export const mostLines = 8

interface LineOptions extends Titled, Partial<Pick<LinePanel, 'marks' | 'bands' | 'key'>> {
  readonly lines: readonly Line[]
  readonly x: { readonly unit: string; readonly from: number; readonly to: number }
  /** `from` is a value that the axis must reach: 0 keeps it linear. */
  readonly y: { readonly unit: string; readonly from?: number }
}

/** The title should name both axes. */
export function linePanel(given: LineOptions): LinePanel {
  assertOptions(given, ['name', 'title', 'onRequest', 'lines', 'x', 'y', 'marks', 'bands', 'key'])
  const heights = given.lines.flatMap(({ points }) => points.map(([, y]) => y))
  const headroom = heights.map((height) => 1.02 * height)
  const x = axisFor([given.x.from, given.x.to], given.x.unit, { tight: true })
  const y = axisFor([...heights, given.y.from ?? Number.NaN], given.y.unit, { beside: headroom })
  const lines = given.lines.map((line, i) => ({ dash: dashes[i % mostLines], ...line }))
  const logarithmic = [x.logarithmic && 'x', y.logarithmic && 'y'].filter(Boolean).join(' and ')
  const title = given.title + (logarithmic && ` (log scale in ${logarithmic})`)
  return { kind: 'lines', marks: [], bands: [], key: [], ...given, title, x, y, lines }
}
