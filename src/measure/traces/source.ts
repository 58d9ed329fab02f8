/** What every reader of a format is given, and what it gives back. */

import { codedError } from '../../errors.js'
import { Notes } from '../readings/notes.js'
import type { Reading, Step } from '../readings/reading.js'
import { Stage } from '../readings/stage.js'
import type { Line } from './lines.js'
import type { TraceFormat, TraceOptions, TraceQuestion } from './trace.js'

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
  /** True where it learns from the rows what they mean, and so must see some before it opens. */
  readonly surveys?: boolean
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

/** Undefined in place of a damaged row. */
export function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (thrown) {
    if (thrown instanceof DamagedRow) return undefined
    throw thrown
  }
}

/** A cell or line for a message: quoted, and short. */
export function shown(text: string, most = 40): string {
  return JSON.stringify(text.length > most ? `${text.slice(0, most)}…` : text)
}

/** A list for a message, cut short if it is long. */
export const listed = (items: readonly string[]): string =>
  items.slice(0, 20).join(', ') + (items.length > 20 ? ', …' : '')

/** The refusal to guess which of several columns or counters the user means. */
export function needsColumn(problem: string, columns: readonly string[]): Error {
  const titles = listed(columns.map((title) => shown(title)))
  const message = `${problem} Pick one by its title or number (--column): ${titles}.`
  const question: TraceQuestion = { option: 'column', choices: columns }
  return Object.assign(codedError('trace-needs-column', message), { question })
}

export interface SourceOptions extends TraceOptions {
  /** The text from its first line, as far as it is known before reading begins. */
  readonly lines?: () => Iterable<Line>
  /** Told about how many readings will follow, where a reader has counted them. */
  readonly expect?: (readings: number) => void
  /** True for a recorder that is still running, whose readings must not be held back. */
  readonly live?: boolean
}

/** In brackets, so that a page with a field for the option can drop it and keep a whole sentence. */
const flagOf = (option: string) => ` (--${option.replace(/[A-Z]/, '-$&').toLowerCase()})`

/** Looking ahead starts from the top of the file, so it is done for no more headers than this. */
const mostSurveyedHeaders = 20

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
  /** A sentence for each table. */
  readonly understood = new Set<string>()
  /** The first thing that was left open, and settled by a default. */
  question: TraceQuestion | undefined
  readonly #surveyed = new Set<number>()
  readonly #rows = { sound: 0, damaged: 0, damagedAtEnd: 0 }

  constructor(options: SourceOptions, onStep: (step: Step) => void) {
    this.options = options
    this.stage = new Stage(this.notes, onStep, options.intervalSeconds)
  }

  *linesAfter({ number }: Line): Generator<Line, void> {
    if (this.#surveyed.size < mostSurveyedHeaders) this.#surveyed.add(number)
    if (!this.#surveyed.has(number)) return
    for (const line of this.options.lines?.() ?? []) if (line.number > number) yield line
  }

  /** The refusal to guess, which names the option that settles the matter. */
  refusal(line: number, problem: string, question: TraceQuestion): Error {
    const error = this.notes.error(line, `${problem} ${this.#remedy('Say which', question)}`)
    return Object.assign(error, { question })
  }

  /** A warning that the likelier of two readings was taken. */
  doubt(line: number, problem: string, question: TraceQuestion): void {
    this.notes.warn(`${problem} ${this.#remedy('Say if that is wrong', question)}`, line)
    this.question ??= question
  }

  /** What the file states, or else what the option says. */
  statedOr<Name extends 'unit' | 'timeUnit'>(option: Name, stated: TraceOptions[Name]) {
    const given: TraceOptions[Name] = this.options[option]
    if (stated && given && stated !== given) this.warnUnused(option, `The file states ${stated}`)
    return stated ?? given
  }

  warnUnused(option: keyof TraceOptions, reason: string): void {
    this.notes.warn(`${reason}, so the option${flagOf(option)} was not used.`)
  }

  #remedy(request: string, { option, choices }: TraceQuestion): string {
    if (this.options.live) return 'Have the recorder write one device, and state its units.'
    const spelt = choices.map((choice) => (/^[\w.:-]+$/.test(choice) ? choice : shown(choice, 80)))
    return `${request}${flagOf(option)}: ${listed(spelt)}.`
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
