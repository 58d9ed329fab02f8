import { codedError } from '../../errors.js'
import { joulesOfMicrojoules, meteredZones } from '../readings/rapl.js'
import type { Legend } from '../readings/reading.js'
import { startsWithDigit } from './lines.js'
import type { Reader } from './source.js'
import { type Column, tableParser } from './table.js'
import { countedTimes } from './time-column.js'

/** The first line that the companion prints. */
const companionFormat = 'curvewatt-rapl/1'

/** The zone that a column's title describes as `id/name/range`. */
function zonesOf(column: Column) {
  const [, id, name, range] = /^([^/]+)\/([^/]+)\/(\d*)$/.exec(column.name.toLowerCase()) ?? []
  return id && name ? [{ id, name, range: Number(range) || Number.NaN, column }] : []
}

function checkVersion(text: string): void {
  const format = /^\W*(curvewatt-rapl\/\d+)/.exec(text)?.[1] ?? companionFormat
  if (format === companionFormat) return
  throw codedError(
    'companion-version',
    `These samples are in the format ${format}, and this version reads ${companionFormat}. Use the curvewatt-rapl of the same release.`,
  )
}

/** The output of `curvewatt-rapl`: a time, then each zone's counter in microjoules. */
export const companion: Reader = {
  format: 'curvewatt-rapl',
  recognises: (text) => /^(?=.*\btime.ms\b).*-rapl[\w-]*:\d/i.test(text),
  open: (source, marked) =>
    tableParser(source, companion, marked, {
      takes({ text }) {
        if (!startsWithDigit(text)) checkVersion(text)
        return false
      },
      rowsUnder(table) {
        const times = countedTimes(table, table.require('time_ms'), 'ms')
        const { zones, channels, scope } = meteredZones(table.columns.flatMap(zonesOf))
        const columns = zones.map(({ column }) => column)
        const legend: Legend = {
          channels,
          scope,
          clock: 'utc',
          clockErrorMs: 2,
          pace: 'catches-up',
        }
        return (row) => {
          const values = table.values(row, columns).map(joulesOfMicrojoules)
          const time = times.timeOf(row)
          source.add({ legend, values, time, line: row.line, restarts: row.afterHeader })
        }
      },
    }),
}
