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

export type Subject = { readonly workloads: readonly string[] } | { readonly paper: string }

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
  | { readonly kind: 'drawn' }
  | { readonly kind: 'samples'; readonly samples: readonly Sample[] }
  | { readonly kind: 'battery'; readonly reading: BatteryReading }

export type FromWorker =
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'report'; readonly report: Report }
  | { readonly kind: 'done' }
  | { readonly kind: 'failed'; readonly message: string }
