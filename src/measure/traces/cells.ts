import { dsvFormat } from 'd3-dsv'

let latest = { delimiter: ',', format: /* @__PURE__ */ dsvFormat(',') }

/** The commonest delimiter in a line. A space stands for any run of white space. */
export function delimiterOf(line: string): string {
  const count = (delimiter: string) => line.split(delimiter).length
  const best = ['\t', ';', '|', ','].reduce((a, b) => (count(b) > count(a) ? b : a))
  return count(best) > 1 ? best : ' '
}

/** The cells of one line. No trace has a cell that spans lines, so a stray quote spoils only its own. */
export function cellsOf(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  if (latest.delimiter !== delimiter) latest = { delimiter, format: dsvFormat(delimiter) }
  // People pad cells to line them up, and CSV allows nothing outside a cell's quotes.
  const tight = text.includes('"') ? text.replace(/ {1,40}"(?: +)?|" +/g, '"') : text
  return latest.format.parseRows(tight)[0] ?? []
}
