import { median } from '../../src/measure/report/statistics.js'
import type { Timing } from './race.js'

/** The contestant that a row is held against: the ratio is the row's time over that one's. */
function referenceOf(id: string): string {
  const [operation = '', who] = id.split(': ')
  if (who === 'one thread') return `${operation}: pool of two`
  if (who !== 'curvewatt') return `${operation}: curvewatt`
  if (operation.endsWith('four steps')) return 'P-256 derive: noble'
  return `${operation.replace(/(batch|collapsed)$/, 'derive')}: curvewatt`
}

/** How rounds become one time, and one ratio of two contestants' times. */
export interface Summary {
  time(rounds: readonly number[]): number
  ratio(rounds: readonly number[], reference: readonly number[]): number
}

export const typical: Summary = {
  time: median,
  ratio: (rounds, reference) => median(rounds.map((time, round) => time / (reference[round] ?? 0))),
}

/** The nearest that a shared machine comes to an idle one. */
export const fastest: Summary = {
  time: (rounds) => Math.min(...rounds),
  ratio: (rounds, reference) => Math.min(...rounds) / Math.min(...reference),
}

function cell(timings: readonly Timing[], id: string, summary: Summary): string {
  const own = timings.find((timing) => timing.id === id)
  if (!own) return '–'
  const micros = summary.time(own.rounds)
  const time = micros.toFixed(micros < 100 ? 1 : 0)
  const reference = timings.find((timing) => timing.id === referenceOf(id) && timing !== own)
  if (!reference) return time
  const ratio = summary.ratio(own.rounds, reference.rounds)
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
