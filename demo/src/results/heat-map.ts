/** Coordinates against algorithms, coloured by cost. */

import { algorithms } from 'curvewatt/lab'
import { type Estimate, formatMargin, formatSi, type Report } from 'curvewatt/measure'
import { canvasFont } from '../ui/chart.js'
import { h } from '../ui/dom.js'
import { colour } from '../ui/theme.js'
import { variantParts } from '../workloads/presets.js'

interface Cell {
  readonly figure: string
  readonly margin: string
  readonly fill: string
  readonly ink: string
}

export interface HeatMap {
  readonly title: string
  readonly columns: readonly string[]
  /** A combination that does not exist, or was not run, has no cell. */
  readonly rows: readonly { readonly name: string; readonly cells: (Cell | undefined)[] }[]
}

/** From pale yellow to deep red. No shade in the middle suits either ink, so the ramp skips it. */
function shade(heat: number): Pick<Cell, 'fill' | 'ink'> {
  const dark = heat > 0.6
  const lightness = 0.97 - 0.42 * heat - (dark ? 0.19 : 0)
  const fill = `oklch(${lightness} ${0.04 + 0.14 * Math.min(heat, 0.6)} ${100 - 75 * heat})`
  return { fill, ink: dark ? '#fff' : '#1b1408' }
}

/** Undefined unless the report holds variants of one curve and inversion, and nothing else. */
export function heatMapOf(report: Report, quantity: 'time' | 'energy'): HeatMap | undefined {
  const variants = report.results.flatMap(({ workload, secondsPerOp, energy }) => {
    const parts = variantParts(workload)
    return parts
      ? [{ ...parts, value: quantity === 'time' ? secondsPerOp : energy.grossJoulesPerOp }]
      : []
  })
  const distinct = (part: (variant: (typeof variants)[number]) => string) => [
    ...new Set(variants.map(part)),
  ]
  const [subject, ...others] = distinct(({ curve, inversion }) => `${curve}, with ${inversion}`)
  const systems = distinct(({ coordinates }) => coordinates)
  if (variants.length < report.results.length || others.length > 0 || systems.length < 2) return

  const logs = variants.flatMap(({ value }) => (value ? [Math.log(value.mean)] : []))
  const [least, most] = [Math.min(...logs), Math.max(...logs)]
  const cellOf = (value: Estimate): Cell => ({
    figure: formatSi(value.mean, quantity === 'time' ? 's' : 'J'),
    margin: formatMargin(value),
    ...shade((Math.log(value.mean) - least) / (most - least || 1)),
  })
  const used = distinct(({ algorithm }) => algorithm)
  const columns = algorithms.map(({ name }) => name).filter((name) => used.includes(name))
  const rows = systems.map((name) => ({
    name,
    cells: columns.map((column) => {
      const found = variants.find((v) => v.coordinates === name && v.algorithm === column)
      return found?.value ? cellOf(found.value) : undefined
    }),
  }))
  const what = quantity === 'time' ? 'Time' : 'Energy'
  return { title: `${what} of a scalar multiplication on ${subject}`, columns, rows }
}

export function heatTable({ columns, rows }: HeatMap): HTMLElement {
  const cellOf = (cell: Cell | undefined) => {
    if (!cell) return h('td', { class: 'absent' }, 'none')
    const element = h('td', {}, h('strong', {}, cell.figure), h('small', {}, cell.margin))
    Object.assign(element.style, { background: cell.fill, color: cell.ink })
    return element
  }
  const head = ['Coordinates', ...columns].map((name) => h('th', { scope: 'col' }, name))
  const body = rows.map(({ name, cells }) =>
    h('tr', {}, h('th', { scope: 'row' }, name), cells.map(cellOf)),
  )
  return h('table', { class: 'heat' }, h('thead', {}, h('tr', {}, head)), h('tbody', {}, body))
}

/** The same table as a picture. */
export function heatCanvas({ columns, rows }: HeatMap): HTMLCanvasElement {
  const [width, height, scale] = [118, 52, 2]
  const canvas = h('canvas', {
    width: scale * width * (columns.length + 1),
    height: scale * height * (rows.length + 1),
  })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  context.scale(scale, scale)
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', font: canvasFont(13) })
  const write = (text: string, column: number, row: number, ink = colour('ink')) => {
    context.fillStyle = ink
    context.fillText(text, (column + 0.5) * width, (row + 0.5) * height, width - 8)
  }
  for (const [column, name] of columns.entries()) write(name, column + 1, 0)
  for (const [row, { name, cells }] of rows.entries()) {
    write(name, 0, row + 1)
    for (const [column, cell] of cells.entries()) {
      if (!cell) continue
      context.fillStyle = cell.fill
      context.fillRect((column + 1) * width + 1, (row + 1) * height + 1, width - 2, height - 2)
      write(`${cell.figure} ${cell.margin}`, column + 1, row + 1, cell.ink)
    }
  }
  return canvas
}
