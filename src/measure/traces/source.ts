/** What every reader of a format is given, and what it gives back. */

import { codedError } from '../../errors.js'
import { Notes } from '../readings/notes.js'
import type { Reading, Step } from '../readings/reading.js'
import { Stage } from '../readings/stage.js'
import type { Line } from './lines.js'
import type { TraceFormat, TraceOptions } from './trace.js'

export interface Parser {
  /** Called with every line in turn, from the first. May throw a {@link DamagedRow}. */
  line(line: Line): void
  end?(): void
}

/** A reader only turns its format into readings. The shared stage judges them. */
export interface Reader {
  readonly format: TraceFormat
  /** Whether only this format has such a line, as its header. */
  recognises(text: string): boolean
  /** `marked` is the first line that it recognises. */
  open(source: Source, marked: Line): Parser
}

/** A row that cannot be read. It costs that row, and not the file. */
export class DamagedRow {
  readonly line: number
  readonly problem: string

  constructor(line: number, problem: string) {
    this.line = line
    this.problem = problem
  }
}

/** A cell or line for a message: quoted, and short. */
export function shown(text: string, most = 40): string {
  return JSON.stringify(text.length > most ? `${text.slice(0, most)}…` : text)
}

/** The refusal to guess which of several columns or counters the user means. */
export function needsColumn(problem: string, columns: readonly string[]): Error {
  const listed =
    columns
      .slice(0, 20)
      .map((title) => shown(title))
      .join(', ') + (columns.length > 20 ? ', …' : '')
  const message = `${problem} Pick one by its title or number (--column): ${listed}.`
  return Object.assign(codedError('trace-needs-column', message), { columns })
}

export interface SourceOptions extends TraceOptions {
  /** The lines after the marked one, as far as they are known before reading begins. */
  readonly preview?: readonly Line[]
  /** True for a recorder that is still running, whose readings must not be held back. */
  readonly live?: boolean
}

/** With more than this share of damaged rows, it is the file's form that is misunderstood. */
const mostDamaged = 0.25

/** One recording as it is read: where its readings go, and what went wrong on the way. */
export class Source {
  readonly notes = new Notes()
  readonly stage: Stage
  readonly options: SourceOptions
  /** The refusal for the first damaged row, should the file prove to have too few sound ones. */
  firstDamage: Error | undefined
  /** What a recording with no clock needs, for its warning or refusal. */
  clockAdvice = 'Give the interval that it was recorded at (--interval SECONDS).'
  readonly #rows = { sound: 0, damaged: 0, damagedAtEnd: 0 }

  constructor(options: SourceOptions, onStep: (step: Step) => void) {
    this.options = options
    this.stage = new Stage(this.notes, onStep, options.intervalSeconds)
  }

  add(reading: Reading): void {
    const rows = this.#rows
    rows.sound++
    // Damage that no sound row follows is a footer, or a cut.
    rows.damaged += rows.damagedAtEnd
    rows.damagedAtEnd = 0
    this.stage.add(reading)
  }

  feed(parser: Parser, line: Line): void {
    try {
      parser.line(line)
    } catch (thrown) {
      if (!(thrown instanceof DamagedRow)) throw thrown
      if (!line.ended) {
        this.warnCutOff(line.number)
        return
      }
      this.firstDamage ??= this.notes.error(thrown.line, thrown.problem)
      this.notes.warn(`${thrown.problem} The row was left out.`, thrown.line)
      const { sound } = this.#rows
      if (++this.#rows.damagedAtEnd > 100 + sound * mostDamaged) throw this.firstDamage
    }
  }

  end(parser?: Parser): void {
    parser?.end?.()
    const { sound, damaged } = this.#rows
    if (damaged > (sound + damaged) * mostDamaged) throw this.firstDamage
    this.stage.end()
  }

  warnCutOff(line: number): void {
    this.notes.warn('the file is cut off here, so this last part was left out.', line)
  }
}
