import { companion } from './companion.js'
import { energibridge } from './energibridge.js'
import { perfStat } from './perf-stat.js'
import { powerGadget } from './power-gadget.js'
import { hwinfo, powerTable } from './power-table.js'
import { powerjoular } from './powerjoular.js'
import { powermetrics } from './powermetrics.js'
import type { Reader } from './source.js'
import { turbostat } from './turbostat.js'

/** The formats that are read line by line. Of two that recognise a line, the earlier has it. */
export const readers: readonly Reader[] = [
  companion,
  hwinfo,
  powerGadget,
  perfStat,
  turbostat,
  powermetrics,
  powerjoular,
  energibridge,
  powerTable,
]

/** turbostat's preamble is the longest: several lines for each CPU. */
export const searchedLines = 20_000
const longestHeader = 100_000

export function readerOf(text: string): Reader | undefined {
  return text.length > longestHeader ? undefined : readers.find((each) => each.recognises(text))
}
