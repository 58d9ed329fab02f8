import type { Legend } from '../readings/reading.js'
import type { Series } from '../readings/series.js'
import type { MeterUnit, TimeUnit } from './units.js'

export type TraceFormat =
  | 'curvewatt-rapl'
  | 'power-gadget'
  | 'perf-stat'
  | 'turbostat'
  | 'powermetrics'
  | 'energibridge'
  | 'powerjoular'
  | 'hwinfo'
  | 'firefox-profile'
  | 'power-table'

/** A trace's power over time. */
export interface Recording extends Series {
  readonly scope: string
  /**
   * What `times` count milliseconds from: 1970 in UTC, 1970 in an unstated time zone, a local
   * midnight, or the start of the recording.
   */
  readonly clock: Legend['clock']
  /** How far a time may be from the moment of its reading. */
  readonly clockErrorMs: number
  /** True where the file holds a model's figures, not a meter's. */
  readonly modelled?: boolean
  /** The line at which the file's clock went back. From there, `times` carry on regardless. */
  readonly clockBreakLine?: number
}

/** Null stands for what the file cannot say. Gaps count in neither seconds nor joules. */
export interface Totals {
  readonly seconds: number | null
  readonly joules: number | null
  readonly meanWatts: number | null
  readonly scope: string | null
}

/** The totals are the processor's or, for a table, those of the column that was read. */
export interface Trace extends Totals {
  readonly format: TraceFormat
  /** Other scopes in the file, such as DRAM or the whole system. They are never added. */
  readonly apart: readonly Totals[]
  /** For a table, what its titles and rows were taken to mean. Null for a tool's own format. */
  readonly understood: string | null
  readonly warnings: readonly string[]
  /** Where a warning says that the file could be read another way, the option for that. */
  readonly question?: TraceQuestion
  /** Null if the file has no clock and no interval was given. */
  readonly recording: Recording | null
}

/** Each settles something that a file leaves open. A unit that the file states always wins. */
export interface TraceOptions {
  /** The time between samples, for a file with no clock. */
  readonly intervalSeconds?: number
  /** Which power to read, of several in a table or a profile: its title, or its number from 1. */
  readonly column?: string | number
  /** The unit of that column. */
  readonly unit?: MeterUnit
  /** The unit of times that are plain numbers. */
  readonly timeUnit?: TimeUnit
  readonly dateOrder?: 'day-first' | 'month-first' | 'year-first'
  readonly decimalMark?: 'point' | 'comma'
  /** Of rows that take turns: one device's name, `all` to add them, or `single` if all are one's. */
  readonly device?: string | number
  /** How rows of power were logged, or what rows of energy hold. */
  readonly rows?: 'sampled' | 'on-change' | 'per-row' | 'running-total'
}

/** What a file leaves open. A refusal carries it as `question`: read again with one of the choices. */
export interface TraceQuestion {
  readonly option: keyof TraceOptions
  readonly choices: readonly string[]
}
