/** Every check, under the name that selects it on the command line. Slow ones come first. */
import { boundsChecks } from './bounds.js'
import type { Check } from './check.js'

export const suites: Readonly<Record<string, readonly Check[]>> = {
  bounds: boundsChecks,
}

export interface Job {
  readonly suite: string
  readonly index: number
}

export interface Verdict {
  readonly passed: boolean
  readonly detail: string
}
