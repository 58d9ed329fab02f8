/** The commonest delimiter in a line. A space stands for any run of white space. */
export function delimiterOf(line: string): string {
  const count = (delimiter: string) => line.split(delimiter).length
  const best = ['\t', ';', '|', ','].reduce((a, b) => (count(b) > count(a) ? b : a))
  return count(best) > 1 ? best : ' '
}

function afterSpaces(text: string, from: number): number {
  let at = from
  while (text[at] === ' ') at++
  return at
}

/** Where the quote at `open` is closed, or -1. A doubled quote stands for itself. */
function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1)
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2)
  return at
}

const unescaped = (quoted: string) => (quoted.includes('"') ? quoted.replaceAll('""', '"') : quoted)

/**
 * The cells of one line. Traces are looser than CSV: people pad quoted cells to line them up, and
 * other output runs into rows. No cell spans lines, so a stray quote spoils only its own row.
 * Cells that are `unused` come back empty, which halves the time of a wide table.
 */
export function cellsOf(
  text: string,
  delimiter: string,
  unused: readonly boolean[] = [],
): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  const cells: string[] = []
  const hasQuotes = text.includes('"')
  for (let start = 0, end = 0; end < text.length; start = end + 1) {
    const open = hasQuotes ? afterSpaces(text, start) : -1
    const close = open >= 0 && text[open] === '"' ? closingQuote(text, open) : -1
    const rest = close < 0 ? start : afterSpaces(text, close + 1)
    end = text.indexOf(delimiter, rest)
    if (end < 0) end = text.length
    if (cells.length < unused.length && unused[cells.length]) cells.push('')
    else if (close < 0) cells.push(text.slice(start, end))
    else cells.push(unescaped(text.slice(open + 1, close)) + text.slice(rest, end))
  }
  return cells
}
