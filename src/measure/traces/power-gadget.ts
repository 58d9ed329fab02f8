import { NumberReader } from './numbers.js'
import { lineError, type Reader } from './source.js'
import { Steps } from './steps.js'
import { type Row, Table } from './table.js'

/** Milliseconds since midnight, from `HH:MM:SS:mmm`. */
function timeOfDay(cell = ''): number {
  const parts = /^\s*(\d\d?):(\d\d):(\d\d)[:.,](\d{3})\s*$/.exec(cell)?.slice(1).map(Number)
  const [hours = Number.NaN, minutes = 0, seconds = 0, ms = 0] = parts ?? []
  return ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms
}

/** Intel Power Gadget. Its time and energy both count from zero, before the first row. */
export const powerGadget: Reader = {
  format: 'power-gadget',
  mark: /cumulative.(processor|package).energy.\d ?\(joules\)(?! *=)/i,
  read(source, header) {
    const table = new Table(source, header)
    const elapsed = table.require('Elapsed Time (sec)')
    const systemTime = table.find('System Time')
    const packages = table.findAll(/^cumulative(processor|package)energy\d+\(joules\)$/)
    const drams = table.findAll(/^cumulativedramenergy\d+\(joules\)$/)
    if (packages.length === 0) throw lineError(header.number, 'the header has no energy column.')

    let footerJoules: number | undefined
    let inFooter = false
    const isSample = ({ cells, afterHeader, line }: Row) => {
      const text = cells.join(' ')
      if (afterHeader) throw lineError(line, 'a second recording starts here. Split the file.')
      inFooter ||= /^\s*total|=/i.test(text)
      const figure =
        inFooter && /(?:processor|package) energy_\d+ \(joules\) = ([\d.,]+)/i.exec(text)
      if (figure) {
        const joules = new NumberReader([], ';').read(figure[1] ?? '', line, 'the footer')
        footerJoules = (footerJoules ?? 0) + joules
      }
      return !inFooter
    }

    const steps = new Steps(source)
    let origin: number | undefined
    let before = { joules: 0, dram: 0 }
    for (const row of table.rows([elapsed, ...packages, ...drams], isSample)) {
      const ms = table.time(row, elapsed) * 1000
      if (origin === undefined) {
        origin = timeOfDay(systemTime && row.cells[systemTime.index]) - ms
        steps.skipTo(origin || 0, row.line)
      }
      const now = { joules: table.sum(row, packages), dram: table.sum(row, drams) }
      // The column is a running total, so the next row makes up for a missing value.
      if (Number.isNaN(now.joules)) continue
      if (now.joules < before.joules) {
        throw lineError(row.line, 'the cumulative energy falls. Put the rows in order of time.')
      }
      const apart = { dram: now.dram - before.dram }
      steps.add((origin || 0) + ms, now.joules - before.joules, row.line, apart)
      before = now
    }
    if (footerJoules && Math.abs(footerJoules - before.joules) > 0.005 * footerJoules + 0.001) {
      source.warn(
        `The footer says ${footerJoules} J, and the rows, which were used, ${before.joules} J.`,
      )
    }
    const clock = Number.isNaN(origin) ? 'elapsed' : 'time-of-day'
    return { ...steps.series, scope: 'package', clock, clockErrorMs: 20 }
  },
}
