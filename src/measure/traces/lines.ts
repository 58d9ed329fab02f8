/** From text, whole or in pieces, to clean numbered lines. */

import { skipNuls } from '../../text.js'

export interface Line {
  readonly text: string
  /** Counted from 1. */
  readonly number: number
  /** False for a last line with no line ending, which may have been cut off. */
  readonly ended: boolean
}

/** No recorder's row is longer. The rest of such a line is dropped, which marks it as damaged. */
const longestLine = 1_000_000
/** Three searches are faster here than one pattern with three branches. */
const needsCleaning = (text: string) =>
  /[^\t\r\n -~]/.test(text) || text.includes('^C') || (text.includes('\r') && /\r(?!\n)/.test(text))

/** As most rows do, perhaps within quotes. Such a line is no blank, comment or header, which spares it those tests. */
export function startsWithDigit(text: string): boolean {
  const code = text.charCodeAt(text[0] === '"' ? 1 : 0)
  return code >= 0x30 && code <= 0x39
}

/** Text from a terminal, a web page or another encoding brings characters that mean nothing here. */
function cleaned(text: string): string {
  if (!needsCleaning(text)) return text
  return skipNuls(text)
    .replace(/\p{Cc}\[[\d;]*m/gu, '')
    .replace(/[^\P{Cc}\t]|\uFEFF|^\^C/gu, '')
    .replace(/[\u00a0\uFFFD]/g, ' ')
}

export class LineSplitter {
  /** How many lines have ended so far. */
  count = 0
  readonly #ending: string
  #rest = ''

  constructor(ending = '\n') {
    this.#ending = ending
  }

  /** The lines that `piece` ends, but for blank ones. With `isLast`, also the line it leaves open. */
  *split(piece: string, isLast: boolean): Generator<Line, void> {
    // The rest of an overlong line is dropped unread, so that endless text costs little.
    if (this.#rest.length === longestLine && !isLast && !piece.includes(this.#ending)) return
    const text = this.#rest + piece
    const isClean = !needsCleaning(text)
    for (let start = 0; start <= text.length; ) {
      const found = text.indexOf(this.#ending, start)
      const ended = found >= 0
      const end = ended ? found - Number(text[found - 1] === '\r') : text.length
      const raw = text.slice(start, Math.min(end, start + longestLine))
      if (!ended && !isLast) {
        this.#rest = raw
        return
      }
      const line = { text: isClean ? raw : cleaned(raw), number: ++this.count, ended }
      if (startsWithDigit(line.text) || /[^\s,;"]/.test(line.text)) yield line
      if (!ended) return
      start = found + 1
    }
  }
}

/** The lines of a whole file. They may end in LF, CRLF or CR. */
export function* linesOf(pieces: Iterable<string>): Generator<Line, void> {
  let splitter: LineSplitter | undefined
  for (const piece of pieces) {
    splitter ??= new LineSplitter(/\r[^\n]{2}/.test(piece) && !piece.includes('\n') ? '\r' : '\n')
    yield* splitter.split(piece, false)
  }
  if (splitter) yield* splitter.split('', true)
}
