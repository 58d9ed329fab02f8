import type { Channel, Legend } from '../readings/reading.js'
import type { Reader } from './source.js'
import { tableParser } from './table.js'
import { countedTimes } from './time-column.js'

/** 32 bits of the usual unit: 61 µJ on Intel and 15 µJ on AMD. The file does not give the range. */
const intelCounter = { unit: 'counter', range: 262_144, rangeIsInferred: true } as const
const amdCounter = { ...intelCounter, range: 65_536 }

/** The columns that can be the main one, in order of preference, and then DRAM. */
const known: readonly Channel[] = [
  { name: 'PACKAGE_ENERGY (J)', scope: 'package', hardware: 'package', ...intelCounter },
  { name: 'CPU_ENERGY (J)', scope: 'package', hardware: 'package', ...amdCounter },
  { name: 'CPU_POWER (Watts)', scope: 'CPU', unit: 'held-watts' },
  { name: 'SYSTEM_POWER (Watts)', scope: 'system', unit: 'held-watts' },
  { name: 'DRAM_ENERGY (J)', scope: 'dram', ...intelCounter },
]
const unitMended = Date.UTC(2024, 2)

/** EnergiBridge. `Time` stamps each reading; `Delta` is the wait after it, and is not used. */
export const energibridge: Reader = {
  format: 'energibridge',
  // It spells out `Watts`. A table with `(W)` is some other meter's.
  recognises: (text) =>
    /^(?=.*\btime\b)(?=.*(\bdelta\b|cpu.usage.0))(?!.*[([]m?W[)\]])/i.test(text),
  open: (source, marked) =>
    tableParser(source, energibridge, marked, {
      takes: ({ text }) => /^\W*(received ctrl\+c|energy consumption in joules)/i.test(text),
      rowsUnder(table) {
        const times = countedTimes(table, table.require('Time'), 'ms')
        const present = known.flatMap((channel) =>
          table.findAll(channel.name).map((column) => ({ channel, column })),
        )
        const main = present[0]?.channel
        if (!main || main.scope === 'dram') {
          throw table.headerError(
            'the header has no energy or power column. EnergiBridge leaves them out when it may not read the counters.',
          )
        }
        const columns = present.map(({ column }) => column)
        const legend: Legend = {
          channels: present.map(({ channel }) => channel),
          scope: main.scope,
          clock: 'utc',
          clockErrorMs: 10,
          pace: main.unit === 'counter' ? 'catches-up' : 'steady',
          wholeSystem: main.scope === 'system',
        }
        return (row) => {
          const values = table.values(row, columns)
          const time = times.timeOf(row)
          if (row.afterHeader && main === known[0] && time < unitMended) {
            source.notes.warn(
              'EnergiBridge before March 2024 could use a wrong energy unit on Intel processors.',
            )
          }
          source.add({ legend, values, time, line: row.line, restarts: row.afterHeader })
        }
      },
    }),
}
