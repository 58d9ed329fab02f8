import { median } from '../../src/measure/statistics.js'
import { operationOf, type Timing } from './race.js'

/** How rounds become one time. Every ratio is of two such times. */
export type Summary = (rounds: readonly number[]) => number

export const typical: Summary = median

/** The nearest that a shared machine comes to an idle one. */
export const fastest: Summary = (rounds) => Math.min(...rounds)

function cell(timings: readonly Timing[], id: string, summary: Summary): string {
  const own = timings.find((timing) => timing.id === id)
  if (!own) return '–'
  const micros = summary(own.rounds)
  const time = micros.toFixed(micros < 100 ? 1 : 0)
  const against = own.against ?? `${operationOf(own)}: curvewatt`
  const reference = timings.find((timing) => timing.id === against && timing !== own)
  if (!reference) return time
  const ratio = micros / summary(reference.rounds)
  return `${time} (${ratio.toFixed(ratio < 10 ? 2 : 1)}×)`
}

/** A Markdown table with a column for each runtime. */
export function formatTable(
  columns: ReadonlyMap<string, readonly Timing[]>,
  summary: Summary,
): string {
  const ids = new Set([...columns.values()].flatMap((timings) => timings.map(({ id }) => id)))
  const rows = [
    ['µs per operation', ...columns.keys()],
    ['---', ...[...columns].map(() => '---:')],
    ...[...ids].map((id) => [
      id,
      ...[...columns.values()].map((timings) => cell(timings, id, summary)),
    ]),
  ]
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows
    .map((row) => `| ${row.map((text, i) => text.padEnd(width(i))).join(' | ')} |`)
    .join('\n')
}
