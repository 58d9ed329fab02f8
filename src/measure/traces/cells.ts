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

/**
 * The cells of one line. Traces are looser than CSV: people pad quoted cells to line them up, and
 * other output runs into rows. No cell spans lines, so a stray quote spoils only its own row.
 */
export function cellsOf(text: string, delimiter: string): string[] {
  if (delimiter === ' ') return text.trim().split(/\s+/)
  const cells: string[] = []
  for (let start = 0, end = 0; end < text.length; start = end + 1) {
    const open = afterSpaces(text, start)
    const close = text[open] === '"' ? closingQuote(text, open) : -1
    const rest = close < 0 ? start : afterSpaces(text, close + 1)
    end = text.indexOf(delimiter, rest)
    if (end < 0) end = text.length
    const quoted = close < 0 ? '' : text.slice(open + 1, close)
    const unescaped = quoted.includes('"') ? quoted.replaceAll('""', '"') : quoted
    cells.push(unescaped + text.slice(rest, end))
  }
  return cells
}
