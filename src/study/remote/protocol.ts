/**
 * What the command asks of a process or page that runs tasks for it, one request at a time. The
 * command keeps the schedule, the meter and the report, so a host that dies takes none of them.
 */

import type { Details } from '../../measure/report/report.js'
import type { Timing } from '../../measure/run/runner.js'

/** A workload of this package, of one of its papers, or of the user's curves and formulas. */
export interface WorkloadSource {
  readonly id: string
  readonly paper?: string | undefined
  readonly definitions?: readonly string[] | undefined
}

export type LoadRequest =
  | ({ readonly kind: 'workload' } & WorkloadSource)
  | { readonly kind: 'module'; readonly url: string }

export type Request =
  | LoadRequest
  | { readonly kind: 'describe' }
  | { readonly kind: 'warm-up' | 'window'; readonly name: string; readonly seconds: number }

export interface LoadedTask {
  readonly name: string
  readonly details: Details
}

/** The answer to each kind of request. */
export interface Answers {
  readonly workload: readonly LoadedTask[]
  readonly module: readonly LoadedTask[]
  readonly describe: { readonly userAgent?: string; readonly timerStepSeconds: number }
  readonly 'warm-up': null
  readonly window: Timing
}

export type Reply =
  | { readonly answer: Answers[Request['kind']] }
  | { readonly failure: { readonly code: string; readonly message: string } }
