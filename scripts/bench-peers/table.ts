import type { Timing } from './race.js'

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2
}

/** The contestant that a row is held against: the ratio is the row's time over that one's. */
function referenceOf(id: string): string | undefined {
  const [operation = '', who] = id.split(': ')
  if (who === 'one thread') return `${operation}: pool of two`
  if (who !== 'curvewatt') return `${operation}: curvewatt`
  if (operation.endsWith('four steps')) return 'P-256 derive: noble'
  return `${operation.replace(/(batch|collapsed)$/, 'derive')}: curvewatt`
}

/** Median microseconds, and the median of the ratios within each round. */
function cell(timings: readonly Timing[], id: string): string {
  const own = timings.find((timing) => timing.id === id)
  if (!own) return '–'
  const micros = median(own.rounds)
  const time = micros < 100 ? micros.toFixed(1) : micros.toFixed(0)
  const reference = timings.find((timing) => timing.id === referenceOf(id) && timing !== own)
  if (!reference) return time
  const ratio = median(own.rounds.map((value, round) => value / (reference.rounds[round] ?? 0)))
  return `${time} (${ratio.toFixed(ratio < 10 ? 2 : 1)}×)`
}

/** A Markdown table with a column for each runtime. */
export function formatTable(columns: ReadonlyMap<string, readonly Timing[]>): string {
  const ids = new Set([...columns.values()].flatMap((timings) => timings.map(({ id }) => id)))
  const rows = [
    ['µs per operation', ...columns.keys()],
    ['---', ...[...columns].map(() => '---:')],
    ...[...ids].map((id) => [id, ...[...columns.values()].map((timings) => cell(timings, id))]),
  ]
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0))
  return rows
    .map((row) => `| ${row.map((text, i) => text.padEnd(width(i))).join(' | ')} |`)
    .join('\n')
}
