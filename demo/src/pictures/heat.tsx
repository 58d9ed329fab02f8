import { plainLine } from '../../../src/measure/report/figures.js'
import type { HeatMap } from '../results/heat-map.js'
import { ink, sheetToSvg } from './sheet.js'

const [nameWidth, cellWidth, headHeight, cellHeight] = [130, 96, 24, 48]

export function heatPicture(map: HeatMap, caption: readonly string[]): string {
  const leftOf = (column: number) => nameWidth + column * cellWidth
  const drawing = (
    <g text-anchor="middle">
      {map.columns.map((name, column) => (
        <text x={leftOf(column + 0.5)} y={14} font-weight="bold">
          {name}
        </text>
      ))}
      {map.rows.map(({ name, cells }, row) => (
        <g transform={`translate(0 ${headHeight + row * cellHeight})`}>
          <text y={27} text-anchor="start" font-weight="bold">
            {plainLine(name)}
          </text>
          {cells.map(
            (cell, column) =>
              cell && (
                <g transform={`translate(${leftOf(column + 0.5)} 0)`} fill={cell.ink}>
                  <rect
                    x={2 - cellWidth / 2}
                    width={cellWidth - 4}
                    height={cellHeight - 4}
                    fill={cell.fill}
                    stroke={cell.isExtreme ? ink.text : 'none'}
                    stroke-width={2}
                  />
                  <text y={20} font-weight="bold">
                    {cell.figure}
                  </text>
                  <text y={35} font-size={10}>
                    {cell.detail}
                  </text>
                </g>
              ),
          )}
        </g>
      ))}
    </g>
  )
  const names = map.glossary.map(({ name, description }) => `${name}: ${description}`)
  return sheetToSvg({
    title: map.title,
    drawing,
    width: Math.max(leftOf(map.columns.length), 640),
    height: headHeight + map.rows.length * cellHeight,
    legend: map.key,
    caption: [`${names.join('. ')}.`, ...caption],
  })
}
