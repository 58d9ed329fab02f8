/** The shape of a report, which is also the file that users keep. */

import type { Metering } from '../readings/series.js'
import type { Estimate } from '../statistics.js'

export type { Estimate }

export const reportFormat = 'curvewatt-report/1'

export type Effort = 'quick' | 'standard' | 'publication'

/** Where joules come from: a meter, a battery's gauge, or time multiplied by assumed watts. */
export type Basis = 'measured' | 'battery' | 'modelled'

/** A stretch of time spent on one workload, or on nothing. */
export interface Window extends Metering {
  /** Counted from 0. */
  readonly round: number
  /** Which process or page ran the round, counted from 0. Absent where one ran them all. */
  readonly process?: number
  /** Null for an idle window. */
  readonly workload: string | null
  /** Wall-clock milliseconds since 1970. */
  readonly start: number
  readonly end: number
  /** The time spent in the workload: `end - start` less the pauses for the event loop. */
  readonly seconds: number
  readonly operations: number
  /** Why this window counts for nothing. */
  readonly dropped?: string
}

export interface Energy {
  readonly basis: Basis
  /** What the joules cover, such as `package` or `whole device`. Absent from a model. */
  readonly scope?: string
  /** Only in a model. */
  readonly assumedWatts?: number
  /** Null if no window was metered, or if a battery's capacity is unknown. */
  readonly grossJoulesPerOp: Estimate | null
  /** The total of `costOf`, where that includes sending. */
  readonly withRadioJoulesPerOp?: Estimate
  /** Gross less the same round's idle power. Never clamped: see `netResolved`. */
  readonly netJoulesPerOp?: Estimate
  /** Whether the whole interval of the net figure lies above zero. */
  readonly netResolved?: boolean
  /** The power drawn while the workload ran. Absent from a model. */
  readonly watts?: Estimate
  /** Gross joules per operation of the scopes that are never added to the main one. */
  readonly apart?: Readonly<Record<string, Estimate>>
  /** Only from a battery, and for computing alone. */
  readonly operationsPerPercent?: Estimate
  /** As `costOf` gives it. In a report saved by version 0.2 or earlier it leaves out sending. */
  readonly operationsPerCharge?: number
}

/** What a workload says of itself. Measurement passes it through to the result. */
export interface Details {
  /** Inner operations in one operation, such as `{ mul: 2816, sqr: 1020, inv: 1 }`. */
  readonly counts?: Readonly<Record<string, number>>
  /** The bytes of its message in each encoding, such as `{ compressed: 33 }`. No total counts them. */
  readonly wireBytes?: Readonly<Record<string, number>>
  /** The bytes that one operation sends, in both directions together. The total counts them. */
  readonly bytesSent?: number
  /** A line to show wherever the figures are shown. */
  readonly note?: string
  /** The WebAssembly back end that runs, where there is a choice. */
  readonly backend?: string
  /** The texts of the user's curves and formulas that the workload needs, for `--define`. */
  readonly definitions?: readonly string[]
}

/** Just the details of a task or a result. */
export function detailsOf({
  counts,
  wireBytes,
  bytesSent,
  note,
  backend,
  definitions,
}: Details): Details {
  return {
    ...(counts && { counts }),
    ...(wireBytes && { wireBytes }),
    ...(bytesSent !== undefined && { bytesSent }),
    ...(note && { note }),
    ...(backend && { backend }),
    ...(definitions && { definitions }),
  }
}

export interface Result extends Details {
  readonly workload: string
  /** The windows behind `secondsPerOp`. */
  readonly rounds: number
  readonly secondsPerOp: Estimate
  readonly energy: Energy
  /** `wireBytes` multiplied by the radio's joules per byte, where that was given. */
  readonly radioJoules?: Readonly<Record<string, number>>
}

/** The figures that a user states and nothing measures. */
export interface Assumptions {
  /** The model's power. Default: 25 W, the package power in Banerjee and Hasan's study. */
  readonly watts: number
  /** The battery behind `operationsPerCharge`. Default: 60 Wh. */
  readonly batteryWattHours: number
  readonly radioJoulesPerByte?: number
}

export interface Settings extends Assumptions {
  readonly effort: Effort
  readonly rounds: number
  /** How many fresh processes or pages the command spread the rounds over, if more than one. */
  readonly processes?: number
  readonly windowSeconds: number
  /** For all workloads together. Each also gets a least share, and longer until it settles. */
  readonly warmUpSeconds: number
  /** Whether each round has an idle window. */
  readonly idle: boolean
  /** Gives the order of windows in every round. */
  readonly seed: number
}

export interface Report {
  readonly format: typeof reportFormat
  /** What its user calls it. */
  readonly name?: string
  /** When the warm-up began, in wall-clock milliseconds since 1970. */
  readonly startedAt: number
  /** Local time less UTC at that moment, for traces that are stamped in local time. */
  readonly utcOffsetMinutes: number
  /** False while rounds remain, and after cancellation. */
  readonly complete: boolean
  readonly basis: Basis
  /** As in each result's energy. */
  readonly scope?: string
  /** What gave the joules, such as `powermetrics`. Absent from a model. */
  readonly meter?: string
  readonly machine: Readonly<Record<string, string | number>>
  readonly settings: Settings
  /** One for each workload that has a window that was not dropped. */
  readonly results: readonly Result[]
  readonly windows: readonly Window[]
  readonly warnings: readonly string[]
}

/** A report among others, with what to call it. */
export interface NamedReport {
  readonly name: string
  readonly report: Report
}
