/** The commonest delimiter in a line. A space stands for any run of white space. */
export function delimiterOf(line: string): string {
  const count = (delimiter: string) => line.split(delimiter).length
  const best = ['\t', ';', '|', ','].reduce((a, b) => (count(b) > count(a) ? b : a))
  return count(best) > 1 ? best : ' '
}

const quotedCell = / *"[^"]*(?:""[^"]*)*" */y

/**
 * The cells of one line. Traces are looser than CSV: people pad quoted cells to line them up, and
 * other output runs into rows. No cell spans lines, so a stray quote spoils only its own row.
 */
export function cellsOf(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  const cells: string[] = []
  const hasQuotes = text.includes('"')
  for (let start = 0, end = 0; end < text.length; start = end + 1) {
    let quoted = ''
    quotedCell.lastIndex = start
    if (hasQuotes && quotedCell.test(text)) {
      const close = text.lastIndexOf('"', quotedCell.lastIndex - 1)
      quoted = text.slice(text.indexOf('"', start) + 1, close)
      if (quoted.includes('"')) quoted = quoted.replaceAll('""', '"')
      start = quotedCell.lastIndex
    }
    end = text.indexOf(delimiter, start)
    if (end < 0) end = text.length
    cells.push(quoted + text.slice(start, end))
  }
  return cells
}
