/** The frame of a picture that the library does not draw: a title, a legend and a caption. */

import { type ComponentChildren, render } from 'preact'
import { plainLine, wrapLines } from '../../../src/measure/report/figures.js'
import type { KeyItem } from '../ui/parts.js'

export interface Sheet {
  readonly title: string
  /** Drawn from its own origin, in a box of this size. */
  readonly drawing: ComponentChildren
  readonly width: number
  readonly height: number
  readonly legend: readonly KeyItem[]
  /** Paragraphs. */
  readonly caption: readonly string[]
}

export const ink = { text: '#1a1a1a', quiet: '#555555' }

/** In pixels. The width of a character is a safe guess, since the reader's font is unknown. */
const [margin, titleHeight, lineHeight, character] = [20, 36, 19, 6.8]

function serialise(svg: ComponentChildren): string {
  const holder = document.createElement('div')
  render(svg, holder)
  return `${new XMLSerializer().serializeToString(holder.firstChild as Node)}\n`
}

/** Pictures are light whatever the page's theme, since they end up on paper and in slides. */
export function sheetToSvg({ title, drawing, width, height, legend, caption }: Sheet): string {
  const longest = legend.reduce((most, { label }) => Math.max(most, label.length), 0)
  const itemWidth = Math.min(longest * character + 44, width)
  const perRow = Math.floor(width / itemWidth)
  const legendTop = titleHeight + height + 12
  const captionTop = legendTop + (Math.ceil(legend.length / perRow) + 1) * lineHeight
  const lines = caption.flatMap((words) => wrapLines(plainLine(words), width / character))
  const size = {
    width: width + 2 * margin,
    height: captionTop + (lines.length - 1) * lineHeight + 2 * margin,
  }
  return serialise(
    <svg
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="img"
      font-family="Helvetica, Arial, sans-serif"
      font-size={12}
      fill={ink.text}
    >
      <title>{plainLine(title)}</title>
      <rect {...size} fill="#ffffff" />
      <g transform={`translate(${margin} ${margin})`}>
        <text y={12} font-size={16} font-weight="bold">
          {plainLine(title)}
        </text>
        <g transform={`translate(0 ${titleHeight})`}>{drawing}</g>
        {legend.map(({ label, fill, mark }, index) => {
          const [column, row] = [index % perRow, Math.floor(index / perRow)]
          return (
            <g transform={`translate(${column * itemWidth} ${legendTop + row * lineHeight})`}>
              <rect width={20} height={15} fill={fill} />
              <text x={10} y={11} font-size={10} text-anchor="middle">
                {mark}
              </text>
              <text x={26} y={12}>
                {plainLine(label)}
              </text>
            </g>
          )
        })}
        {lines.map((words, index) => (
          <text y={captionTop + index * lineHeight} fill={ink.quiet}>
            {words}
          </text>
        ))}
      </g>
    </svg>,
  )
}
