/** Each kind of panel in SVG. No meaning rests on colour alone, so all of them read in grey. */

import type { BarPanel, GridPanel, Line, LinePanel, Swatch } from './chart.js'
import { type Axis, placeOn } from './chart-axis.js'
import { lineHeight, rounded, type Sheet, widthOf } from './svg-sheet.js'

export const ink = '#1a1a1a'
const gridInk = '#d9d9d9'
/** Light enough for a black whisker to show on a bar, and dark enough for a line on white. */
const palette = ['#2a9d90', '#6680d1', '#d18a12', '#d4606c', '#a86fcb', '#84888c']
const colourOf = (tone = 0) => palette[tone % palette.length] as string
const [middle, end] = [{ 'text-anchor': 'middle' }, { 'text-anchor': 'end' }]

/** A label, and what draws its sample, 18 points wide, from a left end and a centre line. */
type KeyEntry = readonly [label: string, drawSample: (x: number, y: number) => void]

function drawKey(sheet: Sheet, entries: readonly KeyEntry[]): void {
  let x = 0
  for (const [label, drawSample] of entries) {
    const width = 22 + widthOf(label)
    if (x > 0 && x + width <= sheet.width) sheet.y -= lineHeight
    else x = 0
    drawSample(x, sheet.y + lineHeight / 2)
    sheet.paragraph(label, {}, x + 22)
    x += width + 8
  }
}

function swatchEntry(sheet: Sheet, { label, fill, mark }: Swatch): KeyEntry {
  function drawSample(x: number, y: number): void {
    sheet.add('rect', { x, y: y - 4, width: 18, height: 8, fill })
    if (mark) sheet.write(x + 9, y + 2.7, mark, middle)
  }
  return [label, drawSample]
}

/** The axis along the place that the sheet has got to. A label at either end stays inside. */
function drawXAxis(sheet: Sheet, axis: Axis, xOf: (value: number) => number): void {
  for (const { value, label } of axis.ticks) {
    const [x, half] = [xOf(value), widthOf(label) / 2]
    sheet.add('line', { x1: x, x2: x, y1: sheet.y, y2: sheet.y + 2.5, stroke: ink })
    sheet.write(Math.min(Math.max(x, half), sheet.width - half), sheet.y + 10, label, middle)
  }
  sheet.add('line', { x1: xOf(axis.min), x2: xOf(axis.max), y1: sheet.y, y2: sheet.y, stroke: ink })
  sheet.y += 14
}

/** A dashed line as thick as the bar makes stripes that stay vectors in a PDF. */
function drawStripes(sheet: Sheet, x1: number, x2: number, y: number): void {
  const stripes = { stroke: ink, 'stroke-width': 6, 'stroke-dasharray': '0.4 1.6' }
  sheet.add('line', { x1, x2, y1: y, y2: y, ...stripes, 'stroke-opacity': 0.6 })
  sheet.add('rect', { x: x1, y: y - 3, width: x2 - x1, height: 6, fill: 'none', stroke: ink })
}

export function drawBars(sheet: Sheet, { axis, bars }: BarPanel): void {
  const xOf = (value: number) => placeOn(axis, value) * sheet.width
  for (const { label, figure, value, sending = 0, tone } of bars) {
    if (sheet.paragraph(label) + 4 + widthOf(figure) > sheet.width) sheet.y += lineHeight
    sheet.write(sheet.width, sheet.y - 2, figure, end)
    const [y, fill] = [sheet.y + 3.5, colourOf(tone)]
    sheet.y += 8.5
    if (!value) continue
    const [computed, whole] = [xOf(value.mean - sending), xOf(value.mean)]
    const height = axis.logarithmic ? 1 : 6
    sheet.add('rect', { y: y - height / 2, width: computed, height, fill })
    if (sending) drawStripes(sheet, computed, whole, y)
    if (axis.logarithmic) sheet.add('circle', { cx: whole, cy: y, r: 2.5, fill })
    if (value.low === null || value.high === null) continue
    const d = `M${rounded(xOf(value.low))} ${y - 2}v4m0 -2H${rounded(xOf(value.high))}m0 -2v4`
    sheet.add('path', { d, stroke: ink, 'stroke-width': 0.8, fill: 'none' })
  }
  drawXAxis(sheet, axis, xOf)
  if (!bars.some(({ sending }) => sending)) return
  drawKey(sheet, [
    swatchEntry(sheet, { label: 'Computing', fill: colourOf(bars[0]?.tone) }),
    ['Sending', (x, y) => drawStripes(sheet, x, x + 18, y)],
  ])
}

