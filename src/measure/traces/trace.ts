import type { Legend } from '../readings/reading.js'
import type { Series } from '../readings/series.js'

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
  readonly warnings: readonly string[]
  /** Null if the file has no clock and no interval was given. */
  readonly recording: Recording | null
}

export interface TraceOptions {
  /** The time between samples, for a file with no clock. */
  readonly intervalSeconds?: number
  /** Which power to read, of several in a table or a profile: its title, or its number from 1. */
  readonly column?: string | number
}
