import type { Channel, Legend } from '../readings/reading.js'
import { sum } from '../statistics.js'
import { stampReader } from './dates.js'
import { printedNumber } from './numbers.js'
import type { Reader } from './source.js'
import { type Column, tableParser } from './table.js'
import { countedTimes } from './time-column.js'

const countersOf = (scope: string, columns: readonly Column[]) =>
  columns.map(({ name }): Channel => ({ scope, name, unit: 'counter' }))

/** Intel Power Gadget. Its time and energy both count from zero, before the first row. */
export const powerGadget: Reader = {
  format: 'power-gadget',
  recognises: (text) => /cumulative.(processor|package).energy.\d ?\(joules\)(?! *=)/i.test(text),
  open(source, marked) {
    /** The totals of the recording under the latest header. */
    let totals: { rows: number; footer?: number; footerLine?: number } = { rows: 0 }
    function checkFooter(): void {
      const { rows, footer, footerLine } = totals
      totals = { rows: 0 }
      if (!footer || Math.abs(footer - rows) <= 0.005 * footer + 0.001) return
      const warning = `the footer says ${footer} J, and the rows, which were used, ${rows} J.`
      source.notes.warn(warning, footerLine)
    }

    return tableParser(source, powerGadget, marked, {
      onHeader: checkFooter,
      end: checkFooter,
      takes({ text, number }) {
        if (!/^\W*[a-z][^=]*=/i.test(text)) return false
        const figure = /(?:processor|package) energy_\d+ \(joules\) = (\d+([.,]\d+)?)/i.exec(text)
        if (figure) {
          totals.footer =
            (totals.footer ?? 0) + printedNumber(figure[1] ?? '', number, 'the footer')
          totals.footerLine = number
        }
        return true
      },
      rowsUnder(table) {
        const elapsed = countedTimes(table, table.require('Elapsed Time (sec)'), 's')
        const systemTime = table.find('System Time')
        const packages = table.findAll(/^cumulative(processor|package)energy\d+\(joules\)$/)
        const drams = table.findAll(/^cumulativedramenergy\d+\(joules\)$/)
        if (packages.length === 0) throw table.headerError('the header has no energy column.')
        const columns = [...packages, ...drams]
        const shared = {
          channels: [...countersOf('package', packages), ...countersOf('dram', drams)],
          scope: 'package',
          clockErrorMs: 20,
          pace: 'catches-up',
        } as const
        let legend: Legend
        let origin = 0

        return (row) => {
          const { line } = row
          const values = table.values(row, columns)
          const ms = elapsed.timeOf(row)
          if (row.afterHeader) {
            const cell = (systemTime && row.cells[systemTime.index]) ?? ''
            const isDated = /^\s*\d\d?:\d\d:\d\d[:.,]\d{3}\s*$/.test(cell)
            origin = isDated ? stampReader()(cell, line).time - ms : 0
            legend = { ...shared, clock: isDated ? 'time-of-day' : 'elapsed' }
            source.add({ legend, values: values.map(() => 0), time: origin, line, restarts: true })
          }
          totals.rows = sum(values.slice(0, packages.length)) || totals.rows
          source.add({ legend, values, time: origin + ms, line })
        }
      },
    })
  },
}
