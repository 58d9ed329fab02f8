import { dsvFormat } from 'd3-dsv'

const formats = new Map<string, ReturnType<typeof dsvFormat>>()

/** The commonest delimiter in a line. A space stands for any run of white space. */
export function delimiterOf(line: string): string {
  const count = (delimiter: string) => line.split(delimiter).length
  const best = ['\t', ';', '|', ','].reduce((a, b) => (count(b) > count(a) ? b : a))
  return count(best) > 1 ? best : ' '
}

/** The cells of one line. No trace has a cell that spans lines, so a stray quote spoils only its own. */
export function cellsOf(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  const format = formats.get(delimiter) ?? dsvFormat(delimiter)
  formats.set(delimiter, format)
  // People pad cells to line them up, and CSV allows nothing outside a cell's quotes.
  const tight = text.includes('"') ? text.replace(/ {1,40}"(?: +)?|" +/g, '"') : text
  return format.parseRows(tight)[0] ?? []
}
