/** What the page and its worker say to each other. */

import type {
  BatteryOptions,
  BatteryReading,
  Progress,
  Report,
  Sample,
  Settings,
} from 'curvewatt/measure'
import type { RelayedMeter } from '../energy/server.js'
import type { Answer, Question } from '../lab/worker/answers.js'

export interface Workloads {
  readonly workloads: readonly string[]
  /** By id, the texts of the curves and formulas that a workload needs, as a report keeps them. */
  readonly definitions?: Readonly<Record<string, readonly string[] | undefined>>
}

export type Subject = Workloads | { readonly paper: string }

/** With neither `meter` nor `gauge`, energy is modelled. */
export interface Job {
  readonly subject: Subject
  readonly settings: Partial<Settings>
  readonly machine?: Report['machine']
  readonly meter?: RelayedMeter & { readonly clockErrorMs: number }
  readonly gauge?: BatteryOptions & { readonly first: BatteryReading }
}

export type ToWorker =
  | { readonly kind: 'start'; readonly job: Job }
  | { readonly kind: 'ask'; readonly question: Question }
  | { readonly kind: 'drawn' }
  | { readonly kind: 'samples'; readonly samples: readonly Sample[] }
  | { readonly kind: 'battery'; readonly reading: BatteryReading }

export type FromWorker =
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'report'; readonly report: Report }
  | { readonly kind: 'answer'; readonly answer: Answer }
  | { readonly kind: 'done' }
  | { readonly kind: 'failed'; readonly message: string }
