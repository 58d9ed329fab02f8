/** What every reader of a format is given, and what it gives back. */

import { codedError } from '../../errors.js'
import type { Recording, TraceFormat } from './trace.js'

export interface Line {
  readonly text: string
  /** Counted from 1. */
  readonly number: number
  /** False for a last line with no line ending, which may have been cut off. */
  readonly ended: boolean
}

export interface Reading extends Recording {
  /** Set if the file has no clock. Its steps are given one second each, so just this total holds. */
  readonly onlyKnown?: 'joules' | 'meanWatts' | undefined
  /** The scope is wider than the processor, so it is reported apart. */
  readonly wholeSystem?: boolean
}

export interface Reader {
  readonly format: TraceFormat
  /** Matches a line that only this format has, such as its header. */
  readonly mark: RegExp
  /** `marked` is the first line that matches `mark`. */
  read(source: Source, marked: Line): Reading
}

export function lineError(line: number, problem: string): Error {
  return codedError('bad-trace', `Line ${line}: ${problem}`)
}

/** A cell or line for a message: quoted, and short. */
export function shown(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)
}

export class Source {
  readonly intervalSeconds: number | undefined
  readonly #text: string
  readonly #warnings = new Map<string, { line: number | undefined; count: number }>()

  constructor(text: string, intervalSeconds: number | undefined) {
    // Text copied from a web page or a terminal brings no-break spaces and colour codes.
    this.#text = text.replaceAll('\u00a0', ' ').replace(/\p{Cc}\[[\d;]*m/gu, '')
    this.intervalSeconds = intervalSeconds
  }

  /** The lines that are not blank. They may end in LF, CRLF or CR. */
  *lines(): Generator<Line, void> {
    const text = this.#text
    const ending = text.includes('\n') ? '\n' : '\r'
    for (let start = 0, number = 1; start < text.length; number++) {
      const found = text.indexOf(ending, start)
      const end = found < 0 ? text.length : found
      const line = text.slice(start, text[end - 1] === '\r' ? end - 1 : end)
      if (/[^\s,;"]/.test(line)) yield { text: line, number, ended: found >= 0 }
      start = end + 1
    }
  }

  /** One warning for each message, however many lines it applies to. */
  warn(message: string, line?: number): void {
    const seen = this.#warnings.get(message)
    if (seen) seen.count++
    else this.#warnings.set(message, { line, count: 1 })
  }

  warnCutOff(line: number): void {
    this.warn('the file is cut off here, so this last part was left out.', line)
  }

  get warnings(): string[] {
    return [...this.#warnings].map(([message, { line, count }]) => {
      if (line === undefined) return message
      return `Line ${line}${count > 1 ? ` and ${count - 1} more` : ''}: ${message}`
    })
  }
}
