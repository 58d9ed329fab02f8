import { codedError } from '../../errors.js'
import type { Legend } from '../readings/reading.js'
import { ctimeIn, zoneOffsetMs } from './dates.js'
import type { Line } from './lines.js'
import { printedNumber } from './numbers.js'
import { DamagedRow, type Parser, type Reader, type Source } from './source.js'

/** The lines that give a processor's power, and their scopes. A version prints one of them. */
const powerLines = [
  { start: /^\W*package power:/i, scope: 'package (Package Power)' },
  {
    start: /^\W*combined power \(cpu \+ gpu \+ ane\):/i,
    scope: 'CPU + GPU + ANE (Combined Power)',
  },
  {
    start: /^\W*intel energy model derived package power[^:]*:/i,
    scope: 'package (Intel energy model)',
  },
]
const blockStart = /\*\*\* (sampled|summary) system activity/i
const plistKey = /<key>elapsed_ns<\/key>/
/** Dates are rounded down to a second, so those of adjoining samples are off by less than this. */
const mostDateErrorMs = 1500
/** So many samples fix a start well enough. Later ones follow on from them. */
const longestChain = 10_000

interface Block {
  readonly line: number
  /** When it ended, rounded down to a second. NaN if the date cannot be read. */
  readonly date: number
  readonly ms: number
  watts?: number
}

function dateOf(text: string): number {
  const [, sign, hours, minutes] = /\d{4} ([+-])(\d\d)(\d\d)\)/.exec(text) ?? []
  return ctimeIn(text) - zoneOffsetMs(sign, hours, minutes)
}

/**
 * Each date puts its sample's end within one second, and the elapsed times chain the samples, so
 * together they fix the start far more closely than that. NaN if none has a date.
 */
function startOf(blocks: readonly Block[]): { start: number; errorMs: number } {
  let [earliest, latest, elapsed] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY, 0]
  for (const { date, ms } of blocks) {
    elapsed += ms
    if (Number.isNaN(date)) continue
    earliest = Math.max(earliest, date - elapsed)
    latest = Math.min(latest, date + 1000 - elapsed)
  }
  return { start: (earliest + latest) / 2, errorMs: Math.abs(latest - earliest) / 2 + 10 }
}

class Blocks implements Parser {
  readonly #source: Source
  readonly #marked: Line
  #scope: string | undefined
  /** The block whose lines are being read, unless it is passed over. */
  #open: Block | undefined
  #last: Block | undefined
  /** Adjoining samples that have not been handed on. */
  #chain: Block[] = []
  /** Where the samples that were handed on have got to, until the chain breaks. */
  #placed: { legend: Legend; time: number } | undefined
  /** Whether samples came since the last summary or file header. A summary then repeats them. */
  #sampled = false

  constructor(source: Source, marked: Line) {
    this.#source = source
    this.#marked = marked
  }

  line({ text, number }: Line): void {
    const kind = text.includes('***') && blockStart.exec(text)?.[1]?.toLowerCase()
    if (kind) {
      this.#begin(text, number, kind === 'summary')
      return
    }
    if (/^\W*machine model:/i.test(text)) {
      this.#handOn(true)
      this.#sampled = false
    }
    const scope = /power/i.test(text) && powerLines.find(({ start }) => start.test(text))?.scope
    if (!scope || !this.#open) return
    if (scope !== (this.#scope ?? scope)) {
      if (this.#open.watts !== undefined) return
      const problem = `this sample is of ${scope}, and those before are of ${this.#scope}. Split the file here.`
      throw this.#source.notes.error(number, problem)
    }
    this.#scope = scope
    if (this.#open.watts !== undefined) {
      throw new DamagedRow(number, 'this power has no line that starts its sample.')
    }
    const [, figure, milli] = /: *(\S+?) *(m?)W\W*$/i.exec(text) ?? []
    if (!figure) throw new DamagedRow(number, 'this line gives no power.')
    this.#open.watts = printedNumber(figure, number, 'power') / (milli ? 1000 : 1)
    if (this.#source.options.live) this.#handOn(false)
  }

  end(): void {
    const { notes } = this.#source
    if (!this.#scope) {
      const problem = 'no sample gives processor power. Record with --samplers cpu_power.'
      throw this.#source.firstDamage ?? notes.error(this.#marked.number, problem)
    }
    if (this.#open && this.#open.watts === undefined) {
      this.#source.warnCutOff(this.#open.line)
      this.#chain.pop()
    }
    this.#handOn(true)
  }

  #begin(text: string, line: number, isSummary: boolean): void {
    const repeats = isSummary && this.#sampled
    this.#open = undefined
    this.#sampled = !isSummary
    if (repeats) return
    const elapsed = /\(([\d.,]+) ?ms elapsed\)/i.exec(text)?.[1]
    if (!elapsed) throw new DamagedRow(line, 'this sample does not give its elapsed time.')
    const block = { line, date: dateOf(text), ms: printedNumber(elapsed, line, 'elapsed') }
    const dateError = block.date - (this.#last?.date ?? Number.NaN) - block.ms
    if (Math.abs(dateError) > mostDateErrorMs) this.#handOn(true)
    else if (this.#chain.length === longestChain) this.#handOn(false)
    this.#chain.push(block)
    ;[this.#open, this.#last] = [block, block]
  }

  #handOn(breaks: boolean): void {
    const [chain, scope] = [this.#chain.splice(0), this.#scope]
    if (chain[0] && scope) {
      const { start, errorMs } = startOf(chain)
      this.#placed ??= { time: start, legend: legendOf(scope, start, errorMs) }
      const placed = this.#placed
      // Stated lengths can drift from the dates over a long recording.
      const offMs = Math.abs(start - placed.time) + errorMs
      if (offMs > placed.legend.clockErrorMs && !this.#source.options.live) {
        Object.assign(placed.legend, { clockErrorMs: offMs })
      }
      for (const { line, ms, watts = Number.NaN } of chain) {
        placed.time += ms
        this.#source.add({
          legend: placed.legend,
          time: placed.time,
          values: [watts],
          seconds: ms / 1000,
          line,
        })
      }
    } else if (chain[0]) {
      this.#source.notes.warn('these samples give no power, and were left out.', chain[0].line)
    }
    if (breaks) this.#placed = undefined
  }
}

function legendOf(scope: string, start: number, errorMs: number): Legend {
  const isDated = !Number.isNaN(start)
  return {
    channels: [{ scope, name: 'the power', unit: 'watts' }],
    scope,
    clock: isDated ? 'utc' : 'elapsed',
    clockErrorMs: isDated ? errorMs : 0,
    pace: 'steady',
  }
}

/** Apple's powermetrics, as text. Each sample states its own length. */
export const powermetrics: Reader = {
  format: 'powermetrics',
  recognises: (text) => blockStart.test(text) || plistKey.test(text),
  open(source, marked) {
    if (plistKey.test(marked.text)) {
      const message = `This is powermetrics' plist form. Record its text form: leave out -f plist.`
      throw codedError('unknown-trace', message)
    }
    source.notes.warn('Apple calls these watts estimates: do not compare them between machines.')
    return new Blocks(source, marked)
  },
}
