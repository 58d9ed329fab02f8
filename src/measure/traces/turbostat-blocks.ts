/** Finds turbostat's summary rows where neither a `CPU` column nor a clock marks them. */

import type { Reading } from '../readings/reading.js'
import { sum } from '../statistics.js'

/** A summary, and a row for each of the most packages that a machine has. */
const longestBlock = 17

const figureOf = ({ values }: Reading) => values[0] as number

/** Whether the first row adds up the others, but for the rounding of each to 0.01. */
function addsUp([summary, ...packages]: readonly Reading[]): boolean {
  if (!summary || packages.length === 0) return false
  const difference = figureOf(summary) - sum(packages.map((row) => figureOf(row) || 0))
  return Math.abs(difference) <= 0.011 * packages.length + 0.002 * figureOf(summary)
}

/**
 * Under a header stands either a summary and a row for each package, or with `--Summary` a run of
 * summaries. The sum tells which. Where a damaged row spoils the sum, the block beside it tells.
 */
export class Blocks {
  readonly #onSummary: (reading: Reading) => void
  #rows: Reading[] = []
  #isRun = false
  /** A block that does not add up, kept until the next is known. */
  #doubtful: readonly Reading[] = []
  /** How many rows the last block had, if it added up. */
  #size = Number.NaN

  constructor(onSummary: (reading: Reading) => void) {
    this.#onSummary = onSummary
  }

  /** A row that has every column. */
  add(reading: Reading): void {
    this.#rows.push(reading)
    if (!this.#isRun && this.#rows.length <= longestBlock) return
    this.#isRun = true
    this.#settle(Number.NaN)
    for (const row of this.#rows.splice(0)) this.#onSummary(row)
  }

  /** At a header. `hasCpuRows` says that rows for single CPUs were seen, as they never are in a run. */
  endBlock(hasCpuRows: boolean): void {
    const rows = this.#rows.splice(0)
    this.#isRun = false
    if (!rows[0]) return
    const isBlock = hasCpuRows || addsUp(rows)
    this.#settle(isBlock ? rows.length : Number.NaN)
    if (isBlock || Math.abs(rows.length - this.#size) <= 1) this.#onSummary(rows[0])
    else this.#doubtful = rows
    this.#size = isBlock ? rows.length : Number.NaN
  }

  /** An unreadable line after a whole block was most likely the next header. */
  meetOddLine(): void {
    if (!this.#isRun && addsUp(this.#rows)) this.endBlock(false)
  }

  /** At the end of a recording, after its last block. */
  end(): void {
    this.#settle(Number.NaN)
    this.#size = Number.NaN
  }

  #settle(nextSize: number): void {
    const rows = this.#doubtful
    this.#doubtful = []
    const isBlock = Math.abs(rows.length - nextSize) <= 1
    for (const row of isBlock ? rows.slice(0, 1) : rows) this.#onSummary(row)
  }
}
