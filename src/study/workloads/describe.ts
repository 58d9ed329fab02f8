/**
 * The one reader of workloads' ids. A report keeps only the id, and may come from a platform or a
 * lab whose workloads are not listed here, so the facts cannot be looked up in the registry.
 */

import { algorithms } from '../../catalog/algorithms.js'
import { sidhNames } from '../../catalog/sidh.js'

/** The segment after the scheme that marks someone else's code. */
const rivals = ['webcrypto', 'node', 'noble'] as const

/** What the id `scheme/job` or `scheme/maker/job` says. */
export interface WorkloadFacts {
  /** The curve or the KEM. */
  readonly scheme: string
  /** Whose code runs. */
  readonly maker: 'curvewatt' | (typeof rivals)[number]
  /** The same for every maker of one job: `derive`, `exchange`, `alice/keygen`. */
  readonly job: string
  /** Whether the scheme is SIDH, which protects nothing. */
  readonly isBroken: boolean
  /** The parts of a scalar multiplication of the lab. */
  readonly variant?: {
    readonly coordinates: string
    readonly algorithm: string
    readonly inversion: string
    readonly lanes: 1 | 2
  }
}

function variantOf(segments: readonly string[]): WorkloadFacts['variant'] {
  const [coordinates, algorithm, inversion, ...rest] = segments
  if (!coordinates || !algorithm || !inversion) return undefined
  if (!algorithms.some(({ name }) => name === algorithm)) return undefined
  if (rest.length === 0) return { coordinates, algorithm, inversion, lanes: 1 }
  return rest.join('/') === '2-lanes' ? { coordinates, algorithm, inversion, lanes: 2 } : undefined
}

/** What a workload's id says of it. Any other name comes back as a scheme with no job. */
export function describeWorkload(id: string): WorkloadFacts {
  const [scheme = '', ...rest] = id.split('/')
  const rival = rivals.find((name) => name === rest[0])
  const job = rival ? rest.slice(1) : rest
  const variant = variantOf(job)
  return {
    scheme,
    maker: rival ?? 'curvewatt',
    job: job.join('/'),
    isBroken: sidhNames.some((name) => name === scheme),
    ...(variant && { variant }),
  }
}