const strokeOf = ({ label, dash = [] }: Line, tone: number) => ({
  fill: 'none',
  stroke: label ? colourOf(tone) : ink,
  'stroke-width': 1.1,
  'stroke-dasharray': dash.join(' ') || 'none',
})

export function drawLines(sheet: Sheet, { x, y, lines, marks, bands, key }: LinePanel): void {
  const left = 3 + Math.max(...y.ticks.map(({ label }) => widthOf(label)))
  const [top, height] = [sheet.y + 6, Math.min(sheet.width / 2, 160)]
  const xOf = (value: number) => left + placeOn(x, value) * (sheet.width - left)
  const yOf = (value: number) => top + (1 - placeOn(y, value)) * height
  sheet.y = top + height
  for (const { from, to, fill, mark } of bands) {
    const width = xOf(to) - xOf(from)
    sheet.add('rect', { x: xOf(from), y: top, width, height, fill })
    if (mark && widthOf(mark) < width) sheet.write(xOf(from) + width / 2, sheet.y - 3, mark, middle)
  }
  for (const { value, label } of y.ticks) {
    sheet.add('path', { d: `M${left} ${rounded(yOf(value))}H${sheet.width}`, stroke: gridInk })
    sheet.write(left - 3, yOf(value) + 2.5, label, end)
  }
  for (const [tone, line] of lines.entries()) {
    const moves = line.points.map(([across, up], i) => {
      const move = Number.isNaN(line.points[i - 1]?.[1] ?? Number.NaN) ? 'M' : 'L'
      return Number.isNaN(up) ? '' : `${move}${rounded(xOf(across))} ${rounded(yOf(up))}`
    })
    sheet.add('path', { d: moves.join(''), ...strokeOf(line, tone) })
  }
  for (const [i, mark] of marks.entries()) {
    // Neighbours take turns above and below, so that close marks keep their numbers apart.
    const [cx, cy, side] = [xOf(mark.x), yOf(mark.y), i % 2 === 0 ? 1 : -1]
    sheet.add('circle', { cx, cy, r: 1.8 })
    sheet.write(cx + 2 * side, cy + 2.7 + 7 * side, `${i + 1}`, {
      ...middle,
      'font-weight': 'bold',
    })
  }
  drawXAxis(sheet, x, xOf)
  const lineEntries = lines.map(
    (line, tone): KeyEntry => [
      line.label ?? '',
      (x1, y1) => sheet.add('line', { x1, x2: x1 + 18, y1, y2: y1, ...strokeOf(line, tone) }),
    ],
  )
  const numbers = marks.map(({ label }, i) => ({ label, fill: 'none', mark: `${i + 1}` }))
  drawKey(
    sheet,
    lineEntries.filter(([label]) => label),
  )
  drawKey(
    sheet,
    [...key, ...numbers].map((swatch) => swatchEntry(sheet, swatch)),
  )
}

/** Columns that do not fit go on below. */
export function drawGrid(sheet: Sheet, { columns, rows, key }: GridPanel): void {
  const widest = (texts: readonly string[]) => 5 + Math.max(...texts.map(widthOf))
  const left = Math.min(widest(rows.map(({ label }) => label)), sheet.width / 3)
  const words = rows.flatMap(({ cells }) => cells.flatMap((c) => (c ? [c.figure, c.detail] : [])))
  const fitting = Math.max(1, Math.floor((sheet.width - left) / widest([...columns, ...words])))
  const across = Math.ceil(columns.length / Math.ceil(columns.length / fitting))
  const width = (sheet.width - left) / across
  for (let first = 0; first < columns.length; first += across) {
    const shown = <Item>(items: readonly Item[]) => items.slice(first, first + across).entries()
    sheet.y += 12
    for (const [i, name] of shown(columns)) {
      sheet.write(left + (i + 0.5) * width, sheet.y - 3, name, middle)
    }
    for (const { label, cells } of rows) {
      const { y } = sheet
      for (const [i, cell] of shown(cells)) {
        if (!cell) continue
        const [x, style] = [left + i * width, { ...middle, fill: cell.ink }]
        sheet.add('rect', { x, y, width: width - 1, height: 21, fill: cell.fill })
        sheet.write(x + width / 2, y + 9, cell.figure, { ...style, 'font-weight': 'bold' })
        sheet.write(x + width / 2, y + 18, cell.detail, style)
      }
      sheet.paragraph(label, {}, 0, left - 3)
      sheet.y = Math.max(sheet.y, y + 22)
    }
  }
  sheet.y += 3
  drawKey(
    sheet,
    key.map((swatch) => swatchEntry(sheet, swatch)),
  )
}
