import { codedError } from '../../errors.js'
import { companionFormat, explainSilence, RaplCounters, zoneOfColumn } from '../meters/rapl.js'
import { GrowingSeries } from '../meters/series.js'
import { lineError, type Reader } from './source.js'
import { backwardsError } from './steps.js'
import { Table } from './table.js'

/** The output of `curvewatt-rapl`: a time, then each zone's counter in microjoules. */
export const companion: Reader = {
  format: 'curvewatt-rapl',
  mark: /^(?=.*\btime.ms\b).*-rapl[\w-]*:\d/i,
  read(source, header) {
    for (const { text, number } of source.lines()) {
      if (number >= header.number) break
      const format = /curvewatt-rapl\/\d+/.exec(text)?.[0] ?? companionFormat
      if (format !== companionFormat) throw companionVersionError(format)
    }
    const table = new Table(source, header)
    const timeColumn = table.require('time_ms')
    const columns = table.columns.filter(({ name }) => zoneOfColumn(name))
    const zones = columns.flatMap(({ name }) => zoneOfColumn(name.toLowerCase()) ?? [])
    const series = new GrowingSeries()
    let counters: RaplCounters | undefined
    let last = { time: Number.NEGATIVE_INFINITY, line: header.number }
    for (const row of table.rows(columns)) {
      const time = table.epochMs(row, timeColumn, 1)
      if (time < last.time) throw backwardsError(row.line)
      if (time === last.time) continue
      last = { time, line: row.line }
      const readings = columns.map((column) => table.number(row, column))
      counters ??= new RaplCounters(zones, readings)
      if (row.afterHeader) counters.breakSeries()
      const sample = counters.next(time, readings)
      if (sample?.watts === null && series.times.length > 0) {
        source.warn('the step that ends here is unknown, and was left out.', row.line)
      }
      if (sample) series.add(sample)
    }
    if (!counters) throw lineError(header.number, 'no samples follow this header.')
    if (series.times.length < 2) {
      const failure = last.time > series.lastTime && explainSilence(counters)
      if (failure) throw failure
    } else if (last.time - series.lastTime > 1000) {
      source.warn('the counters had stopped, so the end of the recording was left out.', last.line)
    }
    return { ...series, scope: counters.scope, clock: 'utc', clockErrorMs: 2 }
  },
}

export function companionVersionError(format: string): Error {
  return codedError(
    'companion-version',
    `These samples are in the format ${format}, and this version reads ${companionFormat}. Use the curvewatt-rapl of the same release.`,
  )
}
